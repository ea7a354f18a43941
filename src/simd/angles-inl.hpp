// Trigonometry in degrees. Errors are below 4e-7 for sines and cosines, and 4e-5 degrees for angles.
#if defined(MARROW_SIMD_ANGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_SIMD_ANGLES_INL
#undef MARROW_SIMD_ANGLES_INL
#else
#define MARROW_SIMD_ANGLES_INL
#endif

#include <numbers>

#include "simd/affine-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

inline constexpr auto radians_per_degree = static_cast<float>(std::numbers::pi / 180);
inline constexpr auto degrees_per_radian = static_cast<float>(180 / std::numbers::pi);

/// As many angles as a whole vector has lanes. Narrow blocks use the same table, and so get the same bits.
using SineTable = std::array<float, full_width>;

/// The sines of angles evenly round the circle, from `first` sixteenths of a turn.
constexpr SineTable sine_table(std::uint32_t first) {
  constexpr std::array<float, 5> quadrant{0, 0.38268343236508977F, 0.70710678118654752F, 0.92387953251128674F, 1};
  SineTable table{};
  for (std::uint32_t entry = 0; entry < full_width; ++entry) {
    const std::uint32_t sixteenths = (first + entry * 16 / full_width) % 16;
    const float size = quadrant[sixteenths % 8 <= 4 ? sixteenths % 8 : 8 - sixteenths % 8];
    table[entry] = sixteenths <= 8 ? size : -size;
  }
  return table;
}

alignas(sizeof(SineTable)) inline constexpr SineTable sines = sine_table(0);
alignas(sizeof(SineTable)) inline constexpr SineTable cosines = sine_table(4);

/// c₀ + x·(c₁ + x·(…)), from the first `Count` coefficients.
template <std::size_t Count, std::size_t Size>
HWY_INLINE Float polynomial(Float x, const std::array<float, Size>& coefficients) {
  Float sum = coefficients[Count - 1];
  for_each_of<Count - 1>([&](std::size_t i) HWY_ATTR { sum = mul_add(sum, x, coefficients[Count - 2 - i]); });
  return sum;
}

/// Turns a vector by the angle of a unit vector.
HWY_INLINE Vec2 turn(Vec2 v, Vec2 by) { return {mul_sub(v.y, by.y, v.x * by.x), mul_add(v.x, by.y, v.y * by.x)}; }
HWY_INLINE Mat2 turn(const Mat2& m, Vec2 by) { return {turn(m.x, by), turn(m.y, by)}; }

/// (cos, sin). The nearest entry of a table that fits one register is turned by a short series for the rest.
HWY_INLINE Vec2 direction(Float degrees) {
  constexpr float spacing = 360.F / full_width;
  constexpr float rounder = 0x1.8p23F;  // Adding it leaves the nearest whole number in the low bits.
  const Float entry = mul_add(degrees, 1 / spacing, rounder);

  // The editor's π is 3.1415927. Its excess makes cos 90 negative, which decides how collapsed bones turn.
  constexpr auto excess = static_cast<float>((3.1415927 - std::numbers::pi) / 180);
  const Float rest = mul_add(mul_sub(entry - rounder, spacing, degrees), radians_per_degree, degrees * excess);

  constexpr std::array sine_series{1.F, -1.F / 6, 1.F / 120, -1.F / 5040, 1.F / 362880};
  constexpr std::array cosine_series{1.F, -1.F / 2, 1.F / 24, -1.F / 720, 1.F / 40320};
  const Float squared = square(rest);
  constexpr std::size_t cosine_terms = full_width == 16 ? 3 : full_width == 8 ? 4 : 5;
  constexpr std::size_t sine_terms = full_width == 4 ? 5 : 3;
  const Vec2 fine{polynomial<cosine_terms>(squared, cosine_series),
                  polynomial<sine_terms>(squared, sine_series) * rest};
  return turn(Vec2{entry_of(cosines, entry), entry_of(sines, entry)}, fine);
}

/// atan2(y, x), from −180 to 180, with IEEE's signed zeros.
HWY_INLINE Float angle_of(Vec2 v) {
  // Abramowitz and Stegun, 4.4.49: atan(t) / t in powers of t², within 2e-8 on 0..1. The even and the odd powers are
  // summed apart, which halves the wait.
  constexpr std::array even{1.F, 0.1999355085F, 0.1065626393F, 0.0429096138F, 0.0028662257F};
  constexpr std::array odd{-0.3333314528F, -0.1420889944F, -0.0752896400F, -0.0161657367F};
  const Vec2 size{abs(v.x), abs(v.y)};
  const Float slope = min(size.x, size.y) / max(max(size.x, size.y), std::numeric_limits<float>::min());
  // The term added is too small to count, but keeps the powers from being subnormal, which is slow on Intel's cores.
  const Float squared = mul_add(slope, slope, 1e-15F);
  const Float fourth = square(squared);
  const Float series = mul_add(polynomial<odd.size()>(fourth, odd), squared, polynomial<even.size()>(fourth, even));
  const Float octant = series * (slope * degrees_per_radian);
  const Float quadrant = select(size.y > size.x, 90 - octant, octant);
  return copy_sign(select(has_bit(v.x, 31), 180 - quadrant, quadrant), v.y);
}

/// A vector that is too short to have a direction becomes the one that `angle_of` gives to zero.
HWY_INLINE Vec2 nonzero(Vec2 v) { return select(abs(v.x) + abs(v.y) > 1e-9F, v, {copy_sign(1, v.x), 0}); }

/// `direction(angle_of(v))`, with no trigonometry, for a vector that is not zero.
HWY_INLINE Vec2 unit(Vec2 v) { return v * (1 / length(v)); }

/// A vector whose angle is that from one vector to another. It is a unit vector if they are.
HWY_INLINE Vec2 turn_between(Vec2 from, Vec2 to) { return turn(to, {from.x, -from.y}); }

/// Adds or removes one turn at most, to come within ±180.
HWY_INLINE Float wrap_once(Float degrees) {
  return select(abs(degrees) > 180, degrees - copy_sign(360, degrees), degrees);
}

/// The unit vector at `share` of the angle from one vector to another, plus `extra` degrees, the short way round.
/// Going the whole way is usual, and needs no angles. The result has no meaning where `share` is 0.
HWY_INLINE Vec2 turn_toward(Vec2 from, Vec2 to, Float extra, Float share) {
  const Mask whole = share == 1;
  Vec2 by{1, 0};
  if (any(whole)) {
    by = unit(turn_between(nonzero(from), nonzero(to)));
    if (const Mask offset = extra != 0; any(offset)) by = select(offset, turn(by, direction(extra)), by);
  }
  if (all(whole | (share == 0))) return by;
  return select(whole, by, direction(share * wrap_once(angle_of(to) - angle_of(from) + extra)));
}

/// Into (−180, 180].
HWY_INLINE Float wrap(Float degrees) {
  const Mask within = abs(degrees) < 180;
  return all(within) ? degrees : select(within, degrees, mul_sub(ceil(degrees / 360 - 0.5F), 360, degrees));
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
