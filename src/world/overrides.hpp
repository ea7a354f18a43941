// What the game has asked for on top of one character's clips.
#pragma once

#include <memory>
#include <memory_resource>

#include "animate/local_pose.hpp"
#include "base/compact_vector.hpp"
#include "marrow/character.hpp"
#include "pose/pose_block.hpp"
#include "rig/skin_data.hpp"

namespace marrow::world {

/// An attachment's name that an override uses. The game's text does not last, so the override points at the rig's.
struct KeptName {
  Index id = 0;  ///< See `RigData::name_id`.
  /// For a name that the rig does not have: the skin whose text the override points at instead.
  std::shared_ptr<const rig::SkinData> owner{};
};

struct SlotOverrideNames {
  KeptName attachment;
  KeptName image_for;
};

/// Whether it decides which attachment its slot shows.
inline bool chooses_attachment(const SlotOverride& values) {
  return values.attachment || values.attachment_id || values.quad;
}

/// Each list holds only the overrides that set something, sorted by part and then by priority.
struct OverrideLists {
  explicit OverrideLists(std::pmr::memory_resource* memory)
      : bones(memory), slots(memory), slot_names(memory), constraints(memory) {}

  void clear() {
    bones.clear();
    slots.clear();
    slot_names.clear();
    constraints.clear();
  }

  /// Writes them into one lane of a local pose that has been animated. `pose` has the root transform that it will be
  /// posed with. Returns whether any `rig::WorldOverrideChannel` was written.
  bool apply(const rig::RigData& rig, const animate::LocalPose& local, const pose::PoseBlock& pose, Index lane) const;

  CompactVector<OverrideOf<BoneInfo, BoneOverride>> bones;
  CompactVector<OverrideOf<SlotInfo, SlotOverride>> slots;
  CompactVector<SlotOverrideNames> slot_names;  ///< One for each of `slots`.
  CompactVector<OverrideOf<ConstraintInfo, ConstraintOverride>> constraints;
};

}  // namespace marrow::world
