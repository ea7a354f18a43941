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
namespace marrow::HWY_NAMESPACE {

inline constexpr auto radians_per_degree = static_cast<float>(std::numbers::pi / 180);
inline constexpr auto degrees_per_radian = static_cast<float>(180 / std::numbers::pi);

/// The sines of `width` angles evenly round the circle, from `first` sixteenths of a turn.
constexpr PerLane<> sine_table(std::uint32_t first) {
  constexpr std::array<float, 5> quadrant{0, 0.38268343236508977F, 0.70710678118654752F, 0.92387953251128674F, 1};
  PerLane<> table{};
  for (std::uint32_t lane = 0; lane < width; ++lane) {
    const std::uint32_t sixteenths = (first + lane * 16 / width) % 16;
    const float size = quadrant[sixteenths % 8 <= 4 ? sixteenths % 8 : 8 - sixteenths % 8];
    table[lane] = sixteenths <= 8 ? size : -size;
  }
  return table;
}

inline constexpr PerLane<> sines = sine_table(0);
inline constexpr PerLane<> cosines = sine_table(4);

/// c₀ + x·(c₁ + x·(…)), from the first `Count` coefficients.
template <std::size_t Count, std::size_t Size>
HWY_INLINE Float polynomial(Float x, const std::array<float, Size>& coefficients) {
  Float sum = coefficients[Count - 1];
  for (std::size_t i = Count - 1; i-- > 0;) sum = mul_add(sum, x, coefficients[i]);
  return sum;
}

/// Turns a vector by the angle of a unit vector.
HWY_INLINE Vec2 turn(Vec2 v, Vec2 by) { return {mul_sub(v.y, by.y, v.x * by.x), mul_add(v.x, by.y, v.y * by.x)}; }
HWY_INLINE Mat2 turn(const Mat2& m, Vec2 by) { return {turn(m.x, by), turn(m.y, by)}; }

/// (cos, sin). The nearest entry of a table that fits one register is turned by a short series for the rest.
HWY_INLINE Vec2 direction(Float degrees) {
  constexpr float spacing = 360.F / width;
  constexpr float rounder = 0x1.8p23F;  // Adding it leaves the nearest whole number in the low bits.
  const Float entry = mul_add(degrees, 1 / spacing, rounder);
  const Shuffle nearest = shuffle_of(hn::BitCast(Ints{}, hn::And(bits_of(entry), hn::Set(Words{}, width - 1))));

  // The editor's π is 3.1415927. Its excess makes cos 90 negative, which decides how collapsed bones turn.
  constexpr auto excess = static_cast<float>((3.1415927 - std::numbers::pi) / 180);
  const Float rest = mul_add(mul_sub(entry - rounder, spacing, degrees), radians_per_degree, degrees * excess);

  constexpr std::array sine_series{1.F, -1.F / 6, 1.F / 120, -1.F / 5040, 1.F / 362880};
  constexpr std::array cosine_series{1.F, -1.F / 2, 1.F / 24, -1.F / 720, 1.F / 40320};
  const Float squared = square(rest);
  constexpr std::size_t cosine_terms = width == 16 ? 3 : width == 8 ? 4 : 5;
  constexpr std::size_t sine_terms = width == 4 ? 5 : 3;
  const Vec2 fine{polynomial<cosine_terms>(squared, cosine_series),
                  polynomial<sine_terms>(squared, sine_series) * rest};
  return turn(Vec2{look_up(load(cosines.data()), nearest), look_up(load(sines.data()), nearest)}, fine);
}

/// atan2(y, x), from −180 to 180, with IEEE's signed zeros.
HWY_INLINE Float angle_of(Vec2 v) {
  // Abramowitz and Stegun, 4.4.49: atan(t) / t in powers of t², within 2e-8 on 0..1.
  constexpr std::array series{1.F,           -0.3333314528F, 0.1999355085F, -0.1420889944F,
                              0.1065626393F, -0.0752896400F, 0.0429096138F, -0.0161657367F,
                              0.0028662257F};
  const Vec2 size{abs(v.x), abs(v.y)};
  const Float slope = min(size.x, size.y) / max(max(size.x, size.y), std::numeric_limits<float>::min());
  const Float octant = polynomial<series.size()>(square(slope), series) * (slope * degrees_per_radian);
  const Float quadrant = select(size.y > size.x, 90 - octant, octant);
  return hn::CopySignToAbs(select(has_bit(v.x, 31), 180 - quadrant, quadrant).raw, v.y.raw);
}

/// Adds or removes one turn at most, to come within ±180.
HWY_INLINE Float wrap_once(Float degrees) { return degrees - only(degrees > 180, 360) + only(degrees < -180, 360); }

/// Into (−180, 180].
HWY_INLINE Float wrap(Float degrees) { return mul_sub(ceil(degrees / 360 - 0.5F), 360, degrees); }

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
