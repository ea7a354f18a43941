// The pose stage: from a local pose to world transforms, for one block of characters.
#pragma once

#include <glm/vec2.hpp>

#include "animate/animator.hpp"
#include "pose/active_set.hpp"
#include "pose/pose_block.hpp"
#include "simd/dispatch.hpp"

namespace marrow::pose {

/// A bone's axes in its parent's space, with the very bits that a step would compute from its channels.
struct LocalAxes {
  glm::vec2 x;
  glm::vec2 y;
};

/// Works out the axes of all bones at once, a bone in each lane, from one value for each channel. Both arrays have room
/// for `padded_bones`.
void find_local_axes(Simd simd, const float* channels, Index bones, LocalAxes* axes);

inline std::size_t padded_bones(const rig::RigData& rig) { return rig.bones.size() + max_lanes - 1; }

/// One thread's scratch memory for the stage.
struct Scratch {
  explicit Scratch(std::pmr::memory_resource* memory)
      : path_rows(memory), points(memory), axes(memory), active_set(memory) {}

  void reserve(const rig::RigData& rig, Index width);
  /// For the attachments of a skin that was made later.
  void reserve(const rig::ScratchSizes& sizes, Index width);

  AlignedArray<float> path_rows;
  AlignedArray<float> points;        ///< Of a deformed path.
  std::pmr::vector<LocalAxes> axes;  ///< [bone], for a block of one lane.
  ActiveSet active_set;
};

struct Job {
  const rig::RigData& rig;
  /// [bone]: the axes of those with no written rotation, scale or shear. `run` finds them for a block of one lane.
  const LocalAxes* axes;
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

/// The path that a lane's slot shows, or null.
const rig::Attachment* shown_path(const Job& job, Index lane, Index slot);

void run(Simd simd, Job job);

/// Compiled for each width of block.
struct Kernels {
  void (*run_steps)(const Job& job);
};

}  // namespace marrow::pose
