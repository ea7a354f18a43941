// An override is a value for one row of the local pose, whatever part the row belongs to.
#include "world/arguments.hpp"
#include "world/data.hpp"

namespace marrow {

using namespace world;

namespace {

void drop(Actor& actor, Index first_row, Index rows) {
  std::erase_if(actor.overrides, [=](rig::Constant each) { return each.row - first_row < rows; });
}

void put(Actor& actor, Index row, const std::optional<float>& value) {
  if (value) actor.overrides.push_back({row, *value});
}

template <glm::length_t Length>
void put(Actor& actor, Index row, const std::optional<glm::vec<Length, float>>& values) {
  for (glm::length_t i = 0; values && i < Length; ++i) actor.overrides.push_back({row++, (*values)[i]});
}

/// The look's summary depends on its images, so they show at once.
void show_images(const Seat& seat) {
  seat->look.summarise(seat.rig(), seat.world->worker().orderer, seat.face());
  ++seat.world->poses.version;
}

}  // namespace

Status Character::override_bone(BoneRef bone, const BoneOverride& values) const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  const Query<Index> index = resolve(seat.rig().bone_list, bone);
  if (!index) return index.error();
  if (!is_valid(values.position) || !is_valid(values.rotation) || !is_valid(values.scale) || !is_valid(values.shear) ||
      !is_valid(values.world_position) || !is_valid(values.aim_at)) {
    return Status::bad_argument;
  }
  const Index row = rig::bone_row(*index);
  drop(*seat, row, rig::part_rows);
  put(*seat, row + rig::BoneRow::x, values.position);
  put(*seat, row + rig::BoneRow::rotation, values.rotation);
  put(*seat, row + rig::BoneRow::scale_x, values.scale);
  if (!seat.rig().rules.classic) put(*seat, row + rig::BoneRow::shear_x, values.shear);

  const Index steering = seat.rig().rows.steer(*index);
  drop(*seat, steering, rig::rows_in<rig::SteerRow>);
  put(*seat, steering + rig::SteerRow::place_x, values.world_position);
  put(*seat, steering + rig::SteerRow::aim_x, values.aim_at);
  seat.review();
  return Status::ok;
}

Status Character::override_slot(SlotRef slot, const SlotOverride& values) const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  const Query<Index> index = resolve(seat.rig().slot_list, slot);
  if (!index) return index.error();
  if (!is_color(values.color.value_or(glm::vec4{1})) || !is_color({values.dark.value_or(glm::vec3{0}), 1}) ||
      !is_valid(values.image)) {
    return Status::bad_argument;
  }
  const std::string_view wanted = values.attachment.value_or("");
  const Index name = wanted.empty() ? 0 : seat.rig().name_id(*index, wanted);
  if (name == 0 && !wanted.empty()) return Status::unknown_name;

  const Index row = seat.rig().rows.slot(*index);
  drop(*seat, row, rig::part_rows);
  if (const auto color = values.color)
    put(*seat, row + rig::SlotRow::alpha, std::optional{glm::vec4{color->a, color->r, color->g, color->b}});
  put(*seat, row + rig::SlotRow::dark_red, values.dark);
  if (values.attachment) put(*seat, row + rig::SlotRow::name, static_cast<float>(name));
  seat->restyled = true;
  seat.review();

  const bool had_image =
      std::erase_if(seat->look.images, [&index](const draw::Look::Stand& each) { return each.slot == *index; }) > 0;
  if (values.image) seat->look.images.push_back({*index, *values.image});
  if (had_image || values.image) show_images(seat);
  return Status::ok;
}

Status Character::override_constraint(ConstraintRef constraint, const ConstraintOverride& values) const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  const Query<Index> index = resolve(seat.rig().constraint_list, constraint);
  if (!index) return index.error();
  if (!is_valid(values.mix)) return Status::bad_argument;
  const rig::Constraint& found = seat.rig().constraints[*index];
  drop(*seat, found.row, rig::part_rows);
  for (Index mix = 0; mix < found.mixes; ++mix) put(*seat, found.row + mix, values.mix);
  seat.review();
  return Status::ok;
}

Status Character::clear_overrides() const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  seat->overrides.clear();
  seat->restyled = true;
  seat.review();
  if (!seat->look.images.empty()) {
    seat->look.images.clear();
    show_images(seat);
  }
  return Status::ok;
}

Status Character::set_root_motion(BoneRef bone, const RootMotionOptions& options) const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  const Query<Index> index = resolve(seat.rig().bone_list, bone);
  if (!index) return index.error();
  seat->root_motion = {{options.x || options.y ? *index : none}, options};
  seat.review();
  return Status::ok;
}

Query<glm::vec2> Character::root_motion() const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  return seat->root_motion.way;
}

}  // namespace marrow
