#include "pose/active_set.hpp"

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

std::span<const std::uint32_t> ActiveSet::find(const RigData& rig, const rig::WornSkins& worn) {
  auto& states = tracker_.states;
  states.assign(rig.bones.size(), inactive);
  listed_.assign(rig.constraints.size(), false);
  for (const Index skin : worn.skins) {
    for (const Index listed : rig.skins[skin].bones) {
      for (Index bone = listed; bone != none && states[bone] == inactive; bone = rig.bones[bone].parent)
        states[bone] = outdated;
    }
    for (const Index constraint : rig.skins[skin].constraints) listed_[constraint] = true;
  }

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
