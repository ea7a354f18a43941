// The operations of `lanes-inl.hpp` for one lane, as plain numbers, so that the compiler turns a kernel's masks into
// branches. Each gives the same bits as its namesake in `vector-inl.hpp`, where they are described.
#if defined(MARROW_SIMD_ONE_LANE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_SIMD_ONE_LANE_INL
#undef MARROW_SIMD_ONE_LANE_INL
#else
#define MARROW_SIMD_ONE_LANE_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr std::uint32_t width = 1;

struct Float {
  float raw;

  Float() = default;
  HWY_INLINE Float(float value) : raw(value) {}
};

struct Mask {
  bool raw;
};

HWY_INLINE Float load(const float* from) { return *from; }
HWY_INLINE void store(Float value, float* to) { *to = value.raw; }
HWY_INLINE float first_lane(Float value) { return value.raw; }
HWY_INLINE void spill(float value, float* to) { *to = value; }
HWY_INLINE Float load_bits(const std::uint32_t* from) { return std::bit_cast<float>(*from); }

HWY_INLINE Float operator+(Float a, Float b) { return a.raw + b.raw; }
HWY_INLINE Float operator-(Float a, Float b) { return a.raw - b.raw; }
HWY_INLINE Float operator*(Float a, Float b) { return a.raw * b.raw; }
HWY_INLINE Float operator/(Float a, Float b) { return a.raw / b.raw; }
HWY_INLINE Float operator-(Float a) { return -a.raw; }

HWY_INLINE Float mul_add(Float a, Float b, Float c) {
  return HWY_NATIVE_FMA ? std::fma(a.raw, b.raw, c.raw) : a.raw * b.raw + c.raw;
}
HWY_INLINE Float mul_sub(Float a, Float b, Float c) {
  return HWY_NATIVE_FMA ? std::fma(-a.raw, b.raw, c.raw) : c.raw - a.raw * b.raw;
}

HWY_INLINE Mask operator==(Float a, Float b) { return {a.raw == b.raw}; }
HWY_INLINE Mask operator!=(Float a, Float b) { return {a.raw != b.raw}; }
HWY_INLINE Mask operator<(Float a, Float b) { return {a.raw < b.raw}; }
HWY_INLINE Mask operator<=(Float a, Float b) { return {a.raw <= b.raw}; }

HWY_INLINE Mask operator&(Mask a, Mask b) { return {a.raw && b.raw}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {a.raw || b.raw}; }
HWY_INLINE Mask operator^(Mask a, Mask b) { return {a.raw != b.raw}; }
HWY_INLINE Mask operator!(Mask a) { return {!a.raw}; }

HWY_INLINE bool any(Mask mask) { return mask.raw; }
HWY_INLINE bool all(Mask mask) { return mask.raw; }
HWY_INLINE Mask everywhere(bool holds) { return {holds}; }
HWY_INLINE Mask mask_of(std::uint32_t lanes) { return {(lanes & 1U) != 0}; }
HWY_INLINE std::uint32_t lanes_of(Mask mask) { return mask.raw ? 1 : 0; }
HWY_INLINE Mask has_bit(Float bits, std::uint32_t bit) {
  return mask_of(std::bit_cast<std::uint32_t>(bits.raw) >> bit);
}

HWY_INLINE Float select(Mask mask, Float yes, Float no) { return mask.raw ? yes.raw : no.raw; }
HWY_INLINE Float only(Mask mask, Float value) { return mask.raw ? value.raw : 0; }

HWY_INLINE Float abs(Float a) { return std::abs(a.raw); }
HWY_INLINE Float copy_sign(Float size, Float sign) { return std::copysign(size.raw, sign.raw); }
HWY_INLINE Float sqrt(Float a) { return std::sqrt(a.raw); }

// Instruction sets differ in what these make of NaNs and signed zeros, so they are left to Highway.
HWY_INLINE auto vector_of(Float a) { return hn::Set(hn::CappedTag<float, 1>{}, a.raw); }
HWY_INLINE Float floor(Float a) { return hn::GetLane(hn::Floor(vector_of(a))); }
HWY_INLINE Float ceil(Float a) { return hn::GetLane(hn::Ceil(vector_of(a))); }
HWY_INLINE Float round(Float a) { return hn::GetLane(hn::Round(vector_of(a))); }
#if HWY_ARCH_WASM || (HWY_ARCH_X86 && HWY_TARGET != HWY_EMU128)  // Where vectors do just the same.
HWY_INLINE Float min(Float a, Float b) { return a.raw < b.raw ? a.raw : b.raw; }
HWY_INLINE Float max(Float a, Float b) { return a.raw > b.raw ? a.raw : b.raw; }
#else
HWY_INLINE Float min(Float a, Float b) { return hn::GetLane(hn::Min(vector_of(a), vector_of(b))); }
HWY_INLINE Float max(Float a, Float b) { return hn::GetLane(hn::Max(vector_of(a), vector_of(b))); }
#endif

template <std::size_t Entries>
HWY_INLINE Float entry_of(const std::array<float, Entries>& table, Float bits) {
  return table[std::bit_cast<std::uint32_t>(bits.raw) % Entries];
}

HWY_INLINE Float interleave_lower(Float a, Float /*b*/) { return a; }
HWY_INLINE Float interleave_upper(Float /*a*/, Float b) { return b; }

using Double = double;

HWY_INLINE Double double_of(double value) { return value; }
HWY_INLINE Double load(const double* from) { return *from; }
HWY_INLINE void store(Double value, double* to) { *to = value; }
HWY_INLINE Float to_float(Double value) { return static_cast<float>(value); }
HWY_INLINE std::uint32_t lanes_at_least(Double a, Double b) { return a >= b ? 1 : 0; }
HWY_INLINE Double select(std::uint32_t lanes, Double yes, Double no) { return lanes != 0 ? yes : no; }

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
