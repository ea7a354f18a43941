// The bones of Spine 2.1 and older, which inherit angles, scale factors and flips instead of a matrix.
#if defined(MARROW_POSE_CLASSIC_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_CLASSIC_INL
#undef MARROW_POSE_CLASSIC_INL
#else
#define MARROW_POSE_CLASSIC_INL
#endif

#include "pose/ik-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

using pose::ClassicRow;

/// A bone before the character's scale and position are applied.
struct Classic {
  Affine world;
  Float angle;
  Vec2 scale;
  Vec2 flip;  ///< 1 or −1, about the world's axes.
};

HWY_INLINE float* classic_rows(const BlockView& block, Index bone, ClassicRow row) {
  return block.state(pose::Layout::classic(bone) + row);
}

/// The character's flips stand in for a root's parent.
inline Classic classic_of(const BlockView& block, Index bone) {
  if (bone == none) {
    const Vec2 flip = signs_of(block.scale);
    return {{{{flip.x, 0}, {0, flip.y}}, {0, 0}}, 0, {1, 1}, flip};
  }
  return {load_affine(classic_rows(block, bone, ClassicRow::transform)),
          load(classic_rows(block, bone, ClassicRow::angle)), load_vec2(classic_rows(block, bone, ClassicRow::scale_x)),
          load_vec2(classic_rows(block, bone, ClassicRow::flip_x))};
}

HWY_NOINLINE inline void classic_bone(const BlockView& block, Index bone, Mask mask) {
  const rig::Bone& constants = block.rig.bones[bone];
  const Classic parent = classic_of(block, constants.parent);
  const Classic old = classic_of(block, bone);
  const Local local = block.local(bone);
  const Index channel = rig::bone_channels(bone);

  const Float angle = constants.inherit_rotation ? parent.angle + local.rotation : local.rotation;
  const Vec2 scale = constants.inherit_scale ? parent.scale * local.scale : local.scale;
  const Vec2 flip = parent.flip * Vec2{minus_if(block.get(channel + BoneChannel::flip_x) != 0),
                                       minus_if(block.get(channel + BoneChannel::flip_y) != 0)};
  const Vec2 heading = direction(angle);
  const Affine world{scaled(flip, axes_of(heading, heading, scale)), parent.world * local.position};

  store(select(mask, world, old.world), classic_rows(block, bone, ClassicRow::transform));
  store(select(mask, angle, old.angle), classic_rows(block, bone, ClassicRow::angle));
  store(select(mask, scale, old.scale), classic_rows(block, bone, ClassicRow::scale_x));
  store(select(mask, flip, old.flip), classic_rows(block, bone, ClassicRow::flip_x));
  const Affine sized = scaled(sizes_of(block.scale), world);
  block.set_world(bone, {sized.axes, sized.origin + block.origin}, mask);
}

/// Takes a point into a bone's space, as the editor does. It is the true inverse only if the bone is scaled evenly.
inline Vec2 classic_local(const Classic& bone, Vec2 point) {
  const auto [x, y] = bone.world.axes;
  const Vec2 offset = point - bone.world.origin;
  const Float mirror = bone.flip.x * bone.flip.y;
  return Vec2{mirror * x.x * offset.x - y.x * offset.y, mirror * y.y * offset.y - x.y * offset.x} *
         ratio(1, det(bone.world.axes));
}

/// The rotation at which a bone points at a target.
inline Float classic_aim(const BlockView& block, Index bone, const Classic& own, Vec2 target) {
  const rig::Bone& constants = block.rig.bones[bone];
  return angle_of(target - own.world.origin) * own.flip.x * own.flip.y -
         (constants.inherit_rotation ? classic_of(block, constants.parent).angle : 0);
}

HWY_NOINLINE inline void classic_ik(const BlockView& block, const rig::Constraint& constraint, Mask mask) {
  const Float mix = block.get(constraint, IkChannel::mix);
  const Vec2 goal = classic_of(block, constraint.as<rig::Ik>().target).world.origin;
  const Index upper_bone = constraint.bones[0].bone;
  const Index lower_bone = constraint.bones.back().bone;
  const Classic upper = classic_of(block, upper_bone);
  const Float upper_rotation = block.animated_rotation(upper_bone);
  const auto turn_by = [&](Index bone, Float turn, Mask lanes) HWY_ATTR {
    block.set(rig::bone_channels(bone) + BoneChannel::rotation, mul_add(mix, turn, block.animated_rotation(bone)),
              lanes);
  };
  if (constraint.bones.size() == 1)
    return turn_by(upper_bone, classic_aim(block, upper_bone, upper, goal) - upper_rotation, mask);

  const Index base_bone = block.rig.bones[upper_bone].parent;
  const Index lower_parent_bone = block.rig.bones[lower_bone].parent;
  const Classic base = classic_of(block, base_bone);
  const Classic lower_parent = classic_of(block, lower_parent_bone);
  const Vec2 target =
      ((base_bone == none ? goal : classic_local(base, goal)) - block.local(upper_bone).position) * base.scale;
  const Vec2 position = block.local(lower_bone).position;
  const Vec2 elbow =
      (lower_parent_bone == upper_bone ? position : classic_local(upper, lower_parent.world * position)) * upper.scale;
  const Float lower_length = classic_of(block, lower_bone).scale.x * block.rig.bones[lower_bone].length;
  const Limb limb{
      target, length(target), length(elbow), {lower_length, lower_length}, block.get(constraint, IkChannel::bend)};

  const Joint joint = solve_triangle(limb, clamp(joint_cosine(limb), -1, 1));
  const Float lower_rotation = block.animated_rotation(lower_bone);
  const Mask degenerate = 2 * limb.upper * lower_length < 1e-4F;
  turn_by(upper_bone, only(!degenerate, wrap_once(joint.heading - angle_of(elbow) - upper_rotation)),
          mask & ((!degenerate) | (mix == 0)));
  turn_by(lower_bone,
          select(degenerate, angle_of(target) - upper_rotation - lower_rotation,
                 wrap_once(joint.bend + angle_of(elbow) - lower_rotation) + upper.angle - lower_parent.angle),
          mask);
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
