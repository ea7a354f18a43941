// Clips to values, for one character at a time and across its channels.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "rig/local_pose.hpp"
#include "simd/dispatch.hpp"

namespace marrow::animate {

using rig::Index;

/// A character that plays one clip at full weight, and so needs no mixer.
struct Solo {
  const rig::Clip* clip = nullptr;
  float time = 0;
  Index lane = 0;
};

/// Rounds down, so that a key is reached no sooner in single precision than in double.
inline float key_time(double time) {
  const auto nearest = static_cast<float>(time);
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(nearest) - (nearest > time && nearest > 0 ? 1 : 0));
}

/// Times are not negative.
struct Kernels {
  /// Writes each channel to `values[its source row]`.
  void (*sample)(const rig::RigData& rig, const rig::Clip& clip, float time, float* values);
  /// Writes each character's channels to its lane. No row may be open yet.
  void (*play)(const rig::LocalPose& pose, std::span<const Solo> solos);
};

const Kernels& kernels(Simd simd);

}  // namespace marrow::animate
