// Animations, laid out for sampling.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <limits>
#include <span>

#include "rig/keys.hpp"
#include "rig/rows.hpp"

namespace marrow::rig {

/// A key's time and value are cubics in u, from 0 to 1, be it linear, stepped or Bézier. These are the coefficients
/// of u⁰ to u². The last follows from where the next key starts.
struct Key {
  /// A stepped key has this for a `time_slope`, so it never gets under way.
  static constexpr float stepped = std::numeric_limits<float>::quiet_NaN();

  float time = 0;
  float value = 0;
  float time_slope = stepped;
  float time_curve = 0;
  float value_slope = 0;
  float value_curve = 0;
};

/// Keys with 16-bit values, in two arrays so that neither has padding.
struct ShortKeys {
  const std::array<float, 3>* times = nullptr;
  const std::array<std::int16_t, 3>* values = nullptr;
  const glm::vec2* scales = nullptr;  ///< [channel]: value = x + y · short.
};

/// Some of a clip's moving channels. One search among the moments finds the keys of them all.
struct Sheet {
  static constexpr Index max_channels = 128;
  static constexpr Index max_keys = 65'535;

  static constexpr Index page_moments = 16;

  static constexpr Index row_step = 8;  ///< With this much of the multiplying done, an addressing mode does the rest.

  std::span<const Index> rows;     ///< Each channel's, times `row_step`. Copies of the last fill it to whole vectors.
  std::span<const float> moments;  ///< Where any key begins. Infinities fill it to whole vectors.
  /// [page of moments][channel]: the key in force as the page begins in the high half, and in the low half a bit for
  /// each moment at which the channel's next key begins.
  const std::uint32_t* turns = nullptr;
  Index channels = 0;
  Index key_count = 0;
  const Key* keys = nullptr;  ///< Channel after channel, and one more. Null if they are short.
  ShortKeys short_keys;

  /// For a channel, or the one after the last.
  [[nodiscard]] Index first_key(Index channel) const { return channel < channels ? turns[channel] >> 16U : key_count; }
};

struct Constant {
  Index row = 0;
  float value = 0;
};

/// How a timeline's values mix with what lies below. Keys hold whole values, not differences from the setup pose.
enum class Mixing : std::uint8_t { rotation, offset, factor, addable, absolute, color, discrete, attachment };

struct Timeline {
  Index row = 0;
  Index source = 0;  ///< The row that it is sampled to: its own, unless an earlier timeline has that.
  float first_time = 0;
  std::uint8_t channels = 1;
  std::uint8_t rows = 0;  ///< A bit for each that it keys, within their part.
  Mixing mixing = Mixing::absolute;
};

/// The rows of one part that a clip keys, a bit for each.
struct Touch {
  Index part : 24;
  Index rows : 8;
};

/// Offsets to a run of a mesh's points.
struct DeformKey {
  const float* offsets = nullptr;
  Index first = 0;
  Index count = 0;
  Index attachment = none;
};

struct Deform {
  Timeline progress;  ///< From one key to the next.
  Index attachment = none;
  std::span<const float> times;
  std::span<const DeformKey> keys;
};

struct Flipbook {
  Index attachment = none;
  std::span<const SequenceKey> keys;
};

/// Puts the slots of a folder, or all of them, in their setup order but for the offsets.
struct OrderKey {
  std::span<const Index> folder;
  std::span<const OrderOffset> offsets;
  float time = 0;
};

struct Reorder {
  OrderKey setup;
  std::span<const OrderKey> keys;
};

struct ResetKey {
  float time = 0;
  Index constraint = none;  ///< None resets all.
};

struct Clip {
  std::span<const Sheet> sheets;
  std::span<const Constant> constants;
  std::span<const Constant> departures;  ///< Those of them that differ from the setup pose.
  std::span<const Index> wrapped;        ///< Rotation rows to bring within half a turn of the setup pose.
  std::span<const Touch> touches;        ///< One for each part.
  std::span<const Touch> slots;          ///< The rows of slots that change while it plays.
  float duration = 0;
  Index rotations = 0;       ///< How many of its timelines rotate a bone.
  Index index = none;        ///< None for the empty clip.
  bool overlapping = false;  ///< Two of its timelines share a row.
  bool has_cues = false;     ///< Deforms, flipbooks or reorders.
  bool drifts = false;       ///< What slots show may change at any time: it has colour curves, deforms or sequences.
  std::span<const float> changes;  ///< If it does not, the times of its attachment and draw order keys, sorted.

  std::span<const Timeline> timelines;
  std::span<const Deform> deforms;
  std::span<const Flipbook> flipbooks;
  std::span<const Reorder> reorders;
  std::span<const ResetKey> resets;
  std::span<const EventKey> events;
};

/// Fading to it fades a track out, and fading from it fades a track in.
inline constexpr Clip empty_clip{};

}  // namespace marrow::rig
