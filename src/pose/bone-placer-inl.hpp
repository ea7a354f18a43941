// Lays one bone between two points of a path.
#if defined(MARROW_POSE_BONE_PLACER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_BONE_PLACER_INL
#undef MARROW_POSE_BONE_PLACER_INL
#else
#define MARROW_POSE_BONE_PLACER_INL
#endif

#include "pose/curve-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

using rig::PathRotation;

inline constexpr float min_bone_length = 1e-5F;

/// Of a bone with that x axis in the world and that length in the setup pose.
HWY_INLINE Float world_length(Vec2 x_axis, Float own) { return only(own >= min_bone_length, length(x_axis) * own); }

/// Where a bone's stretch of the path begins or ends.
struct PathStop {
  PathPoint on_path;
  Float gap;  ///< From the stop before.
};

struct BonePlacer {
  /// Whether a bone begins at the tip of the one before, and not at its own stop.
  [[nodiscard]] bool follows_tips() const {
    return settings.rotation_mode == PathRotation::chain && settings.rotation == 0;
  }

  /// `cursor` is where the bone begins, and becomes where the next does.
  HWY_INLINE Affine place(Affine bone, Float own_length, const PathStop& from, const PathStop& to, Vec2& cursor) const {
    const PathRotation mode = settings.rotation_mode;
    const Vec2 step = to.on_path.point - cursor;
    const Vec2 heading =
        mode == PathRotation::tangent ? from.on_path.tangent : select(to.gap == 0, to.on_path.tangent, step);
    bone.origin = lerp(bone.origin, cursor, mix_position);
    cursor = to.on_path.point;

    Vec2 x_axis = bone.axes.x;  // Only its direction counts, and that need not wait for its new length.
    if (mode == PathRotation::chain_scale) {
      const Float bone_length = world_length(x_axis, own_length);
      const Float factor = select(bone_length > 1e-18F, lerp(1, length(step) / bone_length, mix), 1);
      bone.axes.x = x_axis * factor;
      if (any(factor <= 0)) x_axis = select(factor <= 0, bone.axes.x, x_axis);
    }
    if (const Mask turns = mix > 0; any(turns)) {
      if (follows_tips()) {
        const Vec2 tip = unit(nonzero(heading)) * (length(bone.axes.x) * own_length);
        cursor = select(turns, mul_add(tip - step, mix, cursor), cursor);
      }
      bone.axes = select(turns, turn(bone.axes, turn_toward(x_axis, heading, offset, mix)), bone.axes);
    }
    return bone;
  }

  const rig::Path& settings;
  Float mix;  ///< Of the rotation.
  Vec2 mix_position;
  Float offset;  ///< To the rotation, in degrees.
};

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
