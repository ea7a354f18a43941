// Local values to world transforms.
#if defined(MARROW_POSE_BONES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_BONES_INL
#undef MARROW_POSE_BONES_INL
#else
#define MARROW_POSE_BONES_INL
#endif

#include "pose/inherit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

inline constexpr unsigned position_channels = 3;  ///< x and y, as bits of `LocalPose::written`.

/// One bone's part of `pose::Job::axes`.
HWY_INLINE const float* axes_in(const float* axes, std::size_t bone) {
  return axes + bone * pose::axes_rows * (narrow ? width : 1);
}

/// The bone's transform in its parent's space, with only as much trigonometry as its written channels need.
HWY_INLINE Affine local_transform(const animate::LocalPose& local, const float* axes, Index bone) {
  const Index channel = rig::bone_channels(bone);
  const unsigned written = local.written[bone];
  const float* const setup = local.setup + channel;
  const float* const values = local.values + std::size_t{channel} * width;
  const auto is_written = [written](BoneChannel field) { return (written >> (index_of(field)) & 1U) != 0; };
  const auto get = [&](BoneChannel field) HWY_ATTR {
    return narrow || is_written(field) ? load(values + (index_of(field)) * width) : Float{setup[index_of(field)]};
  };

  const Vec2 position{get(BoneChannel::x), get(BoneChannel::y)};
  if (written <= position_channels) {
    const float* const own = axes_in(axes, bone);
    if constexpr (narrow) return {{load_vec2(own), load_vec2(own + 2 * width)}, position};
    return {{{own[0], own[1]}, {own[2], own[3]}}, position};
  }
  const Vec2 scale{get(BoneChannel::scale_x), get(BoneChannel::scale_y)};
  const Float rotation = get(BoneChannel::rotation);
  const Vec2 x = direction(rotation + get(BoneChannel::shear_x));
  const bool square = narrow ? all(get(BoneChannel::shear_x) == get(BoneChannel::shear_y))
                             : !is_written(BoneChannel::shear_x) && !is_written(BoneChannel::shear_y) &&
                                   setup[index_of(BoneChannel::shear_x)] == setup[index_of(BoneChannel::shear_y)];
  return {axes_of(x, square ? x : direction(rotation + get(BoneChannel::shear_y)), scale), position};
}

/// The world transform of a bone that inherits everything.
HWY_INLINE Paired compose(const Paired& parent, const animate::LocalPose& local, const float* axes, Index bone) {
  if constexpr (narrow) return product(parent, local_transform(local, axes, bone), false, false);
  const unsigned written = local.written[bone];
  if (written == 0) return product(parent, local_transform(local, axes, bone), true, true);
  return product(parent, local_transform(local, axes, bone), written <= position_channels,
                 (written & position_channels) == 0);
}

/// The same bits as `compose`, for a narrow block. Its transforms' (x, y) pairs fill the lanes that it leaves free.
HWY_INLINE void compose_in_pairs(const float* parent, const float* axes, const float* position, float* world) {
#if MARROW_LANES == 1
  const hn::Full128<float> tag;  // Both axes at once.
  const auto x = repeat_pair(tag, parent);
  const auto y = repeat_pair(tag, parent + 2);
  const auto own = hn::Load(tag, axes);
  const auto origin =
      hn::MulAdd(x, hn::Set(tag, position[0]), hn::MulAdd(y, hn::Set(tag, position[1]), repeat_pair(tag, parent + 4)));
  hn::StoreU(hn::MulAdd(x, hn::DupEven(own), hn::Mul(y, hn::DupOdd(own))), tag, world);
  hn::StoreU(hn::LowerHalf(origin), hn::Half<decltype(tag)>{}, world + 4);
#else
  const hn::CappedTag<float, 2 * width> tag;  // One column at once.
  const auto halves = hn::ShiftRight<1>(hn::Iota(hn::RebindToSigned<decltype(tag)>{}, 0));
  const auto twice = [&](const float* row) HWY_ATTR {
    return hn::TableLookupLanes(hn::LoadDup128(tag, row), hn::IndicesFromVec(tag, halves));
  };
  const auto x = hn::Load(tag, parent);
  const auto y = hn::Load(tag, parent + 2 * width);
  const auto origin = hn::Load(tag, parent + 4 * width);
  for (const Index column : {0U, 2 * width})
    hn::Store(hn::MulAdd(x, twice(axes + column), hn::Mul(y, twice(axes + column + width))), tag, world + column);
  hn::Store(hn::MulAdd(x, twice(position), hn::MulAdd(y, twice(position + width), origin)), tag, world + 4 * width);
#endif
}

/// A root's world transform.
HWY_INLINE Affine root_world(const BlockView& block, const Affine& local) {
  return {scaled(block.scale, local.axes), block.scale * local.origin + block.origin};
}

HWY_NOINLINE inline void compute_partly_inheriting(const BlockView& block, Index bone, Mask mask) {
  const Affine parent = block.parent_world(bone);
  const Affine local = local_transform(block.local_pose, block.job.axes, bone);
  block.set_world(bone, Affine{inherited_axes(block, bone, parent.axes, local.axes), parent * local.origin}, mask);
}

HWY_NOINLINE inline void compute_bone(const BlockView& block, Index bone, Mask mask) {
  const rig::Bone& own = block.rig.bones[bone];
  const Index parent = own.parent;
  if (own.hands_down_rotation || own.hands_down_stretch) hand_down(block, bone, mask);
  if (parent != none && !own.always_inherits_all) return compute_partly_inheriting(block, bone, mask);
  if (parent == none)
    return block.set_world(bone, root_world(block, local_transform(block.local_pose, block.job.axes, bone)), mask);
  block.set_world(bone, compose(block.paired_world(parent), block.local_pose, block.job.axes, bone), mask);
}

inline void copy_local(const BlockView& block, Index from, Index to, Mask mask) {
  for (Index field = 0; field < index_of(BoneChannel::inherit); ++field)
    block.set(to + field, block.get(from + field), mask);
}

/// Restores a bone's local values to what the clips gave, undoing what constraints did.
inline void reset_bone(const BlockView& block, Index bone, Mask mask) {
  const Index saved = block.rig.bones[bone].saved_local;
  copy_local(block, saved, rig::bone_channels(bone), mask);
  block.set(saved + BoneChannel::outdated, 0, mask);
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
