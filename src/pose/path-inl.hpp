// Path constraints: bones laid along a curve.
#if defined(MARROW_POSE_PATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_PATH_INL
#undef MARROW_POSE_PATH_INL
#else
#define MARROW_POSE_PATH_INL
#endif

#include <bit>

#include "pose/curve-inl.hpp"
#include "pose/recover-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

using rig::PathRotation;
using rig::PathRow;
using rig::Spacing;

inline constexpr float stub_length = 1e-5F;

/// A bone's length in the world.
HWY_INLINE Float span_of(const Block& block, Index bone) {
  const float own = block.rig.bones[bone].length;
  return own < stub_length ? 0 : length(block.world(bone).axes.x) * own;
}

/// The distances between the spots of a constraint's bones.
class Gaps {
 public:
  HWY_INLINE Gaps(const Block& block, const rig::Constraint& constraint, Float total)
      : spacing_(block.get(constraint.row + PathRow::spacing)),
        total_(total),
        block_(block),
        settings_(constraint.as<rig::Path>()) {
    if (settings_.spacing_mode != Spacing::proportional) return;
    const Index spots = rig::count_of(constraint.links) + (settings_.rotation_mode == PathRotation::tangent ? 0 : 1);
    for (const rig::Link link : constraint.links.first(spots - 1)) sum_ = sum_ + span_of(block, link.bone);
    spots_ = static_cast<float>(spots);
  }

  [[nodiscard]] HWY_INLINE Float after(Index bone) const {
    const float own = block_.rig.bones[bone].length;
    const bool stub = own < stub_length;
    const Spacing mode = settings_.spacing_mode;
    if (stub && block_.rules.path_stubs_touch &&
        (mode != Spacing::percent || settings_.rotation_mode == PathRotation::chain_scale))
      return 0;
    if (mode == Spacing::percent) return spacing_ * total_;
    if (mode == Spacing::proportional) {
      return spacing_ * total_ *
             select(sum_ > 0, (stub ? spacing_ : span_of(block_, bone)) / sum_, stub ? 1 / spots_ : 0);
    }
    if (stub) return spacing_;
    const Float gap = mode == Spacing::fixed         ? spacing_
                      : block_.rules.path_gaps_clamp ? max(0, spacing_ + own)
                                                     : spacing_ + own;
    return gap * span_of(block_, bone) / own;
  }

 private:
  Float spacing_;
  Float total_;
  Float sum_ = 0;
  const Block& block_;
  const rig::Path& settings_;
  float spots_ = 1;
};

HWY_INLINE Float start_of(const Block& block, const rig::Constraint& constraint, const rig::Attachment& path,
                          const Curve& curve) {
  const Float position = block.get(constraint.row + PathRow::position);
  if (constraint.as<rig::Path>().percent_position) return position * curve.total();
  return block.rules.path_position_scales && path.constant_speed ? position * ratio(curve.total(), curve.stored_total())
                                                                 : position;
}

/// Moving a bone changes no other's world transform, so each gap can be measured as its bone's turn comes.
HWY_NOINLINE inline void lay_bones(const Block& block, const rig::Constraint& constraint, const rig::Attachment& path,
                                   Curve& curve, Mask mask) {
  const auto& settings = constraint.as<rig::Path>();
  const PathRotation mode = settings.rotation_mode;
  const Float mix = block.get(constraint.row + PathRow::mix_rotation);
  const Vec2 mix_position = block.get_vec2(constraint.row + PathRow::mix_x);
  const Float offset = minus_if(det(block.world(constraint.anchor).axes) <= 0) * settings.rotation;
  const Gaps gaps(block, constraint, curve.total());

  Float distance = start_of(block, constraint, path, curve);
  Spot spot = curve.at(distance);
  Vec2 cursor = spot.point;
  for (const rig::Link link : constraint.links) {
    const Float gap = gaps.after(link.bone);
    distance = distance + gap;
    const Spot next = curve.at(distance);
    const Vec2 step = next.point - cursor;
    const Vec2 heading = mode == PathRotation::tangent ? spot.ahead : select(gap == 0, next.ahead, step);

    auto [axes, origin] = block.world(link.bone);
    origin = lerp(origin, cursor, mix_position);
    cursor = next.point;
    if (mode == PathRotation::chain_scale) {
      const Float span = span_of(block, link.bone);
      axes.x = axes.x * select(span > 1e-18F, lerp(1, length(step) / span, mix), 1);
    }
    if (const Mask turns = mix > 0; any(turns)) {
      const Float angle = angle_of(heading);
      if (mode == PathRotation::chain && settings.rotation == 0) {
        const Vec2 tip = direction(angle) * (length(axes.x) * block.rig.bones[link.bone].length);
        cursor = select(turns, mul_add(tip - step, mix, cursor), cursor);
      }
      axes = select(turns, turn(axes, direction(mix * wrap_once(angle - angle_of(axes.x) + offset))), axes);
    }
    edit_world(block, link, {axes, origin}, mask);
    spot = next;
  }
}

inline void follow_path(const Block& block, const rig::Constraint& constraint, Index attachment, rig::Lanes lanes,
                        rig::Lanes deformed) {
  const rig::Attachment& path = block.rig.attachments[attachment];
  const rig::Mesh& mesh = block.rig.pieces[path.first_piece].mesh;
  Scratch scratch(block.job.scratch);
  float* const vertices = scratch.take(2 * mesh.vertices);
  skin_lanes(block, mesh, mesh.points, vertices, everywhere(true));
  for (; deformed != 0; deformed &= deformed - 1) {
    const auto lane = static_cast<Index>(std::countr_zero(deformed));
    skin_lanes(block, mesh, block.job.lookups.deformed_points(lane, attachment), vertices, mask_of(1U << lane));
  }
  Curve curve(block, path, vertices, mesh.vertices, scratch);
  lay_bones(block, constraint, path, curve, mask_of(lanes));
}

HWY_NOINLINE inline void path_constraint(const Block& block, const rig::Constraint& constraint, Mask mask) {
  const auto acts = [&](PathRow row) HWY_ATTR {
    const Float mix = block.get(constraint.row + row);
    return block.rules.positive_only ? mix > 0 : mix != 0;
  };
  rig::Lanes waiting =
      block.job.lanes & lanes_of(mask & (acts(PathRow::mix_rotation) | acts(PathRow::mix_x) | acts(PathRow::mix_y)));

  PerLane<Index> shown{};
  rig::Lanes deformed = 0;
  for (rig::Lanes lanes = waiting; lanes != 0; lanes &= lanes - 1) {
    const auto lane = static_cast<Index>(std::countr_zero(lanes));
    const pose::ShownPath path = block.job.lookups.path(lane, constraint.as<rig::Path>().slot);
    shown[lane] = path.attachment;
    deformed |= rig::Lanes{path.deformed} << lane;
  }
  // Lanes that show the same attachment go together.
  while (waiting != 0) {
    const Index attachment = shown[static_cast<Index>(std::countr_zero(waiting))];
    const rig::Lanes alike =
        waiting &
        lanes_of({hn::RebindMask(Floats{}, hn::Eq(hn::Load(Words{}, shown.data()), hn::Set(Words{}, attachment)))});
    if (attachment != none) follow_path(block, constraint, attachment, alike, deformed & alike);
    waiting &= ~alike;
  }
}

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
