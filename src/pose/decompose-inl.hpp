// World transforms back to local values, after a constraint has edited them.
#if defined(MARROW_POSE_DECOMPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_DECOMPOSE_INL
#undef MARROW_POSE_DECOMPOSE_INL
#else
#define MARROW_POSE_DECOMPOSE_INL
#endif

#include "pose/bones-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

/// Splits a local matrix into values as versions before 4.3 do, with no x shear. `shear_sign` is −1 for a y shear that
/// undoes the local matrix, and 1 for its mirror image.
inline Local lossy_values(const Mat2& own, Vec2 position, float shear_sign) {
  const Float size = length(own.x);
  const Mask has_x = size > 1e-4F;
  const Float rotation = angle_of(select(has_x, own.x, own.y));
  return {position,
          select(has_x, rotation, 90 - rotation),
          {only(has_x, size), select(has_x, det(own) / size, length(own.y))},
          {0, only(has_x, angle_of({det(own), dot(own.x, own.y)}) * shear_sign)}};
}

inline Local lossy_root(const BlockView& block, const Affine& world) {
  const auto [x, y] = world.axes;
  return {block.rules.steps_reset ? world.origin : world.origin - block.origin,
          angle_of(x),
          {length(x), length(y)},
          {0, angle_of({det(world.axes), dot(x, y)})}};
}

inline Local lossy_local(const BlockView& block, Index bone, const Affine& world) {
  if (block.rig.bones[bone].parent == none) return lossy_root(block, world);
  const Affine parent = block.parent_world(bone);
  const Mat2 to_parent = inverse(parent.axes);
  const Vec2 position = to_parent * (world.origin - parent.origin);
  Mat2 own = to_parent * world.axes;
  if (block.rules.decomposition == rig::Decomposition::plain) return lossy_values(own, position, 1);

  own = select(block.inherits(bone, Inherit::only_translation), world.axes, own);
  if (const Mask no_rotation = block.inherits(bone, Inherit::no_rotation); any(no_rotation)) {
    const Vec2 x = parent.axes.x;
    const Mat2 unstretch =
        inverse({x, block.scale * perp(block.unscale * x) * ratio(abs(det(parent.axes)), dot(x, x))});
    own = select(no_rotation, Mat2{{unstretch.x.x, to_parent.x.y}, {unstretch.y.x, to_parent.y.y}} * world.axes, own);
  }
  if (const Mask unscaled =
          block.inherits(bone, Inherit::no_scale) | block.inherits(bone, Inherit::no_scale_or_reflection);
      any(unscaled)) {
    own = select(unscaled, inverse(heading_of(block, bone, parent.axes, block.animated_rotation(bone))) * world.axes,
                 own);
  }
  return lossy_values(own, position, -1);
}

inline Local exact_local(const BlockView& block, Index bone, const Affine& world) {
  const Affine parent = block.parent_world(bone);
  const Mat2 unscaled = scaled(block.unscale, world.axes);
  Mat2 own = inverse(parent.axes) * world.axes;
  Mask no_scale_mode = everywhere(false);
  Float base = 0;
  if (block.rig.bones[bone].parent != none && !all(block.inherits(bone, Inherit::normal))) {
    const Mask no_rotation = block.inherits(bone, Inherit::no_rotation);
    const Mat2 above = scaled(block.unscale, parent.axes);
    const Mat2 stretch{above.x, perp(above.x) * ratio(abs(det(above)), dot(above.x, above.x))};
    no_scale_mode = block.inherits(bone, Inherit::no_scale) | block.inherits(bone, Inherit::no_scale_or_reflection);
    const Float heading = angle_of(adjugate(parent.axes) * world.axes.x * minus_if(det(parent.axes) < 0));
    base = select(no_scale_mode, heading, only(no_rotation, angle_of(above.x)));
    own = select(block.inherits(bone, Inherit::only_translation), unscaled, own);
    own = select(no_rotation, inverse(stretch) * unscaled, own);
    own = select(no_scale_mode, transpose(heading_of(block, bone, parent.axes, heading)) * unscaled, own);
  }

  const Mask has_x = dot(own.x, own.x) > 1e-10F;
  const Mask has_y = dot(own.y, own.y) > 1e-10F;
  const Float side = minus_if((det(own) < 0) & has_y & (has_x | no_scale_mode));
  const Float x_angle = only(has_x, angle_of(own.x));
  const Float y_angle = only(has_y, angle_of(own.y) - 90 * side);
  const Float turned = only(!no_scale_mode, select(has_x, x_angle, y_angle));
  return {to_local(parent, world.origin),
          base + turned,
          {only(has_x, length(own.x)), side * length(own.y)},
          {only(no_scale_mode, x_angle), only(has_y, wrap(y_angle - turned))}};
}

HWY_NOINLINE inline void decompose(const BlockView& block, Index bone, Mask mask) {
  const Affine world = block.world(bone);
  block.set_local(bone,
                  block.rules.decomposition == rig::Decomposition::exact ? exact_local(block, bone, world)
                                                                         : lossy_local(block, bone, world),
                  mask);
}

/// After a constraint has changed a bone's world transform: updates its local values, if a later step reads them.
HWY_INLINE void note_edited_world(const BlockView& block, rig::ConstrainedBone moved, Mask mask) {
  if (!moved.decompose) return;
  if (block.rules.steps_reset)
    return block.set(block.rig.bones[moved.bone].saved_local + BoneChannel::outdated, 1, mask);
  decompose(block, moved.bone, mask);
}

/// What a constraint multiplies its offsets to angles by, given the axes that it follows.
HWY_INLINE Float offset_sign(const BlockView& block, const Mat2& followed) {
  return block.rules.offsets_mirror ? minus_if(det(followed) <= 0) : 1;
}

HWY_INLINE void edit_world(const BlockView& block, rig::ConstrainedBone moved, const Affine& world, Mask mask) {
  block.set_world(moved.bone, world, mask);
  note_edited_world(block, moved, mask);
}

/// Call it before reading a constrained bone's local values. With `Rules::steps_reset`, `edit_world` only marks them as
/// outdated, and this decomposes them.
inline void refresh_local(const BlockView& block, Index bone, Mask mask) {
  const Index saved = block.rig.bones[bone].saved_local;
  if (!block.rules.steps_reset || saved == none) return;
  const Mask outdated = mask & (block.get(saved + BoneChannel::outdated) != 0);
  if (!any(outdated)) return;
  decompose(block, bone, outdated);
  block.set(saved + BoneChannel::outdated, 0, outdated);
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
