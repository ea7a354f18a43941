// The axes of bones that do not inherit everything from their parents: by a mode, or by the two flags of Spine 3.3.
#if defined(MARROW_POSE_INHERIT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_INHERIT_INL
#undef MARROW_POSE_INHERIT_INL
#else
#define MARROW_POSE_INHERIT_INL
#endif

#include "pose/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

using rig::InheritedChannel;

HWY_INLINE Mat2 axes_of(Vec2 x_direction, Vec2 y_direction, Vec2 scale) {
  return {x_direction * scale.x, perp(y_direction) * scale.y};
}

HWY_INLINE Mat2 axes_of(Float rotation, Vec2 scale, Vec2 shear) {
  const Vec2 x = direction(rotation + shear.x);
  return axes_of(x, all(shear.x == shear.y) ? x : direction(rotation + shear.y), scale);
}

/// The parent's scale along and across its x axis, without its rotation or reflection, and without the
/// character's scale.
inline Mat2 stretch_of(const BlockView& block, const Mat2& parent) {
  const Mat2 unscaled = scaled(block.rules.stretch_keeps_flips ? sizes_of(block.unscale) : block.unscale, parent);
  const Mat2 measured = block.rules.unscaled_stretch ? unscaled : parent;
  const Float size = dot(measured.x, measured.x);
  const Mask has_x_axis = size > block.rules.collapsed;
  const Mat2 squared{unscaled.x, perp(unscaled.x) * (abs(det(measured)) / size)};
  const Mat2 kept = select(has_x_axis, squared, {{0, 0}, {-parent.y.x, parent.y.y}});

  const Vec2 along = select(has_x_axis, unscaled.x, {parent.y.y, parent.y.x});
  const Float along_length = length(along);
  const Vec2 back = select(along_length > 1e-18F, Vec2{along.x, -along.y} * (1 / along_length), {0, -1});
  return kept * Mat2{back, perp(back)};
}

/// The lanes in which a bone that inherits no scale takes a reflection from its parent.
HWY_INLINE Mask is_reflected_by(const BlockView& block, Index bone, const Mat2& parent) {
  return block.inherits(bone, Inherit::no_scale) & ((det(parent) < 0) ^ (block.scale.x < 0) ^ (block.scale.y < 0));
}

/// Unit axes whose x axis has the direction that the parent's matrix gives to `rotation`. They are reflected if the
/// parent is and the mode keeps that.
inline Mat2 heading_of(const BlockView& block, Index bone, const Mat2& parent, Float rotation) {
  const Vec2 transformed = block.unscale * (parent * direction(rotation));
  const Float size = length(transformed);
  const Vec2 x = transformed * select(size > 1e-5F, 1 / size, size);
  return {x, perp(x) * minus_if(is_reflected_by(block, bone, parent))};
}

/// The world axes of a bone in either mode that inherits no scale.
HWY_INLINE Mat2 unscaled_axes(const BlockView& block, Index bone, const Mat2& parent) {
  const Local local = block.local(bone);
  Vec2 shear = local.shear;
  if (block.rules.reflects_after_shear)
    shear = shear * minus_if(is_reflected_by(block, bone, parent) ^ (block.scale.x < 0) ^ (block.scale.y < 0));
  return scaled(block.scale, heading_of(block, bone, parent, local.rotation) * axes_of(0, local.scale, shear));
}

HWY_INLINE Float rotation_from(const BlockView& block, Index ancestor) {
  return block.get(block.rig.channels.inherited_from(ancestor) + InheritedChannel::rotation);
}

HWY_INLINE Mat2 stretch_from(const BlockView& block, Index ancestor) {
  const Index first = block.rig.channels.inherited_from(ancestor) + InheritedChannel::stretch;
  return {block.get_vec2(first), block.get_vec2(first + 2)};
}

/// Fills those of a bone's `InheritedChannel`s that its descendants read.
HWY_NOINLINE inline void hand_down(const BlockView& block, Index bone, Mask mask) {
  const rig::Bone& own = block.rig.bones[bone];
  const Index first = block.rig.channels.inherited_from(bone);
  const Local local = block.local(bone);
  if (own.hands_down_rotation) {
    const Float above = own.parent != none && own.inherit_rotation ? rotation_from(block, own.parent) : 0;
    block.set(first + InheritedChannel::rotation, local.rotation + above, mask);
  }
  if (!own.hands_down_stretch) return;
  // Its scale along its own axes, with its rotation undone. With a negative x scale, the editor turns it on instead.
  const Vec2 heading = direction(local.rotation);
  const Vec2 back{heading.x, heading.y * minus_if(local.scale.x >= 0)};
  Mat2 stretch = axes_of(heading, heading, local.scale) * Mat2{back, perp(back)};
  if (own.parent != none && own.inherit_scale) stretch = stretch * stretch_from(block, own.parent);
  block.set(first + InheritedChannel::stretch, stretch.x, mask);
  block.set(first + InheritedChannel::stretch + 2, stretch.y, mask);
}

/// For a bone with either inherit flag off.
HWY_NOINLINE inline Mat2 matrix_by_flags(const BlockView& block, const rig::Bone& own) {
  if (own.inherit_scale) return scaled(block.scale, stretch_from(block, own.parent));
  const Vec2 x = own.inherit_rotation ? direction(rotation_from(block, own.parent)) : Vec2{1, 0};
  return scaled(block.scale, Mat2{x, perp(x)});
}

/// The matrix that takes a bone's local axes to the world. In the modes that inherit no scale it is the parent's, which
/// then gives only the direction.
HWY_INLINE Mat2 inherited_matrix(const BlockView& block, Index bone, const Mat2& parent) {
  const rig::Bone& own = block.rig.bones[bone];
  if (!own.inherit_rotation || !own.inherit_scale) return matrix_by_flags(block, own);
  const Mat2 matrix =
      select(block.inherits(bone, Inherit::only_translation), {{block.scale.x, 0}, {0, block.scale.y}}, parent);
  const Mask no_rotation = block.inherits(bone, Inherit::no_rotation);
  return any(no_rotation) ? select(no_rotation, scaled(block.scale, stretch_of(block, parent)), matrix) : matrix;
}

/// The world axes of a bone that has a parent, whatever it inherits. `own` are its local axes.
HWY_INLINE Mat2 inherited_axes(const BlockView& block, Index bone, const Mat2& parent, const Mat2& own) {
  const Mat2 axes = inherited_matrix(block, bone, parent) * own;
  const Mask unscaled = block.get(bone, BoneChannel::inherit) >= static_cast<float>(Inherit::no_scale);
  return any(unscaled) ? select(unscaled, unscaled_axes(block, bone, parent), axes) : axes;
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
