// One float for each lane, with operators, so that a kernel reads like its formula.
#if defined(MARROW_SIMD_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_SIMD_LANES_INL
#undef MARROW_SIMD_LANES_INL
#else
#define MARROW_SIMD_LANES_INL
#endif

#include <cstring>
#include <limits>

#if MARROW_LANES == 1
#include "simd/one-lane-inl.hpp"
#else
#include "simd/doubles-inl.hpp"
#include "simd/vector-inl.hpp"
#endif

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

inline constexpr std::uint32_t all_lanes = (1U << width) - 1;
/// The lanes in a whole vector of this instruction set. Kernels for narrow blocks use fewer.
inline constexpr auto full_width = static_cast<std::uint32_t>(hn::MaxLanes(hn::ScalableTag<float>{}));

/// See `simd::is_narrow`.
inline constexpr bool narrow = width < full_width;

/// A vector's lanes in memory, for the few things that are done one lane at a time.
template <class T = float>
struct alignas(width * sizeof(float)) PerLane : std::array<T, width> {};

HWY_INLINE PerLane<> per_lane(Float value) {
  PerLane<> lanes;
  spill(value.raw, lanes.data());
  return lanes;
}

/// Calls `visit(0)` to `visit(Count - 1)`, unrolled so that small arrays of vectors stay in registers.
template <std::size_t Count, class Visit>
HWY_INLINE void for_each_of(const Visit& visit) {
  HWY_UNROLL(8)
  for (std::uint32_t index = 0; index < Count; ++index) visit(index);
}

/// Two floats, over and over.
template <class Tag>
HWY_INLINE hn::Vec<Tag> repeat_pair(Tag tag, const float* pair) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, pair, sizeof(bits));
  return hn::BitCast(tag, hn::Set(hn::Repartition<std::uint64_t, Tag>{}, bits));
}

HWY_INLINE Mask operator>(Float a, Float b) { return b < a; }
HWY_INLINE Mask operator>=(Float a, Float b) { return b <= a; }

HWY_INLINE Float clamp(Float a, Float low, Float high) { return min(max(a, low), high); }
HWY_INLINE Float lerp(Float from, Float to, Float fraction) { return mul_add(to - from, fraction, from); }
HWY_INLINE Float square(Float a) { return a * a; }

/// −1 where the mask holds, and 1 elsewhere.
HWY_INLINE Float minus_if(Mask mask) { return select(mask, -1, 1); }

/// a / b, but 0 where b is too near 0 for the result to be of use.
HWY_INLINE Float ratio(Float a, Float b) { return only(abs(b) > 1e-18F, a / b); }

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
