// Path constraints: bones laid along a curve.
#if defined(MARROW_POSE_PATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_PATH_INL
#undef MARROW_POSE_PATH_INL
#else
#define MARROW_POSE_PATH_INL
#endif

#include <bit>

#include "pose/curve-inl.hpp"
#include "pose/decompose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

using rig::PathChannel;
using rig::PathRotation;
using rig::Spacing;

inline constexpr float min_bone_length = 1e-5F;

/// A bone's length in the world.
HWY_INLINE Float world_length(const BlockView& block, Index bone) {
  const float own = block.rig.bones[bone].length;
  return own < min_bone_length ? 0 : length(block.world(bone).axes.x) * own;
}

/// The distances between the points of a constraint's bones.
class Gaps {
 public:
  HWY_INLINE Gaps(const BlockView& block, const rig::Constraint& constraint, Float total)
      : spacing_(block.get(constraint.channel + PathChannel::spacing)),
        total_(total),
        block_(block),
        settings_(constraint.as<rig::Path>()) {
    if (settings_.spacing_mode != Spacing::proportional) return;
    const Index points = count_of(constraint.bones) + (settings_.rotation_mode == PathRotation::tangent ? 0 : 1);
    for (const rig::ConstrainedBone moved : constraint.bones.first(points - 1))
      sum_ = sum_ + world_length(block, moved.bone);
    points_ = static_cast<float>(points);
  }

  [[nodiscard]] HWY_INLINE Float after(Index bone) const {
    const float own = block_.rig.bones[bone].length;
    const bool has_no_length = own < min_bone_length;
    const Spacing mode = settings_.spacing_mode;
    if (has_no_length && block_.rules.path_stubs_touch &&
        (mode != Spacing::percent || settings_.rotation_mode == PathRotation::chain_scale))
      return 0;
    if (mode == Spacing::percent) return spacing_ * total_;
    if (mode == Spacing::proportional) {
      return spacing_ * total_ *
             select(sum_ > 0, (has_no_length ? spacing_ : world_length(block_, bone)) / sum_,
                    has_no_length ? 1 / points_ : 0);
    }
    if (has_no_length) return spacing_;
    const Float gap = mode == Spacing::fixed         ? spacing_
                      : block_.rules.path_gaps_clamp ? max(0, spacing_ + own)
                                                     : spacing_ + own;
    return gap * world_length(block_, bone) / own;
  }

 private:
  Float spacing_;
  Float total_;
  Float sum_ = 0;
  const BlockView& block_;
  const rig::Path& settings_;
  float points_ = 1;
};

HWY_INLINE Float start_of(const BlockView& block, const rig::Constraint& constraint, const rig::Attachment& path,
                          const Curve& curve) {
  const Float position = block.get(constraint.channel + PathChannel::position);
  if (constraint.as<rig::Path>().percent_position) return position * curve.total();
  return block.rules.path_position_scales && path.constant_speed ? position * ratio(curve.total(), curve.stored_total())
                                                                 : position;
}

/// Moving a bone changes no other's world transform, so each gap can be measured as its bone's turn comes.
HWY_NOINLINE inline void place_bones(const BlockView& block, const rig::Constraint& constraint,
                                     const rig::Attachment& path, Curve& curve, Mask mask) {
  const auto& settings = constraint.as<rig::Path>();
  const PathRotation mode = settings.rotation_mode;
  const Float mix = block.get(constraint.channel + PathChannel::mix_rotation);
  const Vec2 mix_position = block.get_vec2(constraint.channel + PathChannel::mix_x);
  const Float offset = minus_if(det(block.world(constraint.anchor).axes) <= 0) * settings.rotation;
  const Gaps gaps(block, constraint, curve.total());

  Float distance = start_of(block, constraint, path, curve);
  PathPoint current = curve.at(distance);
  Vec2 cursor = current.point;
  for (const rig::ConstrainedBone moved : constraint.bones) {
    const Float gap = gaps.after(moved.bone);
    distance = distance + gap;
    const PathPoint next = curve.at(distance);
    const Vec2 step = next.point - cursor;
    const Vec2 heading = mode == PathRotation::tangent ? current.tangent : select(gap == 0, next.tangent, step);

    auto [axes, origin] = block.world(moved.bone);
    origin = lerp(origin, cursor, mix_position);
    cursor = next.point;
    Vec2 x_axis = axes.x;  // Only its direction counts, and that need not wait for its new length.
    if (mode == PathRotation::chain_scale) {
      const Float bone_length = world_length(block, moved.bone);
      const Float factor = select(bone_length > 1e-18F, lerp(1, length(step) / bone_length, mix), 1);
      axes.x = axes.x * factor;
      if (any(factor <= 0)) x_axis = select(factor <= 0, axes.x, x_axis);
    }
    if (const Mask turns = mix > 0; any(turns)) {
      if (mode == PathRotation::chain && settings.rotation == 0) {
        const Vec2 tip = unit(nonzero(heading)) * (length(axes.x) * block.rig.bones[moved.bone].length);
        cursor = select(turns, mul_add(tip - step, mix, cursor), cursor);
      }
      axes = select(turns, turn(axes, turn_toward(x_axis, heading, offset, mix)), axes);
    }
    edit_world(block, moved, {axes, origin}, mask);
    current = next;
  }
}

inline void follow_path(const BlockView& block, const rig::Constraint& constraint, const rig::Attachment& path,
                        Lanes lanes) {
  const rig::Drawable& drawable = path.frames[0];
  const rig::Mesh& mesh = drawable.mesh;
  RowAllocator scratch(block.job.scratch.path_rows.data());
  float* const vertices = scratch.take(2 * mesh.vertices);
  skin_lanes(block, mesh, mesh.points, vertices, everywhere(true));
  for (Lanes rest = block.rig.scratch_sizes.deforms > 0 ? lanes : 0; rest != 0; rest &= rest - 1) {
    const Index lane = lowest_lane(rest);
    const float* const points =
        deformed_points(drawable, block.job.animator.attachment_state(lane).deforms, block.job.scratch.points.data());
    if (points != mesh.points) skin_lanes(block, mesh, points, vertices, mask_of(lane_bit(lane)));
  }
  Curve curve(block, path, vertices, mesh.vertices, scratch);
  place_bones(block, constraint, path, curve, mask_of(lanes));
}

HWY_NOINLINE inline void path_constraint(const BlockView& block, const rig::Constraint& constraint, Mask mask) {
  const auto acts = [&](PathChannel channel) HWY_ATTR {
    const Float mix = block.get(constraint.channel + channel);
    return block.rules.positive_only ? mix > 0 : mix != 0;
  };
  Lanes waiting =
      block.job.lanes &
      lanes_of(mask & (acts(PathChannel::mix_rotation) | acts(PathChannel::mix_x) | acts(PathChannel::mix_y)));

  std::array<const rig::Attachment*, width> shown{};
  const Index slot = constraint.as<rig::Path>().slot;
  for_each_lane(waiting, [&](Index lane) { shown[lane] = pose::shown_path(block.job, lane, slot); });

  // Lanes that show the same path go together.
  while (waiting != 0) {
    const rig::Attachment* const path = shown[lowest_lane(waiting)];
    Lanes alike = 0;
    for (Index lane = 0; lane < width; ++lane) alike |= Lanes{shown[lane] == path} << lane;
    if (path != nullptr) follow_path(block, constraint, *path, alike & waiting);
    waiting &= ~alike;
  }
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
