// A character's commands that set overrides and root motion.
#include "world/arguments.hpp"
#include "world/data.hpp"

namespace marrow {

using namespace world;

namespace {

/// Replaces the target's override, or removes it if the new one does nothing.
template <class Values>
void put(std::pmr::vector<Override<Values>>& list, Index target, const Values& values, bool does_nothing) {
  const auto found = std::ranges::find(list, target, &Override<Values>::target);
  if (found == list.end()) {
    if (!does_nothing) list.push_back({target, values});
  } else if (does_nothing) {
    list.erase(found);
  } else {
    found->values = values;
  }
}

/// Colours and attachments wait for the next pose. Images need none, and so show at once.
void slot_overrides_changed(const InstanceRef& ref) {
  ref.invalidate(Dirty::slots);
  slots::SlotStates& states = ref.block->slot_states[ref.lane];
  const bool had_images = !states.images.empty();
  states.images.clear();
  for (const auto& [slot, values] : ref.instance().overrides.slots) {
    if (values.image) states.images.push_back({slot, *values.image});
  }
  if (!had_images && states.images.empty()) return;
  states.summarise(ref.rig(), ref.world->threads.main().draw_order, ref.block->draw_headers[ref.lane].summary);
  ref.world->note(Change::pose);
}

}  // namespace

Status Character::override_bone(BoneRef bone, const BoneOverride& values) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const Query<Index> index = resolve(ref.rig().bone_list, bone);
  if (!index) return index.error();
  if (!is_valid(values.position) || !is_valid(values.rotation) || !is_valid(values.scale) || !is_valid(values.shear) ||
      !is_valid(values.world_position) || !is_valid(values.aim_at)) {
    return Status::bad_argument;
  }
  put(ref.edit_instance().overrides.bones, *index, values,
      !values.position && !values.rotation && !values.scale && !values.shear && !values.world_position &&
          !values.aim_at);
  return Status::ok;
}

Status Character::override_slot(SlotRef slot, const SlotOverride& values) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const Query<Index> index = resolve(ref.rig().slot_list, slot);
  if (!index) return index.error();
  if (!is_color(values.color.value_or(glm::vec4{1})) || !is_color({values.dark.value_or(glm::vec3{0}), 1}) ||
      !is_valid(values.image)) {
    return Status::bad_argument;
  }
  const std::string_view wanted = values.attachment.value_or("");
  ResolvedSlotOverride resolved{values, wanted.empty() ? 0 : ref.rig().name_id(*index, wanted)};
  if (resolved.name == 0 && !wanted.empty()) return Status::unknown_name;
  if (resolved.attachment) resolved.attachment = "";

  put(ref.edit_instance().overrides.slots, *index, resolved,
      !values.color && !values.dark && !values.attachment && !values.image);
  slot_overrides_changed(ref);
  return Status::ok;
}

Status Character::override_constraint(ConstraintRef constraint, const ConstraintOverride& values) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const Query<Index> index = resolve(ref.rig().constraint_list, constraint);
  if (!index) return index.error();
  if (!is_valid(values.mix)) return Status::bad_argument;
  put(ref.edit_instance().overrides.constraints, *index, values, !values.mix);
  return Status::ok;
}

Status Character::clear_overrides() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const bool had_slots = ref.has(Feature::slot_overrides);
  ref.edit_instance().overrides.clear();
  if (had_slots) slot_overrides_changed(ref);
  return Status::ok;
}

Status Character::set_root_motion(BoneRef bone, const RootMotionOptions& options) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const Query<Index> index = resolve(ref.rig().bone_list, bone);
  if (!index) return index.error();
  std::ignore = ref.block->tracks.edit(ref.lane);  // A fast clock does not keep the times that root motion needs.
  Instance& instance = ref.edit_instance();
  instance.root_motion = {options.x || options.y ? *index : none};
  instance.root_motion_axes = options;
  return Status::ok;
}

Query<glm::vec2> Character::root_motion() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  return ref.instance().root_motion.delta;
}

}  // namespace marrow
