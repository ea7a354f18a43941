// What the mixer asks its kernel to do.
#pragma once

#include <array>
#include <cstdint>

#include "rig/local_pose.hpp"

namespace marrow::animate {

using rig::Mixing;

constexpr bool is_addable(Mixing mixing) { return mixing <= Mixing::addable; }
constexpr bool is_discrete(Mixing mixing) { return mixing >= Mixing::discrete; }

/// The most entries that crossfade on one track.
inline constexpr rig::Index max_chain = 16;

/// How one timeline acts, in every lane.
struct Dab {
  std::uint8_t weight = 0;  ///< See `Coat::weights`.
  bool over = false;        ///< See `Stroke`.
  bool adds = false;
  bool skipped = false;
};

/// One clip, to be laid over some lanes of a pose.
struct Coat {
  const rig::Clip* clip;
  rig::Lanes lanes;
  rig::Lanes attaching;  ///< Those in which its attachment keys count.
  bool out;              ///< It is fading away.
  const float* sampled;  ///< [source row][lane]
  const Dab* dabs;       ///< One for each timeline.
  float* sweeps;         ///< [rotation][lane]. Null if it does not mind the way round.
  rig::LaneFloats times;
  /// A timeline's weight, by how many of the entries that follow replace it.
  std::array<rig::LaneFloats, max_chain> weights;
};

}  // namespace marrow::animate
