// Animations, laid out for sampling.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <limits>
#include <span>

#include "rig/channels.hpp"
#include "rig/keys.hpp"

namespace marrow::rig {

/// A key's time and value are cubics in u, from 0 to 1, be it linear, stepped or Bézier. These are the coefficients
/// of u⁰ to u². That of u³ follows from where the next key starts.
struct Key {
  /// A stepped key has this for a `time_slope`. No comparison with it holds, so u stays 0.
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
  const glm::vec2* scales = nullptr;  ///< [curve]: value = x + y · short.
};

/// Where a clip's values are sampled to: straight to the channels of a local pose, or to *samples* for the mixer to
/// blend. A clip has one sample for each channel of each timeline, in order.
enum class Destination : std::uint8_t { channels, samples };

/// Where one value goes, for each `Destination`.
struct Place {
  [[nodiscard]] Index in(Destination destination) const {
    return destination == Destination::channels ? channel : sample;
  }

  Index channel = 0;
  Index sample = 0;
};

/// Some of a clip's curves. A curve is the keys of one channel whose value changes. The curves share one sorted list
/// of key times, so one search in it finds the key in force on each of them.
struct CurveSet {
  static constexpr Index max_curves = 128;
  static constexpr Index max_keys = 65'535;
  /// How many of `key_times` one word of `key_index` covers.
  static constexpr Index span_times = 16;

  std::span<const Index> channels;   ///< [curve]. Copies of the last pad it to whole vectors.
  const Index* samples = nullptr;    ///< The same, for `Destination::samples`.
  std::span<const float> key_times;  ///< Where any key begins, rising. Infinities pad it to whole vectors.
  /// [span of key times][curve]. The high half is the key in force as the span begins. The low half has a bit for
  /// each time in the span at which the curve's next key begins.
  const std::uint32_t* key_index = nullptr;
  Index count = 0;  ///< Of curves.
  Index key_count = 0;
  const Key* keys = nullptr;  ///< Curve after curve, and one more. Null if they are in `short_keys`.
  ShortKeys short_keys;

  [[nodiscard]] const Index* places(Destination destination) const {
    return destination == Destination::channels ? channels.data() : samples;
  }
  /// For a curve, or the one after the last.
  [[nodiscard]] Index first_key(Index curve) const { return curve < count ? key_index[curve] >> 16U : key_count; }
};

/// A channel that has one value throughout a clip.
struct Constant {
  Place place;
  float value = 0;
};

/// How a timeline's values mix with what lies below. Keys hold whole values, not differences from the setup pose.
enum class Mixing : std::uint8_t { rotation, offset, factor, addable, absolute, color, discrete, attachment };

/// Whether an additive clip adds such a timeline. It replaces with the others.
constexpr bool is_addable(Mixing mixing) { return mixing <= Mixing::addable; }
/// Whether its values are choices, which cannot be blended.
constexpr bool is_discrete(Mixing mixing) { return mixing >= Mixing::discrete; }

/// Neighbouring channels of one target that the editor keys together, and that therefore mix together.
struct Timeline {
  static constexpr Index most_samples = (1U << 24U) - 1;

  [[nodiscard]] Mixing mixing() const { return static_cast<Mixing>(mixing_number); }

  Index channel : 24 = 0;  ///< The first.
  Index mask : 8 = 0;      ///< All its channels, as bits within their target.
  Index sample : 24 = 0;   ///< The first. See `Destination`.
  Index count : 4 = 1;     ///< Of channels.
  Index mixing_number : 4 = 0;
  float first_time = 0;
};

/// Offsets to a range of the floats of `Mesh::points`.
struct DeformKey {
  const float* offsets = nullptr;
  Index first = 0;
  Index count = 0;
  Index attachment = none;
  float reach = 0;  ///< The largest offset along either axis, before weights. It is for culling.
};

struct DeformTimeline {
  Timeline progress;  ///< From 0 at one key to 1 at the next.
  Index attachment = none;
  std::span<const float> times;
  std::span<const DeformKey> keys;
};

struct SequenceTimeline {
  Index attachment = none;
  std::span<const SequenceKey> keys;
};

/// Puts the slots of a folder, or all slots if it is empty, in their setup order but for the offsets.
struct DrawOrderKey {
  std::span<const Index> folder;
  std::span<const OrderOffset> offsets;
  float time = 0;
};

struct DrawOrderTimeline {
  DrawOrderKey setup;  ///< In force before the first key.
  std::span<const DrawOrderKey> keys;
};

/// Brings physics to rest.
struct ResetKey {
  float time = 0;
  Index constraint = none;  ///< None resets all.
};

/// The members that playing a clip alone needs come first.
struct Clip {
  std::span<const CurveSet> curve_sets;
  std::span<const Constant> constants;
  std::span<const Constant> non_setup_constants;  ///< Those of them that differ from the setup pose.
  std::span<const Place> wrapped;                 ///< Rotations to bring within half a turn of the setup pose.
  std::span<const ChannelMask> keyed;             ///< Every channel that it keys, sorted by target, as is the next.
  std::span<const ChannelMask> changed;           ///< Those of its curves and `non_setup_constants`.
  std::span<const ChannelMask> slots;             ///< The channels of slots that change while it plays.
  float duration = 0;
  float latest_start = 0;              ///< The greatest `Timeline::first_time`.
  Index rotations = 0;                 ///< How many of its timelines rotate a bone.
  Index index = none;                  ///< None for `empty_clip`.
  bool overlapping = false;            ///< Two of its timelines share a channel or a sequence.
  bool keys_attachment_state = false;  ///< It has deform, sequence or draw order timelines.
  bool slots_vary = false;  ///< What slots show may change at any time: it has colour curves, deforms or sequences.
  std::span<const float> slot_change_times;  ///< Of its attachment and draw order keys, sorted.

  std::span<const Timeline> timelines;
  std::span<const DeformTimeline> deforms;
  std::span<const SequenceTimeline> sequences;
  std::span<const DrawOrderTimeline> draw_orders;
  std::span<const ResetKey> resets;
  std::span<const EventKey> events;
};

/// Fading to it fades a track out, and fading from it fades a track in.
inline constexpr Clip empty_clip{};

}  // namespace marrow::rig
