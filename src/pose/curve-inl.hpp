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

/// Hands out scratch memory in rows: one float for each lane.
class RowAllocator {
 public:
  explicit RowAllocator(float* rows) : next_(rows) {}
  float* take(Index rows) { return std::exchange(next_, next_ + std::size_t{rows} * width); }

 private:
  float* next_;
};

/// Writes a mesh's vertices in world space, two rows each, to the masked lanes.
inline void skin_lanes(const BlockView& block, const rig::Mesh& mesh, const float* points, float* rows, Mask mask) {
  Index influence_block = 0;
  for (Index first = 0; first < mesh.vertices; first += rig::influence_block_vertices) {
    const Index count = std::min(rig::influence_block_vertices, mesh.vertices - first);
    std::array<Vec2, rig::influence_block_vertices> sums;
    for (Index i = 0; i < count; ++i) sums[i] = {0, 0};
    for (bool last = false; !last; ++influence_block) {
      const bool rigid = mesh.weights == nullptr;
      last = rigid || (mesh.bones[influence_block] & rig::Mesh::last_block) != 0;
      const Affine world = block.world(rigid ? mesh.bone : mesh.bones[influence_block] & ~rig::Mesh::last_block);
      for (Index i = 0, at = influence_block * rig::influence_block_floats; i < count; ++i, at += 2) {
        const float weight = rigid ? 1 : mesh.weights[rig::weight_position(at)];
        if (weight != 0)
          sums[i] = Affine{world.axes, mul_add(world.origin, weight, sums[i])} * Vec2{points[at], points[at + 1]};
      }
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

HWY_INLINE Bezier bezier_of(Vec2 from, Vec2 out, Vec2 in, Vec2 to) {
  const Vec2 first = out - from;
  const Vec2 second = in - out;
  return {from, first * 3, (second - first) * 3, mul_add(second, -3, to - from)};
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

/// A chain of Bézier curves. Its vertices are in threes: a handle, a knot and a handle.
class Curve {
 public:
  HWY_INLINE Curve(const BlockView& block, const rig::Attachment& path, const float* vertices, Index count,
                   RowAllocator& scratch)
      : path_(path),
        vertices_(vertices),
        count_(count),
        curves_(count / 3 - (path.closed ? 0 : 1)),
        restarts_(path.closed && block.rules.path_chords_restart),
        ends_(scratch.take(curves_)) {
    for (Index curve = 0; curve < curves_; ++curve) {
      const Index knot = 3 * curve + 1;
      total_ = path.constant_speed
                   ? total_ + chords_of<4>(bezier_of(vertex(knot), vertex(knot + 1), vertex((knot + 2) % count_),
                                                     vertex((knot + 3) % count_)))
                                  .back()
                   : path.lengths[curve];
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

  [[nodiscard]] HWY_INLINE Vec2 vertex(Index index) const { return load_vec2(vertices_ + 2 * index * width); }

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
    Float to = load(ends_);
    Mask passed = everywhere(true);
    for (Index next = 1; next < curves_; ++next) {
      passed = passed & ((distance > to) | (first >= static_cast<float>(next)));
      curve = select(passed, static_cast<float>(next), curve);
      from = select(passed, to, from);
      to = select(passed, load(ends_ + next * width), to);
    }
    if (const Mask moved = (curve != curve_) & (inside | (curve_ < 0)); any(moved)) enter(moved, curve);

    Float t = ratio(distance - from, to - from);
    if (path_.constant_speed) t = parameter_at(t, inside);
    return {bezier_.start + offset_at(bezier_, t), select(t < 0.001F, bezier_.a, slope_at(bezier_, t))};
  }

  HWY_NOINLINE void enter(Mask moved, Float curve) {
    curve_ = select(moved, curve, curve_);
    chord_ = only(!moved, chord_);
    const auto fetch = [this](Float index) HWY_ATTR {
      const Float row = 2 * (index - only(index >= static_cast<float>(count_), static_cast<float>(count_)));
      return Vec2{gather(vertices_, row), gather(vertices_, row + 1)};
    };
    const Float knot = 3 * curve_ + 1;
    const auto shared = static_cast<Index>(first_lane(knot));
    bezier_ = all(knot == static_cast<float>(shared))
                  ? bezier_of(vertex(shared), vertex(shared + 1), vertex((shared + 2) % count_),
                              vertex((shared + 3) % count_))
                  : bezier_of(fetch(knot), fetch(knot + 1), fetch(knot + 2), fetch(knot + 3));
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
  float* ends_;
};

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
