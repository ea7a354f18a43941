// What the game has asked for on top of one character's clips.
#pragma once

#include <memory_resource>
#include <vector>

#include "animate/local_pose.hpp"
#include "marrow/character.hpp"
#include "pose/pose_block.hpp"

namespace marrow::world {

/// An override of one bone, slot or constraint.
template <class Values>
struct Override {
  Index target;
  Values values;
};

/// A slot's override with its attachment's name looked up, since the game's text does not last.
struct ResolvedSlotOverride : SlotOverride {
  Index name = 0;  ///< See `RigData::name_id`.
};

/// Each list holds only the overrides that do something.
struct Overrides {
  explicit Overrides(std::pmr::memory_resource* memory) : bones(memory), slots(memory), constraints(memory) {}

  void clear() {
    bones.clear();
    slots.clear();
    constraints.clear();
  }

  /// Writes them into one lane of a local pose that has been animated. `pose` has the root transform that it will be
  /// posed with. Returns whether any `rig::WorldOverrideChannel` was written.
  bool apply(const rig::RigData& rig, const animate::LocalPose& local, const pose::PoseBlock& pose, Index lane) const;

  std::pmr::vector<Override<BoneOverride>> bones;
  std::pmr::vector<Override<ResolvedSlotOverride>> slots;
  std::pmr::vector<Override<ConstraintOverride>> constraints;
};

}  // namespace marrow::world
