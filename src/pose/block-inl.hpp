// A block's local and world poses, as vectors.
#if defined(MARROW_POSE_BLOCK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_BLOCK_INL
#undef MARROW_POSE_BLOCK_INL
#else
#define MARROW_POSE_BLOCK_INL
#endif

#include "pose/pose.hpp"
#include "simd/angles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

using rig::Inherit;
using rig::operator+;
using rig::BoneRow;
using rig::Index;
using rig::none;

/// A bone's values in its parent's space.
struct Local {
  Vec2 position;
  Float rotation;
  Vec2 scale;
  Vec2 shear;
};

/// Every write takes a mask, and leaves other characters' lanes as they are.
class Block {
 public:
  HWY_INLINE explicit Block(const pose::Job& work)
      : job(work),
        rig(work.rig),
        rules(work.rig.rules),
        origin(load_vec2(lasting(Index{0} + rig::PlaceRow::x))),
        scale(load_vec2(lasting(Index{0} + rig::PlaceRow::scale_x))),
        unscale{ratio(1, scale.x), ratio(1, scale.y)},
        vacant(mask_of(work.spare)) {}

  [[nodiscard]] HWY_INLINE float* lasting(Index row) const { return job.block + std::size_t{row} * width; }
  [[nodiscard]] HWY_INLINE float* animated(Index row) const { return job.local.values + std::size_t{row} * width; }

  [[nodiscard]] HWY_INLINE Float get(Index row) const {
    return job.local.is_open(row) ? load(animated(row)) : Float{job.local.setup[row]};
  }
  [[nodiscard]] HWY_INLINE Vec2 get_vec2(Index row) const { return {get(row), get(row + 1)}; }

  HWY_INLINE void set(Index row, Float value, Mask mask) const {
    store(select(mask, value, get(row)), animated(row));
    job.local.mark_open(row);
  }

  HWY_INLINE void set(Index row, Vec2 value, Mask mask) const {
    set(row, value.x, mask);
    set(row + 1, value.y, mask);
  }

  [[nodiscard]] Local local(Index bone) const {
    const Index row = rig::bone_row(bone);
    return {get_vec2(row + BoneRow::x), get(row + BoneRow::rotation), get_vec2(row + BoneRow::scale_x),
            get_vec2(row + BoneRow::shear_x)};
  }

  void set_local(Index bone, const Local& values, Mask mask) const {
    const Index row = rig::bone_row(bone);
    set(row + BoneRow::x, values.position, mask);
    set(row + BoneRow::rotation, values.rotation, mask);
    set(row + BoneRow::scale_x, values.scale, mask);
    set(row + BoneRow::shear_x, values.shear, mask);
  }

  /// The lanes in which the bone has that inherit mode.
  [[nodiscard]] HWY_INLINE Mask inherits(Index bone, Inherit mode) const {
    return get(rig::bone_row(bone) + BoneRow::inherit) == static_cast<float>(mode);
  }

  /// The rotation before any constraint.
  [[nodiscard]] HWY_INLINE Float animated_rotation(Index bone) const {
    const Index spare = rig.bones[bone].spare;
    return get((spare != none ? spare : rig::bone_row(bone)) + BoneRow::rotation);
  }

  [[nodiscard]] HWY_INLINE Paired paired_world(Index bone) const { return load_paired(lasting(rig::world_row(bone))); }
  [[nodiscard]] HWY_INLINE Affine world(Index bone) const { return unpaired(paired_world(bone)); }

  HWY_INLINE void set_world(Index bone, const Paired& value, Mask mask) const {
    store(all(mask | vacant) ? value : select(mask, value, paired_world(bone)), lasting(rig::world_row(bone)));
  }
  HWY_INLINE void set_world(Index bone, const Affine& value, Mask mask) const { set_world(bone, paired(value), mask); }

  /// The character's placement stands in for a root's parent.
  [[nodiscard]] HWY_INLINE Affine parent_world(Index bone) const {
    const Index parent = rig.bones[bone].parent;
    return parent != none ? world(parent) : Affine{{{scale.x, 0}, {0, scale.y}}, origin};
  }

  /// The lanes whose outfits turn on a bone or a step.
  [[nodiscard]] HWY_INLINE Mask switched_on(Index number) const {
    return has_bit(load(lasting(rig.block_rows.switches + number / 32)), number % 32);
  }

  const pose::Job& job;
  const rig::RigData& rig;
  const rig::Rules& rules;
  const Vec2 origin;
  const Vec2 scale;  ///< With y negated for y-down.
  const Vec2 unscale;
  const Mask vacant;
};

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
