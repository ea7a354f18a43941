#include "rig/outfit.hpp"

namespace marrow::rig {

using enum Settling::State;

void Settling::disturb_below(const RigData& rig, Index top) {
  if (walked_[top]) return;  // A constraint may list a bone many times.
  walked_[top] = true;
  stack_.assign(1, top);
  while (!stack_.empty()) {
    const Index parent = stack_.back();
    stack_.pop_back();
    for (Index child = rig.bones[parent].first_child; child != none; child = rig.bones[child].next_sibling) {
      if (states[child] != settled) continue;
      states[child] = pending;
      stack_.push_back(child);
    }
  }
}

void Settling::pass(const RigData& rig, const Step& step, bool parents_first) {
  walked_.resize(rig.bones.size());
  const Constraint& constraint = rig.constraints[step.target];
  const bool is_ik = step.kind == StepKind::one_bone_ik || step.kind == StepKind::two_bone_ik;
  const bool local_mapping = step.kind == StepKind::mapped_transform && constraint.as<Transform>().local_target;
  const bool unsettles = (is_ik && !rig.rules.recompute) || local_mapping || step.kind == StepKind::slider;

  for (const Link& link : is_ik ? constraint.links.first(1) : constraint.links) disturb_below(rig, link.bone);
  for (const Link& link : constraint.links) {
    walked_[link.bone] = false;
    if (states[link.bone] == inactive) continue;
    const Index parent = rig.bones[link.bone].parent;
    const bool waits = parents_first && parent != none && states[parent] == pending;
    states[link.bone] = unsettles || waits ? pending : settled;
  }
}

std::span<const std::uint32_t> Outfitter::switches(const RigData& rig, std::span<const Index> worn) {
  auto& states = settling_.states;
  states.assign(rig.bones.size(), inactive);
  listed_.assign(rig.constraints.size(), false);
  for (const Index skin : worn) {
    for (const Index listed : rig.skins[skin].bones) {
      for (Index bone = listed; bone != none && states[bone] == inactive; bone = rig.bones[bone].parent)
        states[bone] = pending;
    }
    for (const Index constraint : rig.skins[skin].constraints) listed_[constraint] = true;
  }

  switches_.assign(switch_rows(rig), 0);
  const auto turn_on = [this](Index number) { switches_[number / row_switches] |= 1U << number % row_switches; };
  for (Index bone = 0; bone < rig.bones.size(); ++bone) {
    if (!rig.bones[bone].skin_only) states[bone] = pending;
    if (states[bone] == pending) turn_on(bone);
  }
  for (Index index = 0; index < rig.steps.size(); ++index) {
    const Step& step = rig.steps[index];
    if (step.is_bone()) {
      if (states[step.target] != pending) continue;
      states[step.target] = settled;
    } else {
      const Constraint& constraint = rig.constraints[step.target];
      if (constraint.skin_only && !listed_[step.target]) continue;
      if (constraint.anchor != none && states[constraint.anchor] == inactive) continue;
      settling_.pass(rig, step, false);
    }
    turn_on(step_switch(rig, index));
  }
  return switches_;
}

}  // namespace marrow::rig
