// The operations of `lanes-inl.hpp` for vectors of four or more lanes.
#if defined(MARROW_SIMD_VECTOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_SIMD_VECTOR_INL
#undef MARROW_SIMD_VECTOR_INL
#else
#define MARROW_SIMD_VECTOR_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, MARROW_LANES>;
using Words = hn::RebindToUnsigned<Floats>;
using Ints = hn::RebindToSigned<Floats>;

inline constexpr auto width = static_cast<std::uint32_t>(hn::MaxLanes(Floats{}));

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

HWY_INLINE Float load(const float* aligned) { return hn::Load(Floats{}, aligned); }
HWY_INLINE Float load_unaligned(const float* from) { return hn::LoadU(Floats{}, from); }
HWY_INLINE void store(Float value, float* aligned) { hn::Store(value.raw, Floats{}, aligned); }
HWY_INLINE float first_lane(Float value) { return hn::GetLane(value.raw); }

/// For reading back at once. Intel's cores cannot forward the upper half of a 512-bit store to a narrow load.
template <class Vector, class T>
HWY_INLINE void spill(Vector vector, T* aligned) {
  if constexpr (const hn::Half<hn::DFromV<Vector>> half; width == 16) {
    hn::Store(hn::LowerHalf(half, vector), half, aligned);
    hn::Store(hn::UpperHalf(half, vector), half, aligned + width / 2);
  } else {
    hn::Store(vector, hn::DFromV<Vector>{}, aligned);
  }
}

HWY_INLINE hn::Vec<Words> bits_of(Float value) { return hn::BitCast(Words{}, value.raw); }
HWY_INLINE Float from_bits(hn::Vec<Words> bits) { return hn::BitCast(Floats{}, bits); }
HWY_INLINE Float load_bits(const std::uint32_t* aligned) { return from_bits(hn::Load(Words{}, aligned)); }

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

HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator^(Mask a, Mask b) { return {hn::Xor(a.raw, b.raw)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.raw)}; }

HWY_INLINE bool any(Mask mask) {
#if HWY_ARCH_WASM  // Here and below, Highway 1.0.3 would go lane by lane.
  return wasm_v128_any_true(mask.raw.raw);
#else
  return !hn::AllFalse(Floats{}, mask.raw);
#endif
}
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
#if HWY_ARCH_WASM
  return wasm_i32x4_bitmask(mask.raw.raw);
#else
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Floats{}, mask.raw, bytes.data());
  return bytes[0] | std::uint32_t{bytes[1]} << 8U;
#endif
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

HWY_INLINE hn::Vec<Words> bit_counts(hn::Vec<Words> words) {
#if HWY_ARCH_WASM
  return {wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_popcnt(words.raw)))};
#else
  return hn::PopulationCount(words);
#endif
}

HWY_INLINE Float abs(Float a) { return hn::Abs(a.raw); }
HWY_INLINE Float copy_sign(Float size, Float sign) { return hn::CopySign(size.raw, sign.raw); }
HWY_INLINE Float sqrt(Float a) { return hn::Sqrt(a.raw); }
HWY_INLINE Float floor(Float a) { return hn::Floor(a.raw); }
HWY_INLINE Float ceil(Float a) { return hn::Ceil(a.raw); }
HWY_INLINE Float round(Float a) { return hn::Round(a.raw); }
#if HWY_ARCH_WASM  // Its own minimum and maximum take several instructions on x86, to pass NaNs on.
HWY_INLINE Float min(Float a, Float b) { return select(a < b, a, b); }
HWY_INLINE Float max(Float a, Float b) { return select(b < a, a, b); }
#else
HWY_INLINE Float min(Float a, Float b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Float max(Float a, Float b) { return hn::Max(a.raw, b.raw); }
#endif

/// Lane n of the result is lane `order[n]` of the table.
using Shuffle = decltype(hn::IndicesFromVec(Floats{}, hn::Zero(Ints{})));
HWY_INLINE Shuffle shuffle_of(hn::Vec<Ints> order) {
#if HWY_ARCH_WASM
  return {hn::Add(hn::Mul(order, hn::Set(Ints{}, 0x04040404)), hn::Set(Ints{}, 0x03020100)).raw};  // Of bytes.
#else
  return hn::IndicesFromVec(Floats{}, order);
#endif
}
HWY_INLINE Float look_up(Float table, const Shuffle& order) {
#if HWY_ARCH_WASM
  return hn::Vec<Floats>{wasm_i8x16_swizzle(table.raw.raw, order.raw)};
#else
  return hn::TableLookupLanes(table.raw, order);
#endif
}

/// `entry_of`, through vectors of twice the width for as long as the table has more entries than these have lanes.
template <std::size_t Entries, class Tag>
HWY_INLINE hn::Vec<Tag> widened_entry_of(Tag tag, const float* table, hn::Vec<hn::RebindToSigned<Tag>> entries) {
  if constexpr (hn::MaxLanes(Tag{}) == Entries) {
    return hn::TableLookupLanes(hn::Load(tag, table), hn::IndicesFromVec(tag, entries));
  } else {
    const hn::CappedTag<float, 2 * hn::MaxLanes(Tag{})> twice;
    const auto padded = hn::ZeroExtendVector(hn::RebindToSigned<decltype(twice)>{}, entries);
    return hn::LowerHalf(tag, widened_entry_of<Entries>(twice, table, padded));
  }
}

/// The entry that each lane's lowest bits choose, from an aligned table that fills one register.
template <std::size_t Entries>
HWY_INLINE Float entry_of(const std::array<float, Entries>& table, Float bits) {
  const auto entries = hn::BitCast(Ints{}, hn::And(bits_of(bits), hn::Set(Words{}, Entries - 1)));
  if constexpr (Entries == width) {
    return look_up(load(table.data()), shuffle_of(entries));
  } else {
    return widened_entry_of<Entries>(Floats{}, table.data(), entries);
  }
}

/// From two vectors to their lanes in turn, within each group of four lanes: the lower two, or the upper two.
HWY_INLINE Float interleave_lower(Float a, Float b) { return hn::InterleaveLower(Floats{}, a.raw, b.raw); }
HWY_INLINE Float interleave_upper(Float a, Float b) { return hn::InterleaveUpper(Floats{}, a.raw, b.raw); }

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
