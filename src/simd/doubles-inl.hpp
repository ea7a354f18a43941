// One double for each lane of a vector of floats, for clocks.
#if defined(MARROW_SIMD_DOUBLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_SIMD_DOUBLES_INL
#undef MARROW_SIMD_DOUBLES_INL
#else
#define MARROW_SIMD_DOUBLES_INL
#endif

#include <algorithm>

#include "simd/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

#if HWY_HAVE_FLOAT64
using Doubles = hn::Repartition<double, Floats>;

struct Double {
  hn::Vec<Doubles> low;
  hn::Vec<Doubles> high;
};

HWY_INLINE Double double_of(double value) { return {hn::Set(Doubles{}, value), hn::Set(Doubles{}, value)}; }
HWY_INLINE Double load(const double* aligned) {
  return {hn::Load(Doubles{}, aligned), hn::Load(Doubles{}, aligned + width / 2)};
}

HWY_INLINE void store(Double value, double* aligned) {
  hn::Store(value.low, Doubles{}, aligned);
  hn::Store(value.high, Doubles{}, aligned + width / 2);
}

HWY_INLINE Double operator+(Double a, Double b) { return {hn::Add(a.low, b.low), hn::Add(a.high, b.high)}; }
HWY_INLINE Double operator-(Double a, Double b) { return {hn::Sub(a.low, b.low), hn::Sub(a.high, b.high)}; }

HWY_INLINE Float to_float(Double value) {
  const hn::Half<Floats> half;
  return hn::Combine(Floats{}, hn::DemoteTo(half, value.high), hn::DemoteTo(half, value.low));
}

// Masks of doubles have another shape than those of floats, so these two use sets of lanes.
HWY_INLINE std::uint32_t lanes_at_least(Double a, Double b) {
  std::array<std::uint8_t, 8> low{};
  std::array<std::uint8_t, 8> high{};
  hn::StoreMaskBits(Doubles{}, hn::Ge(a.low, b.low), low.data());
  hn::StoreMaskBits(Doubles{}, hn::Ge(a.high, b.high), high.data());
  return low[0] | std::uint32_t{high[0]} << width / 2;
}

HWY_INLINE Double select(std::uint32_t lanes, Double yes, Double no) {
  return {hn::IfThenElse(mask_of<Doubles>(lanes), yes.low, no.low),
          hn::IfThenElse(mask_of<Doubles>(lanes >> width / 2), yes.high, no.high)};
}

#else  // As for WebAssembly in Highway 1.0.3.
struct Double : std::array<double, width> {};

template <class Function>
HWY_INLINE Double double_by_lane(Function function) {
  Double result;
  for (std::uint32_t lane = 0; lane < width; ++lane) result[lane] = function(lane);
  return result;
}

HWY_INLINE Double double_of(double value) {
  return double_by_lane([=](std::uint32_t) { return value; });
}
HWY_INLINE Double load(const double* aligned) {
  return double_by_lane([=](std::uint32_t lane) { return aligned[lane]; });
}
HWY_INLINE void store(Double value, double* aligned) { std::ranges::copy(value, aligned); }

HWY_INLINE Double operator+(Double a, Double b) {
  return double_by_lane([&](std::uint32_t lane) { return a[lane] + b[lane]; });
}
HWY_INLINE Double operator-(Double a, Double b) {
  return double_by_lane([&](std::uint32_t lane) { return a[lane] - b[lane]; });
}

HWY_INLINE Float to_float(Double value) {
  std::array<float, width> floats;
  for (std::uint32_t lane = 0; lane < width; ++lane) floats[lane] = static_cast<float>(value[lane]);
  return load_unaligned(floats.data());
}

HWY_INLINE std::uint32_t lanes_at_least(Double a, Double b) {
  std::uint32_t lanes = 0;
  for (std::uint32_t lane = 0; lane < width; ++lane) lanes |= a[lane] >= b[lane] ? 1U << lane : 0;
  return lanes;
}

HWY_INLINE Double select(std::uint32_t lanes, Double yes, Double no) {
  return double_by_lane([&](std::uint32_t lane) { return (lanes >> lane & 1U) != 0 ? yes[lane] : no[lane]; });
}
#endif

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
