// Blends the clips on characters' tracks into their lanes of a local pose.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory_resource>
#include <span>
#include <vector>

#include "animate/attachment_state.hpp"
#include "animate/blend_layer.hpp"
#include "animate/sample.hpp"
#include "animate/tracks.hpp"

namespace marrow::animate {

/// How far clips move one bone in one update.
struct RootMotion {
  Index bone = none;
  glm::vec2 delta{0};  ///< The mixer gives it in the space of the bone's parent.
};

/// The characters of a block that need mixing.
struct MixInput {
  Lanes lanes = 0;
  /// Whether time has passed. If so, the mixer sets `TrackEntry::faded_out` and adds to the root motions.
  bool simulate = false;
  bool read_only = false;  ///< The tracks keep their rotation deltas as they are. Not with `simulate`.
  std::array<Tracks*, max_lanes> tracks;
  std::array<RootMotion*, max_lanes> root_motions;  ///< Null for none.
};

/// Where clips put their values.
struct MixOutput {
  const rig::RigData& rig;
  const LocalPose& pose;
  std::span<AttachmentState> attachments;  ///< One for each lane.
  const BlendKernels& kernels;             ///< For the width of the pose.
};

/// Characters whose tracks hold the same clips are mixed together, across lanes. It holds only scratch memory.
class Mixer {
 public:
  Mixer(Simd simd, std::pmr::memory_resource* memory);

  void reserve(const rig::RigData& rig, Index width);
  void reserve_key_table(const rig::RigData& rig) { table_.reserve(rig); }

  /// Samples curves straight to a local pose.
  void sample_curves(std::span<const ClipLanes> groups, const LaneFloats& times, const LocalPose& pose) {
    sample_kernels(simd_).sample_curves(
        {groups, times, rig::Destination::channels, pose.values, pose.width, table_, prefetch});
  }
  /// Room for a row of each of a clip's samples, free for any use between calls.
  [[nodiscard]] float* spare_rows() { return sampled_.data(); }

  void mix(const MixInput& input, const MixOutput& output);
  /// Blends one frame of a slider's clip over the pose.
  void apply_slider(const rig::Slider& slider, Lanes lanes, const LaneFloats& times, const LaneFloats& weights,
                    const MixOutput& output);

  simd::GradualPrefetch prefetch;  ///< Whatever the caller will need next.

 private:
  struct Neighbours;
  class Layer;

  /// Writes a clip's samples, for some lanes, to `sampled_`.
  void sample(ClipLanes group, const LaneFloats& times, const MixOutput& output);
  void mix_alike(const MixInput& input, Lanes lanes, const MixOutput& output);

  Simd simd_;
  KeyTable table_;
  AlignedArray<float> sampled_;
  AlignedArray<float> rotation_deltas_;
  std::pmr::vector<TimelineBlend> blends_;
  std::pmr::vector<std::uint8_t> keyed_below_;  ///< [target]: the channels that lower tracks key.
  /// [entry of a track, after its first][target]: the channels that it replaces.
  std::pmr::vector<std::uint8_t> replaced_;
};

}  // namespace marrow::animate
