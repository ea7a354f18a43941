// Clips to values.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include "animate/coat.hpp"
#include "simd/dispatch.hpp"
#include "simd/rows.hpp"

namespace marrow::animate {

using rig::Index;

/// The characters of a block that play one clip at full weight, and so need no mixer.
struct Solos {
  std::array<const rig::Clip*, rig::max_lanes> clips;
  rig::LaneFloats times;
  rig::Lanes lanes;
};

/// Rounds down, so that a key is reached no sooner in single precision than in double.
inline float key_time(double time) {
  const auto nearest = static_cast<float>(time);
  const bool over = nearest > std::abs(time);  // With no branch, since it holds half of the time.
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(nearest) - std::uint32_t{over});
}

/// One clip's keys, unfolded to an array for each coefficient. A channel's keys then fit a register or two, and each
/// lane looks its own up. Blocks in a row mostly play the same clip, so the latest is kept.
struct KeyTable {
  static constexpr Index fields = 8;
  static constexpr Index most_keys = 4096;

  /// Channels in a row whose keys have the same times and easing, such as x and y. One search serves them all.
  struct Timing {
    const float* times;
    const Index* rows;  ///< See `rig::Sheet::rows`.
    Index keys;
    Index channels;
  };

  explicit KeyTable(std::pmr::memory_resource* memory) : floats(memory), timings(memory) {}

  /// Also forgets the clip, since a new rig may lie where an old one did.
  void reserve(const rig::RigData& rig) {
    for (const rig::Clip& each : rig.clips) {
      if (!suits(each)) continue;
      stride = std::max(stride, keys_in(each) + 2 * rig::max_lanes);
      Index channels = 0;
      for (const rig::Sheet& sheet : each.sheets) channels += sheet.channels;
      timings.reserve(channels);
    }
    floats.grow(std::size_t{fields} * stride);
    clip = nullptr;
  }

  static Index keys_in(const rig::Clip& clip) {
    Index keys = 0;
    for (const rig::Sheet& sheet : clip.sheets) keys = std::min(keys + sheet.key_count, most_keys + 1);
    return keys;
  }

  /// The cost grows with the keys in a channel, so long clips are better sampled across their channels.
  static bool suits(const rig::Clip& clip) {
    const auto is_brief = [](const rig::Sheet& sheet) { return sheet.key_count <= 32 * sheet.channels; };
    return keys_in(clip) <= most_keys && std::ranges::all_of(clip.sheets, is_brief);
  }

  const rig::Clip* clip = nullptr;
  Index stride = 0;
  simd::Rows floats;  ///< [field][key]
  std::pmr::vector<Timing> timings;
};

struct Kernels {
  /// Writes each channel to some lanes of its source row.
  void (*sample)(const rig::RigData& rig, const rig::Clip& clip, const rig::LaneFloats& times, rig::Lanes lanes,
                 KeyTable& table, float* rows);
  void (*blend)(const rig::LocalPose& pose, const Coat& coat);
  /// Writes each character's channels to its lane. No row may be open yet, and no time negative.
  void (*play)(const rig::LocalPose& pose, const Solos& solos, KeyTable& table);
};

const Kernels& kernels(Simd simd);

}  // namespace marrow::animate
