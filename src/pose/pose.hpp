// The pose stage: from a local pose to world transforms, for one block of characters.
#pragma once

#include <glm/vec2.hpp>

#include "animate/animator.hpp"
#include "pose/across_bones.hpp"
#include "pose/active_set.hpp"
#include "pose/pose_block.hpp"
#include "simd/dispatch.hpp"

namespace marrow::pose {

/// One thread's scratch memory for the stage.
struct Scratch {
  explicit Scratch(std::pmr::memory_resource* memory)
      : path_rows(memory), points(memory), axes(memory), active_set(memory) {}

  void reserve(const rig::RigData& rig, Index width, Simd simd);
  /// For the attachments of a skin that was made later.
  void reserve(const rig::ScratchSizes& sizes, Index width);

  AlignedArray<float> path_rows;
  AlignedArray<float> points;  ///< Of a deformed path.
  AlignedArray<float> axes;    ///< Of a narrow block.
  ActiveSet active_set;
};

struct Job {
  Simd simd;
  const rig::RigData& rig;
  /// From `find_local_axes`, for the bones with no written rotation, scale or shear. For a full block they are one lane
  /// of the setup pose. For a narrow one, `run` finds them.
  const float* axes;
  /// It has animated the lanes. Constraints edit its local pose, and sliders play their clips through it.
  animate::Animator& animator;
  const rig::WornSkins* skins;  ///< [lane], for finding the paths that slots show.
  PoseBlock& block;
  Scratch& scratch;
  Lanes lanes = 0;   ///< Those to pose.
  Lanes vacant = 0;  ///< Those with no character, which may be overwritten.
  bool y_down = false;
  bool has_world_overrides = false;  ///< Whether any `rig::WorldOverrideChannel` is written.
  /// Whether time has passed. If not, physics shows its present state and does not change it.
  bool simulate = false;
  bool shortcuts = true;  ///< False sends every step the general way.
};

/// For each of those lanes, the path that its slot shows, or null.
void find_shown_paths(const Job& job, Lanes lanes, Index slot, std::span<const rig::Attachment*> paths);

void run(Job&& job);

/// Compiled for each width of block.
struct Kernels {
  void (*run_steps)(const Job& job);
  /// Runs the steps of a `rig::Shortcut::ik_group` for a block of one lane. Only the kernels for four lanes have it.
  void (*solve_ik_group)(const Job& job, const rig::Step* steps, Index count);
};

}  // namespace marrow::pose
