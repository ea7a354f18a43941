// Evaluates keys at a time, one key in each lane.
#if defined(MARROW_ANIMATE_KEY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_ANIMATE_KEY_INL
#undef MARROW_ANIMATE_KEY_INL
#else
#define MARROW_ANIMATE_KEY_INL
#endif

#include "rig/clip.hpp"
#include "simd/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

using rig::CurveSet;

/// c₁·u + c₂·u² + c₃·u³
struct CubicTerms {
  Float c1;
  Float c2;
  Float c3;

  HWY_INLINE Float operator()(Float u) const { return mul_add(mul_add(c3, u, c2), u, c1) * u; }
};

struct Cubic {
  Float start;
  CubicTerms terms;
};

/// A key's time and value are both cubics in a parameter u, which runs from 0 at the key to 1 at the next.
struct Keys {
  Cubic time;
  Cubic value;
};

inline constexpr std::uint32_t key_floats = 6;
static_assert(sizeof(rig::Key) == key_floats * sizeof(float));

/// `key(lane)` points at a `rig::Key`, which the next follows.
template <class KeyOf>
HWY_INLINE Keys load_keys(const KeyOf& key) {
  const auto [start, value, time_c1, time_c2] = load_transposed(key);
  const auto [c1, c2, end, end_value] = load_transposed([&key](Index lane) { return key(lane) + 4; });
  return {{start, {time_c1, time_c2, end - start - time_c1 - time_c2}}, {value, {c1, c2, end_value - value - c1 - c2}}};
}

/// Widens 16-bit keys. `keys` has the index of each lane's key, and `curve_in` that of its curve.
HWY_NOINLINE inline void load_short_keys(const CurveSet& curves, const PerLane<Index>& keys,
                                         const PerLane<Index>& curve_in, Keys& out) {
  const auto [times, values, scales] = curves.short_keys;
  std::array<std::array<float, key_floats + 2>, width> widened;
  for (std::size_t lane = 0; lane < width; ++lane) {
    const std::size_t key = keys[lane];
    const glm::vec2 scale = scales[curve_in[lane]];
    const auto widen = [scale](float value) { return value * scale.y; };
    widened[lane] = {
        times[key][0],         scale.x + widen(values[key][0]), times[key][1],     times[key][2],
        widen(values[key][1]), widen(values[key][2]),           times[key + 1][0], scale.x + widen(values[key + 1][0])};
  }
  out = load_keys([&widened](Index lane) { return widened[lane].data(); });
}

/// As in the editor, a key is ten straight segments between points of its cubics. This finds the one that holds a time,
/// in four tries.
struct Search {
  HWY_INLINE void begin(const Cubic& time, Float now) {
    elapsed = now - time.start;
    segment = only(time.terms(0.5F) < elapsed, 0.5F);
  }

  HWY_INLINE void try_stride(const Cubic& time, float stride) {
    const Float further = segment + stride;
    segment = select(time.terms(further) < elapsed, further, segment);
  }

  /// How far along its segment the time is.
  [[nodiscard]] HWY_INLINE Float fraction(const Cubic& time) const {
    return ratio(elapsed - time.terms(segment), time.terms(segment + 0.1F) - time.terms(segment));
  }

  [[nodiscard]] HWY_INLINE Float value(const Cubic& value, Float fraction) const {
    return value.start + lerp(value.terms(segment), value.terms(segment + 0.1F), fraction);
  }

  static constexpr std::array strides{0.2F, 0.1F, 0.1F};  ///< Steps in u, to try after the 0.5 of `begin`.

  Float elapsed;  ///< Since the key began.
  Float segment;  ///< The u at which the segment begins, 0..0.9.
};

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
