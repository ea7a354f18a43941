// One float for each lane, with operators, so that a kernel reads like its formula.
#if defined(MARROW_SIMD_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_SIMD_LANES_INL
#undef MARROW_SIMD_LANES_INL
#else
#define MARROW_SIMD_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Words = hn::RebindToUnsigned<Floats>;
using Ints = hn::RebindToSigned<Floats>;

inline constexpr auto width = static_cast<std::uint32_t>(hn::MaxLanes(Floats{}));
inline constexpr std::uint32_t all_lanes = (1U << width) - 1;

struct Float {
  hn::Vec<Floats> raw;

  Float() = default;
  HWY_INLINE Float(hn::Vec<Floats> lanes) : raw(lanes) {}
  HWY_INLINE Float(float value) : raw(hn::Set(Floats{}, value)) {}
};

struct Mask {
  hn::Mask<Floats> raw;

  Mask() = default;
  HWY_INLINE Mask(hn::Mask<Floats> lanes) : raw(lanes) {}
};

/// A vector's lanes in memory, for the few things that are done one lane at a time.
template <class T = float>
struct alignas(width * sizeof(float)) PerLane : std::array<T, width> {};

/// Calls `visit(0)` to `visit(Count - 1)`, unrolled so that small arrays of vectors stay in registers.
template <std::size_t Count, class Visit>
HWY_INLINE void for_each_of(const Visit& visit) {
  HWY_UNROLL(8)
  for (std::uint32_t index = 0; index < Count; ++index) visit(index);
}

HWY_INLINE Float load(const float* aligned) { return hn::Load(Floats{}, aligned); }
HWY_INLINE Float load_unaligned(const float* from) { return hn::LoadU(Floats{}, from); }
HWY_INLINE void store(Float value, float* aligned) { hn::Store(value.raw, Floats{}, aligned); }

/// For reading back at once. Intel's cores cannot forward the upper half of a 512-bit store to a narrow load.
template <class Vector, class T>
HWY_INLINE void spill(Vector vector, PerLane<T>& lanes) {
  if constexpr (const hn::Half<hn::DFromV<Vector>> half; width == 16) {
    hn::Store(hn::LowerHalf(half, vector), half, lanes.data());
    hn::Store(hn::UpperHalf(half, vector), half, lanes.data() + width / 2);
  } else {
    hn::Store(vector, hn::DFromV<Vector>{}, lanes.data());
  }
}

HWY_INLINE PerLane<> per_lane(Float value) {
  PerLane<> lanes;
  spill(value.raw, lanes);
  return lanes;
}

HWY_INLINE hn::Vec<Words> bits_of(Float value) { return hn::BitCast(Words{}, value.raw); }
HWY_INLINE Float from_bits(hn::Vec<Words> bits) { return hn::BitCast(Floats{}, bits); }

HWY_INLINE Float operator+(Float a, Float b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Float operator-(Float a, Float b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Float operator*(Float a, Float b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Float operator/(Float a, Float b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Float operator-(Float a) { return hn::Neg(a.raw); }

/// a·b + c and c − a·b, with one rounding where the instruction set can.
HWY_INLINE Float mul_add(Float a, Float b, Float c) { return hn::MulAdd(a.raw, b.raw, c.raw); }
HWY_INLINE Float mul_sub(Float a, Float b, Float c) { return hn::NegMulAdd(a.raw, b.raw, c.raw); }

HWY_INLINE Mask operator==(Float a, Float b) { return {hn::Eq(a.raw, b.raw)}; }
HWY_INLINE Mask operator!=(Float a, Float b) { return {hn::Ne(a.raw, b.raw)}; }
HWY_INLINE Mask operator<(Float a, Float b) { return {hn::Lt(a.raw, b.raw)}; }
HWY_INLINE Mask operator<=(Float a, Float b) { return {hn::Le(a.raw, b.raw)}; }
HWY_INLINE Mask operator>(Float a, Float b) { return b < a; }
HWY_INLINE Mask operator>=(Float a, Float b) { return b <= a; }

HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator^(Mask a, Mask b) { return {hn::Xor(a.raw, b.raw)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.raw)}; }

HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(Floats{}, mask.raw); }
HWY_INLINE bool all(Mask mask) { return hn::AllTrue(Floats{}, mask.raw); }
HWY_INLINE Mask everywhere(bool holds) { return {hn::FirstN(Floats{}, holds ? width : 0)}; }

/// Bit n stands for lane n.
template <class Tag>
HWY_INLINE hn::Mask<Tag> mask_of(std::uint32_t lanes) {
  const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(lanes), static_cast<std::uint8_t>(lanes >> 8U)};
  return hn::LoadMaskBits(Tag{}, bytes.data());
}

HWY_INLINE Mask mask_of(std::uint32_t lanes) { return mask_of<Floats>(lanes); }

HWY_INLINE std::uint32_t lanes_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Floats{}, mask.raw, bytes.data());
  return bytes[0] | std::uint32_t{bytes[1]} << 8U;
}

HWY_INLINE Mask has_bit(Float bits, std::uint32_t bit) {
  return {hn::RebindMask(Floats{}, hn::TestBit(bits_of(bits), hn::Set(Words{}, 1U << bit)))};
}

HWY_INLINE Float select(Mask mask, Float yes, Float no) { return hn::IfThenElse(mask.raw, yes.raw, no.raw); }
HWY_INLINE Float only(Mask mask, Float value) { return hn::IfThenElseZero(mask.raw, value.raw); }

/// Adds 1 where the mask holds.
HWY_INLINE hn::Vec<Ints> count_where(Mask mask, hn::Vec<Ints> counts) {
  const auto lanes = hn::RebindMask(Ints{}, mask.raw);
  if constexpr (width == 16) return hn::IfThenElse(lanes, hn::Add(counts, hn::Set(Ints{}, 1)), counts);
  return hn::Sub(counts, hn::VecFromMask(Ints{}, lanes));
}

HWY_INLINE Float abs(Float a) { return hn::Abs(a.raw); }
HWY_INLINE Float sqrt(Float a) { return hn::Sqrt(a.raw); }
HWY_INLINE Float floor(Float a) { return hn::Floor(a.raw); }
HWY_INLINE Float ceil(Float a) { return hn::Ceil(a.raw); }
HWY_INLINE Float min(Float a, Float b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Float max(Float a, Float b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Float clamp(Float a, Float low, Float high) { return min(max(a, low), high); }
HWY_INLINE Float lerp(Float from, Float to, Float fraction) { return mul_add(to - from, fraction, from); }
HWY_INLINE Float square(Float a) { return a * a; }

/// −1 where the mask holds, and 1 elsewhere.
HWY_INLINE Float minus_if(Mask mask) { return select(mask, -1, 1); }

/// a / b, but 0 where b is too near 0 for the result to be of use.
HWY_INLINE Float ratio(Float a, Float b) { return only(abs(b) > 1e-18F, a / b); }

/// Lane n of the result is lane `order[n]` of the table.
using Shuffle = decltype(hn::IndicesFromVec(Floats{}, hn::Zero(Ints{})));
HWY_INLINE Shuffle shuffle_of(hn::Vec<Ints> order) { return hn::IndicesFromVec(Floats{}, order); }
HWY_INLINE Float look_up(Float table, const Shuffle& order) { return hn::TableLookupLanes(table.raw, order); }

/// Each lane reads its own row of a table of vectors.
HWY_INLINE Float gather(const float* rows, Float row) {
  const Float index = mul_add(row, width, hn::Iota(Floats{}, 0));
  return hn::GatherIndex(Floats{}, rows, hn::ConvertTo(Ints{}, index.raw));
}

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
