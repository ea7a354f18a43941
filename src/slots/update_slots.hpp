// The slots stage: from one lane of a local pose to what the character's slots show.
#pragma once

#include "animate/animator.hpp"
#include "rig/worn_skins.hpp"
#include "slots/slot_states.hpp"

namespace marrow::slots {

/// The clip that a character's slots were last updated for, and the times in it for which they stay as they are.
struct SlotValidity {
  /// The widest range round that time. A null clip, for a mixed character, is valid at no time.
  static SlotValidity around(const rig::RigData& rig, const rig::Clip* clip, float time);

  [[nodiscard]] bool holds(const rig::Clip* playing, float time) const {
    return playing == clip && from <= time && time < until;
  }

  const rig::Clip* clip = nullptr;
  float from = 0;
  float until = 0;
};

/// What the characters of one block share.
struct BlockInput {
  BlockInput(const rig::RigData& its_rig, const animate::Animator& its_animator, const pose::PoseBlock& its_pose);

  const rig::RigData& rig;
  const animate::Animator& animator;  ///< It has animated the block, and the pose stage has run.
  const pose::PoseBlock& pose;        ///< For which bones are active.
  std::uint64_t written_slots = 0;    ///< Those that some lane has written, as in `SlotStates::non_setup_slots`.
};

/// One character's part of a block.
struct LaneOutput {
  SlotStates& states;
  SlotSummary& summary;
  SlotValidity& validity;
};

/// With `every_slot` false, it visits only the slots that clips can have changed since the last call. So pass true
/// after a change of skins or of slot overrides.
void update_slots(const BlockInput& input, Index lane, const rig::WornSkins& skins, bool every_slot,
                  const LaneOutput& output, DrawOrderSolver& solver);

}  // namespace marrow::slots
