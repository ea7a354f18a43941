// The slots stage: from one lane of a local pose to what the character's slots show.
#pragma once

#include "animate/animator.hpp"
#include "rig/worn_skins.hpp"
#include "slots/slot_states.hpp"
#include "slots/slot_validity.hpp"

namespace marrow::slots {

/// What the characters of one block share.
class BlockInput {
 public:
  BlockInput(const rig::RigData& its_rig, const animate::Animator& its_animator, const pose::PoseBlock& its_pose)
      : rig(its_rig), animator(its_animator), pose(its_pose) {}

  /// Those that some lane has written, as in `SlotStates::non_setup_slots`.
  [[nodiscard]] std::uint64_t written_slots() const;

  const rig::RigData& rig;
  const animate::Animator& animator;  ///< It has animated the block, and the pose stage has run.
  const pose::PoseBlock& pose;        ///< For which bones are active.

 private:
  mutable std::optional<std::uint64_t> written_slots_;  ///< Most frames never ask.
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
