// A path attachment in world space, and the points at given distances along it.
#if defined(MARROW_POSE_CURVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_CURVE_INL
#undef MARROW_POSE_CURVE_INL
#else
#define MARROW_POSE_CURVE_INL
#endif

#include <algorithm>
#include <utility>

#include "pose/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

/// Writes a mesh's vertices in world space, two rows each, to the masked lanes.
inline void skin_lanes(const BlockView& block, const rig::Mesh& mesh, const float* points, float* rows, Mask mask) {
  Index influence_block = 0;
  for (Index first = 0; first < mesh.vertices; first += rig::influence_block_vertices) {
    const Index count = std::min(rig::influence_block_vertices, mesh.vertices - first);
    std::array<Vec2, rig::influence_block_vertices> sums;
    for_each_of<rig::influence_block_vertices>([&](Index i) HWY_ATTR { sums[i] = {0, 0}; });
    for (bool last = false; !last; ++influence_block) {
      const bool rigid = mesh.weights == nullptr;
      last = rigid || (mesh.bones[influence_block] & rig::Mesh::last_block) != 0;
      const Affine world = block.world(rigid ? mesh.bone : mesh.bones[influence_block] & ~rig::Mesh::last_block);
      const float* const weights = rigid ? nullptr : mesh.weights + influence_block * rig::influence_block_vertices;
      const float* const pairs = points + influence_block * rig::influence_block_floats;
      for_each_of<rig::influence_block_vertices>([&](Index i) HWY_ATTR {
        const float weight = rigid ? 1 : weights[rig::weight_position(2 * i)];
        if (weight != 0)
          sums[i] = Affine{world.axes, mul_add(world.origin, weight, sums[i])} * Vec2{pairs[2 * i], pairs[2 * i + 1]};
      });
    }
    for (Index i = 0; i < count; ++i, rows += 2 * width)
      store(all(mask) ? sums[i] : select(mask, sums[i], load_vec2(rows)), rows);
  }
}

/// start + t·(a + t·(b + t·c))
struct Bezier {
  Vec2 start;
  Vec2 a;
  Vec2 b;
  Vec2 c;
};

/// Two knots and the handles between them.
struct Controls {
  Vec2 from;
  Vec2 out;
  Vec2 in;
  Vec2 to;
};

HWY_INLINE Bezier bezier_of(const Controls& points) {
  const Vec2 first = points.out - points.from;
  const Vec2 second = points.in - points.out;
  return {points.from, first * 3, (second - first) * 3, mul_add(second, -3, points.to - points.from)};
}

HWY_INLINE Vec2 offset_at(const Bezier& curve, Float t) {
  return mul_add(mul_add(curve.c, t, curve.b), t, curve.a) * t;
}
HWY_INLINE Vec2 slope_at(const Bezier& curve, Float t) {
  return mul_add(mul_add(curve.c, t * 3, curve.b * 2), t, curve.a);
}

/// The running length of `Count` chords at even steps of t. The editor measures so: an exact length would differ.
template <std::size_t Count>
HWY_INLINE std::array<Float, Count> chords_of(const Bezier& curve) {
  std::array<Float, Count> ends;
  Vec2 previous{0, 0};
  for (std::size_t i = 0; i < Count; ++i) {
    const Vec2 next = offset_at(curve, static_cast<float>(i + 1) / Count);
    ends[i] = (i == 0 ? 0 : ends[i - 1]) + length(next - previous);
    previous = next;
  }
  return ends;
}

/// A point on a path, and its tangent there, of any length.
struct PathPoint {
  Vec2 point;
  Vec2 tangent;
};

/// Loads a row of a block of that many characters, and repeats it to fill a vector.
template <Index Characters>
HWY_INLINE Float repeat_row(const float* rows, std::size_t index) {
#if MARROW_LANES != 1
  if constexpr (Characters == 4) return hn::LoadDup128(Floats{}, rows + index * Characters);
#endif
  return Characters == 1 ? Float{rows[index]} : load(rows + index * Characters);
}

/// A chain of Bézier curves, one for each character. Its vertices are in threes: a handle, a knot and a handle. With
/// fewer characters than lanes, each has several lanes, which find different points.
template <Index Characters>
class BasicCurve {
 public:
  /// `vertices` has two rows for each, and `ends` one for each curve. It fills `ends` if each lane is a character, and
  /// otherwise takes them as measured.
  HWY_INLINE BasicCurve(const rig::Rules& rules, const rig::Attachment& path, const float* vertices, float* ends)
      : path_(path),
        vertices_(vertices),
        count_(path.frames[0].mesh.vertices),
        curves_(count_ / 3 - (path.closed ? 0 : 1)),
        restarts_(path.closed && rules.path_chords_restart),
        starts_on_handle_(rules.path_starts_on_handle),
        ends_(ends) {
    if (Characters < width && curves_ > 0) total_ = row(ends_, curves_ - 1);
    for (Index curve = 0; Characters == width && curve < curves_; ++curve) {
      total_ = path.constant_speed ? total_ + chords_of<4>(bezier_of(controls_of(curve))).back() : path.lengths[curve];
      store(total_, ends_ + curve * width);
    }
  }

  [[nodiscard]] HWY_INLINE Float total() const { return total_; }
  [[nodiscard]] float stored_total() const { return curves_ > 0 ? path_.lengths[curves_ - 1] : 0; }

  /// Ask in the order of the bones: as in the editor, a search does not go back before the previous answer.
  HWY_INLINE PathPoint at(Float distance) {
    if (path_.closed) distance = mul_sub(floor(ratio(distance, total_)), total_, distance);
    const Mask before = everywhere(!path_.closed) & (distance < 0);
    const Mask beyond = everywhere(!path_.closed) & ((distance > total_) | everywhere(curves_ == 0)) & !before;
    PathPoint found = curves_ > 0 ? on_curve(distance, !(before | beyond)) : PathPoint{{0, 0}, {0, 0}};
    if (any(before)) extend(found, before, vertex(1), vertex(2) - vertex(1), distance);
    if (any(beyond))
      extend(found, beyond, vertex(count_ - 2), vertex(count_ - 2) - vertex(count_ - 3), distance - total_);
    return found;
  }

 private:
  static constexpr std::size_t fine_chords = 10;

  static HWY_INLINE Float row(const float* rows, std::size_t index) { return repeat_row<Characters>(rows, index); }
  [[nodiscard]] HWY_INLINE Vec2 vertex(Index index) const {
    return {row(vertices_, 2 * index), row(vertices_, 2 * index + 1)};
  }

  [[nodiscard]] HWY_INLINE Controls controls_of(Index curve) const {
    const Index knot = 3 * curve + 1;
    const Index next = knot + 3 < count_ ? knot + 3 : knot + 3 - count_;
    return {vertex(knot), vertex(knot + 1), vertex(next - 1), vertex(next)};
  }

  /// An open path goes on in straight lines along its end handles.
  static HWY_NOINLINE void extend(PathPoint& found, Mask mask, const Vec2& knot, const Vec2& handle, Float distance) {
    const Float size = length(handle);
    const Vec2 tangent = select(size > 1e-18F, handle * (1 / size), {1, 0});
    found = {select(mask, mul_add(tangent, distance, knot), found.point), select(mask, tangent, found.tangent)};
  }

  HWY_INLINE PathPoint on_curve(Float distance, Mask inside) {
    const Float first = path_.closed ? 0 : curve_;
    Float curve = 0;
    Float from = 0;
    Float to = row(ends_, 0);
    Mask passed = everywhere(true);
    for (Index next = 1; next < curves_; ++next) {
      passed = passed & ((distance > to) | (first >= static_cast<float>(next)));
      curve = select(passed, static_cast<float>(next), curve);
      from = select(passed, to, from);
      to = select(passed, row(ends_, next), to);
    }
    if (const Mask moved = (curve != curve_) & (inside | (curve_ < 0)); any(moved)) enter(moved, curve);

    Float t = ratio(distance - from, to - from);
    if (path_.constant_speed) t = parameter_at(t, inside);
    if (!starts_on_handle_) t = select(t == 0, 0.0001F, t);
    const Mask on_handle = everywhere(starts_on_handle_) & (t < 0.001F);
    return {bezier_.start + offset_at(bezier_, t), select(on_handle, bezier_.a, slope_at(bezier_, t))};
  }

  HWY_NOINLINE void enter(Mask moved, Float curve) {
    curve_ = select(moved, curve, curve_);
    chord_ = only(!moved, chord_);
    // Lanes are on few different curves, which cost less to choose among than to gather.
    const PerLane<> curves = per_lane(curve_);
    Controls points = controls_of(static_cast<Index>(curves[0]));
    for (Lanes rest = lanes_of(curve_ != curves[0]); rest != 0;) {
      const float other = curves[lowest_lane(rest)];
      const Mask on_it = curve_ == other;
      const Controls its = controls_of(static_cast<Index>(other));
      points = {select(on_it, its.from, points.from), select(on_it, its.out, points.out),
                select(on_it, its.in, points.in), select(on_it, its.to, points.to)};
      rest &= ~lanes_of(on_it);
    }
    bezier_ = bezier_of(points);
    if (path_.constant_speed) chords_ = chords_of<fine_chords>(bezier_);
  }

  /// From a fraction of the curve's length to its parameter.
  HWY_INLINE Float parameter_at(Float fraction, Mask inside) {
    const Float distance = fraction * chords_.back();
    const Float first = restarts_ ? 0 : chord_;
    Float chord = 0;
    Float from = 0;
    Float to = chords_[0];
    for (std::size_t next = 1; next < fine_chords; ++next) {
      const Mask passed = (distance > chords_[next - 1]) | (first >= static_cast<float>(next));
      chord = select(passed, static_cast<float>(next), chord);
      from = select(passed, chords_[next - 1], from);
      to = select(passed, chords_[next], to);
    }
    chord_ = select(inside, chord, chord_);
    return (chord + ratio(distance - from, to - from)) * (1.F / fine_chords);
  }

  Float total_ = 0;
  Float curve_ = -1;  ///< The curve that each lane is on. The next three members describe it.
  Float chord_ = 0;
  Bezier bezier_;
  std::array<Float, fine_chords> chords_;
  const rig::Attachment& path_;
  const float* vertices_;
  Index count_;
  Index curves_;
  bool restarts_;
  bool starts_on_handle_;
  float* ends_;
};

using Curve = BasicCurve<width>;

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
