// The kernels that work on whole channels of a local pose, and what they are asked to do.
#pragma once

#include <array>
#include <cstdint>

#include "animate/local_pose.hpp"
#include "animate/tracks.hpp"
#include "base/aligned_array.hpp"
#include "simd/dispatch.hpp"

namespace marrow::animate {

/// How one timeline blends, in every lane.
struct TimelineBlend {
  std::uint8_t weight = 0;  ///< An index into `BlendLayer::weights`.
  /// A lower track keys the same channels. So before the timeline's first key they are left as they are, instead of
  /// going toward the setup pose.
  bool over = false;
  bool adds = false;
  bool skipped = false;  ///< A mask leaves it out.
};

/// One sampled clip, to blend over some lanes of a local pose.
struct BlendLayer {
  const rig::Clip* clip;
  Lanes lanes;
  Lanes attaching;  ///< Those in which its attachment keys count.
  bool fading_out;
  const float* sampled;         ///< [sample][lane]
  const TimelineBlend* blends;  ///< One for each timeline.
  /// [rotation timeline][lane]. See `Tracks::rotation_deltas`. Null if angles blend as plain numbers.
  float* rotation_deltas;
  LaneFloats times;
  /// A timeline's weight, by how many of the track's following entries key the same channels.
  std::array<LaneFloats, max_fading_entries> weights;
};

/// What is left to do once a clip's curves are sampled. See `rig::Clip` for the lists.
struct SampledChannels {
  rig::Destination destination;
  float* values;       ///< [channel or sample][lane]
  const float* setup;  ///< [channel]
  Lanes lanes;
  std::span<const rig::Constant> constants;
  std::span<const rig::Place> wrapped;
  std::span<const rig::ChannelMask> slots;  ///< Their colours are clamped to 0..1. Only for channels.
};

/// Compiled for each width of block.
struct BlendKernels {
  /// Fills the channels that are `LocalPose::copied`.
  void (*copy_setup)(const LocalPose& pose);
  /// Marks channels as written. Those that had no values get the setup pose's. The masks are sorted by target.
  void (*open_channels)(const LocalPose& pose, std::span<const rig::ChannelMask> masks);
  void (*finish_channels)(const SampledChannels& sampled);
  void (*blend)(const LocalPose& pose, const BlendLayer& layer);
};

}  // namespace marrow::animate
