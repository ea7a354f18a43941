// The kernel that turns clips' curves into the values of channels.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include "animate/key_table.hpp"
#include "simd/dispatch.hpp"
#include "simd/prefetch.hpp"

namespace marrow::animate {

/// The lanes of a block that play one clip.
struct ClipLanes {
  const rig::Clip* clip;
  Lanes lanes;
};

/// Rounds down, so that a key is reached no sooner in single precision than in double.
inline float key_time(double time) {
  const auto nearest = static_cast<float>(time);
  const bool over = nearest > std::abs(time);  // With no branch, since it holds half of the time.
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(nearest) - std::uint32_t{over});
}

struct SampleJob {
  std::span<const ClipLanes> groups;
  const LaneFloats& times;  ///< None is negative.
  rig::Destination destination;
  float* values;  ///< [channel or sample][lane]
  Index width;    ///< Of the block.
  KeyTable& table;
  simd::GradualPrefetch& prefetch;  ///< Sampling across lanes reads little memory, and so has time for this.
};

/// Its vectors are whole ones, whatever the width of the block.
struct SampleKernels {
  void (*sample_curves)(const SampleJob& job);
};

const SampleKernels& sample_kernels(Simd simd);

}  // namespace marrow::animate
