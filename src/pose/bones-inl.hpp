// Local values to world transforms.
#if defined(MARROW_POSE_BONES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_BONES_INL
#undef MARROW_POSE_BONES_INL
#else
#define MARROW_POSE_BONES_INL
#endif

#include "pose/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

HWY_INLINE Mat2 axes_of(Vec2 x_direction, Vec2 y_direction, Vec2 scale) {
  return {x_direction * scale.x, perp(y_direction) * scale.y};
}

inline Mat2 axes_of(Float rotation, const Local& local) {
  return axes_of(direction(rotation + local.shear.x), direction(rotation + local.shear.y), local.scale);
}

inline constexpr unsigned position_rows = 3;  ///< As bits of a bone's open rows.

/// The bone's transform in its parent's space, with only as much trigonometry as its open rows need.
HWY_INLINE Affine local_transform(const rig::LocalPose& local, const pose::RestAxes* rest, Index bone) {
  const Index row = rig::bone_row(bone);
  const unsigned opened = local.opened[bone];
  const float* const setup = local.setup + row;
  const float* const values = local.values + std::size_t{row} * width;
  const auto is_open = [opened](BoneRow field) { return (opened >> (Index{0} + field) & 1U) != 0; };
  const auto get = [&](BoneRow field) HWY_ATTR {
    return is_open(field) ? load(values + (Index{0} + field) * width) : Float{setup[Index{0} + field]};
  };

  const Vec2 position{get(BoneRow::x), get(BoneRow::y)};
  if (opened <= position_rows) {
    const auto [x, y] = rest[bone];
    return {{{x.x, x.y}, {y.x, y.y}}, position};
  }
  const Vec2 scale{get(BoneRow::scale_x), get(BoneRow::scale_y)};
  const bool sheared = is_open(BoneRow::shear_x) || is_open(BoneRow::shear_y);
  const Float rotation = get(BoneRow::rotation);
  const Vec2 x = direction(rotation + get(BoneRow::shear_x));
  const bool square = !sheared && setup[Index{0} + BoneRow::shear_x] == setup[Index{0} + BoneRow::shear_y];
  return {axes_of(x, square ? x : direction(rotation + get(BoneRow::shear_y)), scale), position};
}

/// The world transform of a bone that inherits everything.
HWY_INLINE Paired compose(const Paired& parent, const rig::LocalPose& local, const pose::RestAxes* rest, Index bone) {
  const unsigned opened = local.opened[bone];
  if (opened == 0) return product(parent, local_transform(local, rest, bone), true, true);
  return product(parent, local_transform(local, rest, bone), opened <= position_rows, (opened & position_rows) == 0);
}

/// The parent's stretch along and across its x axis, without its rotation or reflection, and without the
/// character's scale.
inline Mat2 stretch_of(const Block& block, const Mat2& parent) {
  const Mat2 unscaled = scaled(block.unscale, parent);
  const Mat2 measured = block.rules.unscaled_stretch ? unscaled : parent;
  const Float size = dot(measured.x, measured.x);
  const Mask whole = size > block.rules.collapsed;
  const Mat2 squared{unscaled.x, perp(unscaled.x) * (abs(det(measured)) / size)};
  const Mat2 kept = select(whole, squared, {{0, 0}, {-parent.y.x, parent.y.y}});

  const Vec2 along = select(whole, unscaled.x, {parent.y.y, parent.y.x});
  const Float reach = length(along);
  const Vec2 back = select(reach > 1e-18F, Vec2{along.x, -along.y} * (1 / reach), {0, -1});
  return kept * Mat2{back, perp(back)};
}

/// Unit axes that point where the parent sends a rotation, reflected if the parent is and the mode keeps that.
inline Mat2 heading_of(const Block& block, Index bone, const Mat2& parent, Float rotation) {
  const Vec2 sent = block.unscale * (parent * direction(rotation));
  const Float size = length(sent);
  const Vec2 x = sent * select(size > 1e-5F, 1 / size, size);
  const Mask reflected = (det(parent) < 0) ^ (block.scale.x < 0) ^ (block.scale.y < 0);
  return {x, perp(x) * minus_if(reflected & block.inherits(bone, Inherit::no_scale))};
}

/// Corrects the axes of the lanes in which the bone does not inherit everything.
HWY_INLINE void restrict_axes(const Block& block, Index bone, const Mat2& parent, const Mat2& own, Mat2& axes) {
  axes = select(block.inherits(bone, Inherit::only_translation), scaled(block.scale, own), axes);
  if (const Mask upright = block.inherits(bone, Inherit::no_rotation); any(upright)) {
    axes = select(upright, scaled(block.scale, stretch_of(block, parent) * own), axes);
  }
  if (const Mask unscaled =
          block.inherits(bone, Inherit::no_scale) | block.inherits(bone, Inherit::no_scale_or_reflection);
      any(unscaled)) {
    const Local local = block.local(bone);
    axes = select(unscaled, scaled(block.scale, heading_of(block, bone, parent, local.rotation) * axes_of(0, local)),
                  axes);
  }
}

HWY_INLINE bool inherits_all(const Block& block, Index bone) {
  return block.rig.bones[bone].inherit == Inherit::normal &&
         !block.job.local.is_open(rig::bone_row(bone) + BoneRow::inherit);
}

/// A root's world transform.
HWY_INLINE Affine placed(const Block& block, const Affine& local) {
  return {scaled(block.scale, local.axes), block.scale * local.origin + block.origin};
}

HWY_NOINLINE inline void compute_restricted(const Block& block, Index bone, Mask mask) {
  const Affine parent = block.parent_world(bone);
  const Affine local = local_transform(block.job.local, block.job.rest, bone);
  Affine world = parent * local;
  restrict_axes(block, bone, parent.axes, local.axes, world.axes);
  block.set_world(bone, world, mask);
}

HWY_NOINLINE inline void compute_bone(const Block& block, Index bone, Mask mask) {
  const Index parent = block.rig.bones[bone].parent;
  if (parent != none && !inherits_all(block, bone)) return compute_restricted(block, bone, mask);
  if (parent == none)
    return block.set_world(bone, placed(block, local_transform(block.job.local, block.job.rest, bone)), mask);
  block.set_world(bone, compose(block.paired_world(parent), block.job.local, block.job.rest, bone), mask);
}

inline void copy_local(const Block& block, Index from, Index to, Mask mask) {
  for (Index field = 0; field < Index{0} + BoneRow::inherit; ++field)
    block.set(to + field, block.get(from + field), mask);
}

/// Takes back what constraints did to a bone's local values.
inline void reset_bone(const Block& block, Index bone, Mask mask) {
  const Index spare = block.rig.bones[bone].spare;
  copy_local(block, spare, rig::bone_row(bone), mask);
  block.set(spare + BoneRow::outdated, 0, mask);
}

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
