// A character's commands that set and list overrides, and root motion.
#include "world/arguments.hpp"
#include "world/equipment.hpp"

namespace marrow {

using namespace world;

namespace {

/// Where the override of a part and priority is in a list, or where it would go.
struct ListPlace {
  std::ptrdiff_t at = 0;
  bool taken = false;
};

template <class Info, class Values>
ListPlace place_of(const CompactVector<OverrideOf<Info, Values>>& list, Index part, std::int32_t priority) {
  const auto key_of = [](const auto& each) { return std::pair{each.part.index, each.values.priority}; };
  const auto found = std::ranges::lower_bound(list, std::pair{part, priority}, {}, key_of);
  return {found - list.begin(), found != list.end() && key_of(*found) == std::pair{part, priority}};
}

/// Replaces what is at that place, or with `keep` false only removes it.
template <class Item>
void put(CompactVector<Item>& list, ListPlace place, const Item& item, bool keep) {
  const auto position = list.begin() + place.at;
  if (place.taken && keep) *position = item;
  if (place.taken && !keep) list.erase(position, position + 1);
  if (!place.taken && keep) list.insert(position, 1, item);
}

bool are_valid(const BoneOverride& values) {
  return is_valid(values.position) && is_valid(values.rotation) && is_valid(values.scale) && is_valid(values.shear) &&
         is_valid(values.world_position) && is_valid(values.aim_at) && is_fraction(values.weight);
}

bool are_valid(const SlotOverride& values) {
  const Quad quad = values.quad.value_or(Quad{});
  const int choices =
      int{values.attachment.has_value()} + int{bool{values.attachment_id}} + int{values.quad.has_value()};
  const int image_uses = int{values.quad.has_value()} + int{values.image_for.has_value()};
  return is_color(values.color.value_or(glm::vec4{1})) && is_color(values.tint.value_or(glm::vec4{1})) &&
         is_color({values.dark.value_or(glm::vec3{0}), 1}) && is_valid(values.image) &&
         is_valid(Placement{quad.position, quad.size, quad.rotation}) && is_valid(quad.pivot) && choices <= 1 &&
         image_uses <= int{values.image.has_value()} && values.image_for != "";
}

bool are_valid(const ConstraintOverride& values) {
  const std::array numbers{values.mix,  values.softness, values.position, values.spacing,
                           values.time, values.inertia,  values.strength, values.damping,
                           values.mass, values.wind,     values.gravity};
  return std::ranges::all_of(numbers, [](const std::optional<float>& number) { return is_valid(number); }) &&
         is_valid(values.weight) && values.weight >= 0 && values.softness.value_or(0) >= 0 &&
         values.mass.value_or(1) > 0 && is_fraction(values.damping.value_or(0));
}

bool sets_physics(const ConstraintOverride& values) {
  return values.inertia || values.strength || values.damping || values.mass || values.wind || values.gravity;
}

bool sets_anything(const ConstraintOverride& values) {
  return values.mix || values.weight != 1 || values.bend_positive || values.softness || values.stretch ||
         values.compress || values.position || values.spacing || values.time || sets_physics(values);
}

/// Whether the constraint uses every value that is set.
bool uses_all(const rig::RigData& rig, const rig::Constraint& constraint, const ConstraintOverride& values) {
  const bool ik = std::holds_alternative<rig::Ik>(constraint.settings);
  const bool bends = ik && constraint.bones.size() > 1;
  const bool stretches = ik && !rig.rules.classic;
  const auto* const slider = std::get_if<rig::Slider>(&constraint.settings);
  return (!values.bend_positive || bends) && (!values.softness || (bends && stretches)) &&
         (!values.stretch || stretches) && (!values.compress || (stretches && !bends)) &&
         (!(values.position || values.spacing) || std::holds_alternative<rig::Path>(constraint.settings)) &&
         (!values.time || (slider != nullptr && slider->bone == none)) &&
         (!sets_physics(values) || constraint.physics != none);
}

/// Points `text` at the rig's or a worn skin's copy of it. False if neither has that name for the slot.
bool keep_name(const InstanceRef& ref, Index slot, std::optional<std::string_view>& text, KeptName& kept) {
  if (!text) return true;
  kept.id = text->empty() ? 0 : ref.rig().name_id(slot, *text);
  if (kept.id != 0 || text->empty()) {
    text = ref.rig().name_of(kept.id);
    return true;
  }
  const rig::PinnedAttachment made = ref.skins().find_made(slot, *text);
  if (made.attachment == nullptr) return false;
  text = made.attachment->made_name;
  kept.owner = made.owner;
  return true;
}

}  // namespace

Status Character::override_bone(BoneRef bone, const BoneOverride& values) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const Query<Index> index = resolve(ref.rig().bone_list, bone);
  if (!index) return index.error();
  if (!are_valid(values)) return Status::bad_argument;
  const bool besides_shear =
      values.position || values.rotation || values.scale || values.world_position || values.aim_at;
  if (values.shear && !besides_shear && ref.rig().rules.classic) return Status::no_effect;

  if (values.world_position || values.aim_at) ref.world->reserve_world_overrides();

  const ListPlace place = place_of(ref.instance().overrides.bones, *index, values.priority);
  const bool keep = besides_shear || values.shear;
  if (place.taken && keep) {
    ref.block->bone_override(ref.lane, place.at) = values;
  } else {
    put(ref.edit_instance().overrides.bones, place, {ref.rig().bone_list.items[*index].id, values}, keep);
  }
  ref.world->note(Change::command);
  return Status::ok;
}

Status Character::override_slot(SlotRef slot, const SlotOverride& values) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const rig::RigData& rig = ref.rig();
  const Query<Index> index = resolve(rig.slot_list, slot);
  if (!index) return index.error();
  if (!are_valid(values)) return Status::bad_argument;
  if (const AttachmentId id = values.attachment_id) {
    if (id.index >= rig.attachment_list.size() || rig.attachment_list[id.index].id != id) return Status::wrong_rig;
    if (rig.attachments[id.index].slot != *index) return Status::bad_argument;
  }
  SlotOverride kept = values;
  SlotOverrideNames names;
  if (!keep_name(ref, *index, kept.attachment, names.attachment) ||
      !keep_name(ref, *index, kept.image_for, names.image_for)) {
    return Status::unknown_name;
  }

  OverrideLists& lists = ref.edit_instance().overrides;
  const ListPlace place = place_of(lists.slots, *index, kept.priority);
  // Colours that change in every frame need only the next pose.
  const bool equips = pins(kept, names) || adjusts(kept) || !ref.skins().pinned.empty() ||
                      (place.taken && (adjusts(lists.slots.begin()[place.at].values) ||
                                       chooses_attachment(lists.slots.begin()[place.at].values)));
  const bool keep = kept.color || kept.tint || chooses_attachment(kept) || adjusts(kept);
  put(lists.slots, place, {rig.slot_list.items[*index].id, kept}, keep);
  put(lists.slot_names, place, names, keep);
  ref.invalidate(Dirty::slots);
  if (equips) refresh_equipment(ref);
  ref.world->note(Change::command);
  return Status::ok;
}

Status Character::override_constraint(ConstraintRef constraint, const ConstraintOverride& values) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const Query<Index> index = resolve(ref.rig().constraint_list, constraint);
  if (!index) return index.error();
  if (!are_valid(values)) return Status::bad_argument;
  if (!uses_all(ref.rig(), ref.rig().constraints[*index], values)) return Status::no_effect;

  auto& list = ref.edit_instance().overrides.constraints;
  put(list, place_of(list, *index, values.priority), {ref.rig().constraint_list.items[*index].id, values},
      sets_anything(values));
  ref.world->note(Change::command);
  return Status::ok;
}

Status Character::clear_overrides() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const bool had_slots = ref.has(Feature::slot_overrides);
  ref.edit_instance().overrides.clear();
  if (had_slots) refresh_equipment(ref);
  ref.world->note(Change::command);
  return Status::ok;
}

Query<Overrides> Character::overrides() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const OverrideLists& lists = ref.instance().overrides;
  return Overrides{lists.bones, lists.slots, lists.constraints};
}

Status Character::set_root_motion(BoneRef bone, const RootMotionOptions& options) const noexcept {
  const DefaultFloatEnvironment environment;
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const Query<Index> index = resolve(ref.rig().bone_list, bone);
  if (!index) return index.error();
  std::ignore = ref.block->tracks.edit(ref.lane);  // A fast clock does not keep the times that root motion needs.
  Instance& instance = ref.edit_instance();
  instance.root_motion = {options.x || options.y ? *index : none};
  instance.root_motion_axes = options;
  ref.world->note(Change::command);
  return Status::ok;
}

Query<glm::vec2> Character::root_motion() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  return ref.instance().root_motion.delta;
}

}  // namespace marrow
