// What the mixer asks its kernel to do: blend one sampled clip over some lanes of a local pose.
#pragma once

#include <array>
#include <cstdint>

#include "animate/tracks.hpp"
#include "base/aligned_array.hpp"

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

struct BlendLayer {
  const rig::Clip* clip;
  Lanes lanes;
  Lanes attaching;  ///< Those in which its attachment keys count.
  bool fading_out;
  const float* sampled;         ///< [source channel][lane]
  const TimelineBlend* blends;  ///< One for each timeline.
  /// [rotation timeline][lane]. See `Tracks::rotation_deltas`. Null if angles blend as plain numbers.
  float* rotation_deltas;
  LaneFloats times;
  /// A timeline's weight, by how many of the track's following entries key the same channels.
  std::array<LaneFloats, max_fading_entries> weights;
};

}  // namespace marrow::animate
