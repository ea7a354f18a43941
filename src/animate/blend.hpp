// What one timeline does to one character's rows.
#pragma once

#include <algorithm>
#include <cmath>

#include "animate/cues.hpp"
#include "rig/local_pose.hpp"

namespace marrow::animate {

using rig::Mixing;

constexpr bool is_addable(Mixing mixing) { return mixing <= Mixing::addable; }
constexpr bool is_discrete(Mixing mixing) { return mixing >= Mixing::discrete; }

inline float mix(float from, float to, float weight) { return weight == 1 ? to : from + (to - from) * weight; }

/// Magnitudes blend and one side gives the sign, so a flip never passes through zero.
inline float mix_scale(float from, float to, Stroke stroke) {
  const auto signed_like = [](float size, float sign) { return sign == 0 ? 0 : std::copysign(size, sign); };
  if (stroke.weight == 1) return to;
  return stroke.out ? mix(from, signed_like(to, from), stroke.weight) : mix(signed_like(from, to), to, stroke.weight);
}

/// Takes the short way round at first, and then keeps to that way however the two angles move.
inline float mix_angle(float from, float to, float weight, float& sweep) {
  const auto wrap = [](float angle) {
    return std::abs(angle) < 180 ? angle : angle - 360 * std::ceil(angle / 360 - 0.5F);
  };
  const auto nearest = [&sweep](float unit) {
    return std::abs(sweep) <= unit / 2 ? 0 : unit * std::nearbyint(sweep / unit);
  };
  if (std::abs(sweep) <= 90 && std::abs(to - from) < 180) return from + (sweep = to - from) * weight;
  const float centre = nearest(std::abs(wrap(to - from)) < 0.001F ? 360 : 180);
  sweep = centre + wrap(to - from - centre);
  return from + sweep * weight;
}

/// For a key that adds, or else for a scale.
inline float blend_key(Mixing mixing, float below, float key, float setup, Stroke stroke) {
  return stroke.adds ? below + (mixing == Mixing::addable ? key : key - setup) * stroke.weight
                     : mix_scale(below, key, stroke);
}

/// `sampled` is indexed by source row. `sweep` is null unless this is a rotation that minds the way round.
[[gnu::always_inline]] inline void blend(const rig::Timeline& timeline, const float* sampled, float time, Stroke stroke,
                                         float* sweep, const rig::LocalPose& pose, Index lane) {
  const bool keyless = time < timeline.first_time || (stroke.out && is_discrete(timeline.mixing));
  if (keyless && stroke.over) return;
  const float* const setup = pose.setup + timeline.row;
  const float* const keys = keyless ? setup : sampled + timeline.source;
  const auto apply = [&](auto formula) {
    for (Index channel = 0; channel < timeline.channels; ++channel) {
      float& value = pose.at(timeline.row + channel, lane);
      value = formula(value, keys[channel], setup[channel]);
    }
  };
  const auto toward = [stroke](float below, float key, float /*setup*/) { return mix(below, key, stroke.weight); };

  if (timeline.mixing == Mixing::color) {
    apply([stroke](float below, float key, float /*setup*/) {
      return std::clamp(mix(below, key, stroke.weight), 0.F, 1.F);
    });
  } else if (is_discrete(timeline.mixing) || (stroke.weight == 1 && !stroke.adds)) {
    apply([](float /*below*/, float key, float /*setup*/) { return key; });
  } else if (sweep != nullptr) {
    float& angle = pose.at(timeline.row, lane);
    if (!keyless || angle != *setup) angle = mix_angle(angle, *keys, stroke.weight, *sweep);
  } else if (keyless || (!stroke.adds && timeline.mixing != Mixing::factor)) {
    apply(toward);
  } else {
    apply([&](float below, float key, float base) { return blend_key(timeline.mixing, below, key, base, stroke); });
  }
}

}  // namespace marrow::animate
