// A character's simple settings: its user value, style, skins and physics.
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
  const Style old = std::exchange(ref.style(), style);
  if (old.layer != style.layer || old.order != style.order || old.visible != style.visible)
    ref.world->note(Change::order);
  return Status::ok;
}

Status Character::set_skins(std::span<const SkinRef> skins) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  for (const SkinRef& skin : skins) {
    if (const Query<Index> found = resolve(ref.rig().skin_list, skin); !found) return found.error();
  }
  std::pmr::vector<Index>& worn = ref.block->edit_skins(ref.lane).skins;
  worn.clear();
  for (const SkinRef& skin : skins) worn.push_back(*resolve(ref.rig().skin_list, skin));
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
