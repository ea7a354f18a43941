// The kernels that turn clips into the values of channels.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include "animate/blend_layer.hpp"
#include "animate/local_pose.hpp"
#include "base/aligned_array.hpp"
#include "simd/dispatch.hpp"

namespace marrow::animate {

/// The characters of a block that play one clip at full weight, and so need no mixer.
struct SingleClips {
  std::array<const rig::Clip*, max_lanes> clips;
  LaneFloats times;
  Lanes lanes;
};

/// Rounds down, so that a key is reached no sooner in single precision than in double.
inline float key_time(double time) {
  const auto nearest = static_cast<float>(time);
  const bool over = nearest > std::abs(time);  // With no branch, since it holds half of the time.
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(nearest) - std::uint32_t{over});
}

/// One clip's keys, transposed to an array for each coefficient. A curve's keys then fit a register or two, and each
/// lane looks its own up. Blocks in a row mostly play the same clip, so the latest is kept.
struct KeyTable {
  static constexpr Index fields = 8;
  static constexpr Index most_keys = 4096;

  /// Neighbouring curves whose keys have the same times and easing, such as x and y. One search serves them all.
  struct Timing {
    const float* times;
    const Index* channels;  ///< Of each curve, times `rig::CurveSet::channel_scale`.
    Index keys;
    Index curves;
  };

  explicit KeyTable(std::pmr::memory_resource* memory) : floats(memory), timings(memory) {}

  /// Makes room for a rig's clips. It also forgets the clip, since a new rig may reuse a freed one's address.
  void reserve(const rig::RigData& rig) {
    for (const rig::Clip& each : rig.clips) {
      if (!suits(each)) continue;
      stride = std::max(stride, keys_in(each) + 2 * max_lanes);
      Index count = 0;
      for (const rig::CurveSet& curves : each.curve_sets) count += curves.count;
      timings.reserve(count);
    }
    floats.grow(std::size_t{fields} * stride);
    clip = nullptr;
  }

  static Index keys_in(const rig::Clip& clip) {
    Index keys = 0;
    for (const rig::CurveSet& curves : clip.curve_sets) keys = std::min(keys + curves.key_count, most_keys + 1);
    return keys;
  }

  /// The cost grows with the keys in a curve, so long clips are better sampled across their channels.
  static bool suits(const rig::Clip& clip) {
    const auto is_brief = [](const rig::CurveSet& curves) { return curves.key_count <= 32 * curves.count; };
    return keys_in(clip) <= most_keys && std::ranges::all_of(clip.curve_sets, is_brief);
  }

  const rig::Clip* clip = nullptr;
  Index stride = 0;
  AlignedArray<float> floats;  ///< [field][key]
  std::pmr::vector<Timing> timings;
};

struct Kernels {
  /// Writes the value of each timeline, for some lanes, to its `Timeline::source` in `values`: [channel][lane].
  void (*sample)(const rig::RigData& rig, const rig::Clip& clip, const LaneFloats& times, Lanes lanes, KeyTable& table,
                 float* values);
  void (*blend)(const animate::LocalPose& pose, const BlendLayer& layer);
  /// Writes each character's channels to its lane. No channel may be written yet, and no time negative.
  void (*sample_singles)(const animate::LocalPose& pose, const SingleClips& singles, KeyTable& table);
};

const Kernels& kernels(Simd simd);

}  // namespace marrow::animate
