// A character's simple settings: its user value, style and physics.
#include "world/arguments.hpp"
#include "world/data.hpp"

namespace marrow {

using namespace world;

Character::operator bool() const noexcept { return static_cast<bool>(find(*this)); }

Query<Rig> Character::rig() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  return *ref.pool->rig;
}

Query<std::uint64_t> Character::user() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  return ref.instance().user;
}

Status Character::set_user(std::uint64_t user) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  ref.edit_instance().user = user;
  return Status::ok;
}

Query<Style> Character::style() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  return ref.style();
}

Status Character::set_style(const Style& style) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  if (!is_valid(style)) return Status::bad_argument;
  const Style& old = ref.style();
  if (old.layer != style.layer || old.order != style.order || old.visible != style.visible)
    ref.world->note(Change::order);
  ref.block->set_style(ref.lane, style);
  return Status::ok;
}

Query<double> Character::physics_speed() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  return ref.instance().physics_speed;
}

Status Character::set_physics_speed(double speed) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  if (!is_amount(speed)) return Status::bad_argument;
  ref.edit_instance().physics_speed = speed;
  return Status::ok;
}

Status Character::reset_physics() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  pose::PoseBlock& pose = ref.block->pose;
  for (Index number = 0; number < pose.physics_count(); ++number) pose.reset_physics(number, ref.lane);
  return Status::ok;
}

Status Character::set_forces(glm::vec2 wind, glm::vec2 gravity) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  if (!is_valid(wind) || !is_valid(gravity)) return Status::bad_argument;
  ref.block->pose.set_forces(ref.lane, wind, gravity);
  return Status::ok;
}

}  // namespace marrow
