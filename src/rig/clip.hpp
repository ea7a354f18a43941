// Animations, laid out for sampling across one character's channels.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>

#include "rig/rows.hpp"

namespace marrow::rig {

/// The coefficients of u⁰ to u³, for u from 0 to 1.
using Cubic = std::array<float, 4>;
using ShortCubic = std::array<std::int16_t, 4>;

/// Some of a clip's moving channels. Every key is a cubic in time and a cubic in value, be it linear, stepped or
/// Bézier. One search among the moments finds the keys of all the channels.
struct Sheet {
  static constexpr Index max_channels = 128;
  static constexpr Index max_keys = 65'535;

  std::span<const Index> rows;               ///< One for each channel.
  std::span<const float> moments;            ///< Where any key begins. Infinities fill it to whole vectors.
  const std::uint16_t* keys_at = nullptr;    ///< [moment][channel]
  const std::uint16_t* timing_of = nullptr;  ///< [key]
  const Cubic* timings = nullptr;            ///< Each is stored once.
  const Cubic* values = nullptr;             ///< [key]; null if they are short.
  const ShortCubic* short_values = nullptr;
  const glm::vec2* short_scales = nullptr;  ///< [channel]: value = x + y · short.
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
};

struct Deform {
  Timeline progress;  ///< From one key to the next.
  Index attachment = none;
  std::span<const float> times;
  std::span<const DeformKey> keys;
};

struct Flipbook {
  Index attachment = none;
  std::span<const format::SequenceKey> keys;
};

/// Puts the slots of a folder, or all of them, in their setup order but for the offsets.
struct OrderKey {
  std::span<const Index> folder;
  std::span<const format::OrderOffset> offsets;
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
  std::span<const Index> wrapped;  ///< Rotation rows to bring within half a turn of the setup pose.
  std::span<const Touch> touches;  ///< By part.
  std::span<const Touch> slots;    ///< Those of them that are slots.
  float duration = 0;
  Index index = none;        ///< None for the empty clip.
  bool overlapping = false;  ///< Two of its timelines share a row.
  bool has_cues = false;     ///< Deforms, flipbooks or reorders.

  std::span<const Timeline> timelines;
  std::span<const Deform> deforms;
  std::span<const Flipbook> flipbooks;
  std::span<const Reorder> reorders;
  std::span<const ResetKey> resets;
  std::span<const format::EventKey> events;
};

/// Fading to it fades a track out, and fading from it fades a track in.
inline constexpr Clip empty_clip{};

}  // namespace marrow::rig
