#include "pose/active_set.hpp"

#include <algorithm>

namespace marrow::pose {

using rig::ConstrainedBone;
using rig::Constraint;
using rig::RigData;
using rig::Step;
using rig::StepKind;
using enum BoneTracker::State;

void BoneTracker::outdate_below(const RigData& rig, Index top) {
  if (walked_[top]) return;  // A constraint may list a bone many times.
  walked_[top] = true;
  stack_.assign(1, top);
  while (!stack_.empty()) {
    const Index parent = stack_.back();
    stack_.pop_back();
    for (Index child = rig.bones[parent].first_child; child != none; child = rig.bones[child].next_sibling) {
      if (states[child] != computed) continue;
      states[child] = outdated;
      stack_.push_back(child);
    }
  }
}

void BoneTracker::pass(const RigData& rig, const Step& step, bool parents_first) {
  walked_.resize(rig.bones.size());
  const Constraint& constraint = rig.constraints[step.target];
  const bool is_ik = step.kind == StepKind::one_bone_ik || step.kind == StepKind::two_bone_ik;
  const bool local_mapping = step.kind == StepKind::mapped_transform && constraint.as<rig::Transform>().local_target;
  const bool outdates = (is_ik && !rig.rules.recompute) || local_mapping || step.kind == StepKind::slider;

  for (const ConstrainedBone& moved : is_ik ? constraint.bones.first(1) : constraint.bones)
    outdate_below(rig, moved.bone);
  for (const ConstrainedBone& moved : constraint.bones) {
    walked_[moved.bone] = false;
    if (states[moved.bone] == inactive) continue;
    const Index parent = rig.bones[moved.bone].parent;
    const bool waits = parents_first && parent != none && states[parent] == outdated;
    states[moved.bone] = outdates || waits ? outdated : computed;
  }
}

bool needs_skin_bones(const RigData& rig, const rig::PinnedAttachment& pin) {
  if (!rig.has_skin_dependents) return false;
  const rig::Attachment& attachment = *pin.attachment;
  const bool bones_unlisted = attachment.reach.empty() && attachment.frames[0].mesh.weights != nullptr;
  return bones_unlisted || rig.bones[rig.slots[pin.slot].bone].skin_only ||
         std::ranges::any_of(attachment.reach,
                             [&rig](const rig::BoneReach& reach) { return rig.bones[reach.bone].skin_only; });
}

void ActiveSet::list_bone(const RigData& rig, Index bone) {
  for (; bone != none && tracker_.states[bone] == inactive; bone = rig.bones[bone].parent)
    tracker_.states[bone] = outdated;
}

/// Of its skin's constraints, it takes only those that leave the rest of the character alone.
void ActiveSet::list_needs(const RigData& rig, const rig::PinnedAttachment& pin) {
  if (!needs_skin_bones(rig, pin)) return;
  list_bone(rig, rig.slots[pin.slot].bone);
  for (const rig::BoneReach& reach : pin.attachment->reach) list_bone(rig, reach.bone);
  if (pin.attachment->index == none) return;
  const rig::Skin& skin = rig.skins[pin.attachment->skin];
  for (const Index bone : skin.bones) list_bone(rig, bone);
  const auto is_skin_only = [&rig](ConstrainedBone moved) { return rig.bones[moved.bone].skin_only; };
  for (const Index constraint : skin.constraints) {
    if (std::ranges::all_of(rig.constraints[constraint].bones, is_skin_only)) listed_[constraint] = true;
  }
}

std::span<const std::uint32_t> ActiveSet::find(const RigData& rig, const rig::WornSkins& worn) {
  auto& states = tracker_.states;
  states.assign(rig.bones.size(), inactive);
  listed_.assign(rig.constraints.size(), false);
  for (const rig::WornSkin& skin : worn.skins) {
    for (const Index bone : skin.activates(rig).bones) list_bone(rig, bone);
    for (const Index constraint : skin.activates(rig).constraints) listed_[constraint] = true;
  }
  for (const rig::PinnedAttachment& pin : worn.pinned) list_needs(rig, pin);

  words_.assign(Layout(rig).active_rows, 0);
  const auto activate = [this](Index number) { words_[number / bits_per_row] |= 1U << number % bits_per_row; };
  for (Index bone = 0; bone < rig.bones.size(); ++bone) {
    if (!rig.bones[bone].skin_only) states[bone] = outdated;
    if (states[bone] == outdated) activate(bone);
  }
  for (Index index = 0; index < rig.steps.size(); ++index) {
    const Step& step = rig.steps[index];
    if (step.is_bone()) {
      if (states[step.target] != outdated) continue;
      states[step.target] = computed;
    } else {
      const Constraint& constraint = rig.constraints[step.target];
      if (constraint.skin_only && !listed_[step.target]) continue;
      if (constraint.anchor != none && states[constraint.anchor] == inactive) continue;
      tracker_.pass(rig, step, false);
    }
    activate(step_bit(rig, index));
  }
  return words_;
}

}  // namespace marrow::pose
