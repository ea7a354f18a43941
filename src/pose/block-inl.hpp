// A block's local and world poses, as vectors.
#if defined(MARROW_POSE_BLOCK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_BLOCK_INL
#undef MARROW_POSE_BLOCK_INL
#else
#define MARROW_POSE_BLOCK_INL
#endif

#include "animate/channel-inl.hpp"
#include "pose/pose.hpp"
#include "simd/angles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

using rig::Inherit;
using rig::operator+;
using rig::BoneChannel;

/// A bone's values in its parent's space.
struct Local {
  Vec2 position;
  Float rotation;
  Vec2 scale;
  Vec2 shear;
};

template <class View>
HWY_INLINE Local local_of(const View& view, Index bone) {
  using enum BoneChannel;
  return {{view.get(bone, x), view.get(bone, y)},
          view.get(bone, rotation),
          {view.get(bone, scale_x), view.get(bone, scale_y)},
          {view.get(bone, shear_x), view.get(bone, shear_y)}};
}

HWY_INLINE Vec2 signs_of(Vec2 v) { return {minus_if(v.x < 0), minus_if(v.y < 0)}; }
HWY_INLINE Vec2 sizes_of(Vec2 v) { return {abs(v.x), abs(v.y)}; }

/// Reads and writes the block that is being posed: its local pose by channel, and its world transforms by bone.
/// Every write takes a mask, and leaves other characters' lanes as they are.
class BlockView {
 public:
  HWY_INLINE explicit BlockView(const pose::Job& work)
      : job(work),
        rig(work.rig),
        rules(work.rig.rules),
        layout(work.block.layout()),
        local_pose(work.animator.pose()),
        transforms_(work.block.transforms()),
        state_(work.block.state()),
        origin(load_vec2(state(index_of(pose::RootRow::x)))),
        scale(rules.flips_only ? signs_of(whole_scale()) : whole_scale()),
        unscale{ratio(1, scale.x), ratio(1, scale.y)},
        vacant(mask_of(work.vacant)) {}

  [[nodiscard]] HWY_INLINE float* state(Index row) const { return state_ + std::size_t{row} * width; }
  /// The root transform's, of which `scale` may have only the signs.
  [[nodiscard]] HWY_INLINE Vec2 whole_scale() const { return load_vec2(state(index_of(pose::RootRow::scale_x))); }
  [[nodiscard]] HWY_INLINE float* transform(Index bone) const {
    return transforms_ + std::size_t{bone} * pose::transform_rows * width;
  }
  [[nodiscard]] HWY_INLINE float* values_of(Index channel) const {
    return local_pose.values + std::size_t{channel} * width;
  }

  [[nodiscard]] HWY_INLINE Float get(Index channel) const { return value_of(local_pose, channel); }
  [[nodiscard]] HWY_INLINE Float get(Index bone, BoneChannel field) const {
    const Index channel = rig::bone_channels(bone) + field;
    return narrow ? load(values_of(channel)) : get(channel);
  }
  /// It tests one byte for all of a constraint's channels, where `get(channel)` would test each apart.
  template <class Field>
  [[nodiscard]] HWY_INLINE Float get(const rig::Constraint& constraint, Field field) const {
    const std::size_t first = constraint.channel;
    const bool written = (local_pose.written[first / rig::target_channels] >> index_of(field) & 1U) != 0;
    return written ? load(local_pose.values + (first + index_of(field)) * width)
                   : Float{local_pose.setup[first + index_of(field)]};
  }
  [[nodiscard]] HWY_INLINE Vec2 get_vec2(Index channel) const { return {get(channel), get(channel + 1)}; }

  HWY_INLINE void set(Index channel, Float value, Mask mask) const {
    store(select(mask, value, get(channel)), values_of(channel));
    local_pose.mark_written(channel);
  }

  HWY_INLINE void set(Index channel, Vec2 value, Mask mask) const {
    set(channel, value.x, mask);
    set(channel + 1, value.y, mask);
  }

  [[nodiscard]] HWY_INLINE Local local(Index bone) const { return local_of(*this, bone); }
  [[nodiscard]] HWY_INLINE Float length(Index bone) const { return rig.bones[bone].length; }

  void set_local(Index bone, const Local& values, Mask mask) const {
    const Index channel = rig::bone_channels(bone);
    set(channel + BoneChannel::x, values.position, mask);
    set(channel + BoneChannel::rotation, values.rotation, mask);
    set(channel + BoneChannel::scale_x, values.scale, mask);
    set(channel + BoneChannel::shear_x, values.shear, mask);
  }

  /// The lanes in which the bone has that inherit mode.
  [[nodiscard]] HWY_INLINE Mask inherits(Index bone, Inherit mode) const {
    return get(bone, BoneChannel::inherit) == static_cast<float>(mode);
  }

  /// The rotation before any constraint.
  [[nodiscard]] HWY_INLINE Float animated_rotation(Index bone) const {
    const Index saved = rig.bones[bone].saved_local;
    return get((saved != none ? saved : rig::bone_channels(bone)) + BoneChannel::rotation);
  }

  [[nodiscard]] HWY_INLINE Paired paired_world(Index bone) const { return load_paired(transform(bone)); }
  [[nodiscard]] HWY_INLINE Affine world(Index bone) const { return unpaired(paired_world(bone)); }

  HWY_INLINE void set_world(Index bone, const Paired& value, Mask mask) const {
    store(all(mask | vacant) ? value : select(mask, value, paired_world(bone)), transform(bone));
  }
  HWY_INLINE void set_world(Index bone, const Affine& value, Mask mask) const { set_world(bone, paired(value), mask); }

  /// The root transform stands in for a root's parent.
  [[nodiscard]] HWY_INLINE Affine parent_world(Index bone) const {
    const Index parent = rig.bones[bone].parent;
    return parent != none ? world(parent) : Affine{{{scale.x, 0}, {0, scale.y}}, origin};
  }

  /// The lanes whose skins make a bone or a step active. `bit` is a bone's index, or comes from `pose::step_bit`.
  [[nodiscard]] HWY_INLINE Mask is_active(Index bit) const {
    return has_bit(load_bits(job.block.active_bits() + bit / pose::bits_per_row * width), bit % pose::bits_per_row);
  }
  [[nodiscard]] HWY_INLINE Mask is_active(const rig::Step& step) const {
    return is_active(pose::step_bit(rig, static_cast<Index>(&step - rig.steps.data())));
  }

  static constexpr bool has_inherit_modes = true;
  const pose::Job& job;
  const rig::RigData& rig;
  const rig::Rules& rules;
  const pose::Layout& layout;
  const animate::LocalPose local_pose;

 private:
  float* transforms_;
  float* state_;

 public:
  const Vec2 origin;   ///< Of the root transform, as is the scale.
  const Vec2 scale;    ///< With y negated for y-down. See also `rig::Rules::flips_only`.
  const Vec2 unscale;  ///< 1 / scale, or 0.
  const Mask vacant;   ///< Lanes with no character, which may be overwritten.
};

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
