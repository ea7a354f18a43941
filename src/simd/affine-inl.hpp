// Points and matrices, one for each lane.
#if defined(MARROW_SIMD_AFFINE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_SIMD_AFFINE_INL
#undef MARROW_SIMD_AFFINE_INL
#else
#define MARROW_SIMD_AFFINE_INL
#endif

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

struct Vec2 {
  Float x;
  Float y;
};

/// The columns: where it sends the x axis and the y axis.
struct Mat2 {
  Vec2 x;
  Vec2 y;
};

struct Affine {
  Mat2 axes;
  Vec2 origin;
};

HWY_INLINE Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
HWY_INLINE Vec2 operator*(Vec2 a, Float b) { return {a.x * b, a.y * b}; }
HWY_INLINE Vec2 mul_add(Vec2 a, Float b, Vec2 c) { return {mul_add(a.x, b, c.x), mul_add(a.y, b, c.y)}; }
HWY_INLINE Vec2 mul_add(Vec2 a, Vec2 b, Vec2 c) { return {mul_add(a.x, b.x, c.x), mul_add(a.y, b.y, c.y)}; }
HWY_INLINE Vec2 lerp(Vec2 from, Vec2 to, Vec2 fraction) {
  return {lerp(from.x, to.x, fraction.x), lerp(from.y, to.y, fraction.y)};
}

HWY_INLINE Float dot(Vec2 a, Vec2 b) { return mul_add(a.x, b.x, a.y * b.y); }
/// Not fused, so that parallel vectors give exactly 0.
HWY_INLINE Float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE Float length(Vec2 a) { return sqrt(dot(a, a)); }
/// A quarter turn from x toward y.
HWY_INLINE Vec2 perp(Vec2 a) { return {-a.y, a.x}; }

HWY_INLINE Vec2 operator*(const Mat2& m, Vec2 v) { return mul_add(m.x, v.x, m.y * v.y); }
HWY_INLINE Mat2 operator*(const Mat2& a, const Mat2& b) { return {a * b.x, a * b.y}; }
HWY_INLINE Mat2 operator*(const Mat2& m, Float factor) { return {m.x * factor, m.y * factor}; }
HWY_INLINE Vec2 operator*(const Affine& m, Vec2 point) {
  return mul_add(m.axes.x, point.x, mul_add(m.axes.y, point.y, m.origin));
}
HWY_INLINE Affine operator*(const Affine& a, const Affine& b) { return {a.axes * b.axes, a * b.origin}; }

/// diag(scale) · m
HWY_INLINE Mat2 scaled(Vec2 scale, const Mat2& m) { return {scale * m.x, scale * m.y}; }
HWY_INLINE Affine scaled(Vec2 scale, const Affine& m) { return {scaled(scale, m.axes), scale * m.origin}; }

HWY_INLINE Float det(const Mat2& m) { return cross(m.x, m.y); }
HWY_INLINE Mat2 transpose(const Mat2& m) { return {{m.x.x, m.y.x}, {m.x.y, m.y.y}}; }
HWY_INLINE Mat2 adjugate(const Mat2& m) { return {{m.y.y, -m.x.y}, {-m.y.x, m.x.x}}; }
/// All zeros for a matrix that has none.
HWY_INLINE Mat2 inverse(const Mat2& m) { return adjugate(m) * ratio(1, det(m)); }
HWY_INLINE Vec2 to_local(const Affine& m, Vec2 point) { return inverse(m.axes) * (point - m.origin); }

HWY_INLINE Vec2 select(Mask mask, Vec2 yes, Vec2 no) { return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)}; }
HWY_INLINE Mat2 select(Mask mask, const Mat2& yes, const Mat2& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}
HWY_INLINE Affine select(Mask mask, const Affine& yes, const Affine& no) {
  return {select(mask, yes.axes, no.axes), select(mask, yes.origin, no.origin)};
}

// In memory, each component is a row: one float for each lane.
HWY_INLINE Vec2 load_vec2(const float* rows) { return {load(rows), load(rows + width)}; }

HWY_INLINE void store(Vec2 value, float* rows) {
  store(value.x, rows);
  store(value.y, rows + width);
}

HWY_INLINE Affine load_affine(const float* rows) {
  return {{load_vec2(rows), load_vec2(rows + 2 * width)}, load_vec2(rows + 4 * width)};
}

HWY_INLINE void store(const Affine& value, float* rows) {
  store(value.axes.x, rows);
  store(value.axes.y, rows + 2 * width);
  store(value.origin, rows + 4 * width);
}

/// From a row of x and a row of y to two rows of (x, y) pairs, which is how blocks keep world transforms. Two more
/// calls bring the rows back.
HWY_INLINE Vec2 pair_up(Vec2 rows) { return {interleave_lower(rows.x, rows.y), interleave_upper(rows.x, rows.y)}; }

/// A transform as it lies in memory, with each column in pairs.
struct Paired {
  Vec2 x;
  Vec2 y;
  Vec2 origin;
};

HWY_INLINE Paired paired(const Affine& m) { return {pair_up(m.axes.x), pair_up(m.axes.y), pair_up(m.origin)}; }
HWY_INLINE Affine unpaired(const Paired& m) {
  return {{pair_up(pair_up(m.x)), pair_up(pair_up(m.y))}, pair_up(pair_up(m.origin))};
}

HWY_INLINE Paired load_paired(const float* rows) {
  return {load_vec2(rows), load_vec2(rows + 2 * width), load_vec2(rows + 4 * width)};
}

HWY_INLINE void store(const Paired& value, float* rows) {
  store(value.x, rows);
  store(value.y, rows + 2 * width);
  store(value.origin, rows + 4 * width);
}

HWY_INLINE Paired select(Mask mask, const Paired& yes, const Paired& no) {
  const Float lanes = only(mask, 1);
  const Vec2 twice = pair_up({lanes, lanes});
  const auto column = [first = twice.x != 0, second = twice.y != 0](Vec2 a, Vec2 b) HWY_ATTR {
    return Vec2{select(first, a.x, b.x), select(second, a.y, b.y)};
  };
  return {column(yes.x, no.x), column(yes.y, no.y), column(yes.origin, no.origin)};
}

/// The same bits as `a * b`, with no need to take `a` out of pairs. Parts of `b` that all lanes share need no shuffle
/// either.
HWY_INLINE Paired product(const Paired& a, const Affine& b, bool shared_axes, bool shared_origin) {
  const auto twice = [](Float value, bool shared) HWY_ATTR {
    return shared ? Vec2{value, value} : pair_up({value, value});
  };
  const auto transform_axis = [&](Vec2 axis) HWY_ATTR {
    return mul_add(a.x, twice(axis.x, shared_axes), a.y * twice(axis.y, shared_axes));
  };
  return {transform_axis(b.axes.x), transform_axis(b.axes.y),
          mul_add(a.x, twice(b.origin.x, shared_origin), mul_add(a.y, twice(b.origin.y, shared_origin), a.origin))};
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
