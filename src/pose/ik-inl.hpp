// Inverse kinematics for one bone and for two. A solver's `View` is a `BlockView`, with a character in each lane, or an
// `IkChains`, with a constraint in each.
#if defined(MARROW_POSE_IK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_IK_INL
#undef MARROW_POSE_IK_INL
#else
#define MARROW_POSE_IK_INL
#endif

#include "pose/decompose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

using rig::IkChannel;

/// What `offset_to` needs to take a world point into a parent's space, measured from a bone's position there.
struct ParentSpace {
  Mat2 to_parent;
  Vec2 parent_origin;
  Vec2 position;
  Mask invertible;
};

HWY_INLINE ParentSpace parent_space_of(const rig::Rules& rules, const Affine& parent, Vec2 position) {
  const Mask invertible = abs(det(parent.axes)) > rules.ik_singular;
  return {adjugate(parent.axes) * only(invertible, 1 / det(parent.axes)), parent.origin, position, invertible};
}

HWY_INLINE Vec2 offset_to(const ParentSpace& space, Vec2 point) {
  return space.to_parent * (point - space.parent_origin) - space.position;
}

HWY_INLINE Float half_turn_if(Mask mask) { return only(mask, 180); }

template <class View>
void stretch_bone(View& block, Index bone, Float factor, rig::ScaleY scale_y, Mask mask) {
  const Index channel = rig::bone_channels(bone);
  block.set(channel + BoneChannel::scale_x, block.get(bone, BoneChannel::scale_x) * factor, mask);
  if (scale_y == rig::ScaleY::unchanged) return;
  const Float thickness =
      scale_y == rig::ScaleY::uniform ? factor : ratio(1, select(factor >= 0.7F, factor, 0.25F + 0.642857F * factor));
  block.set(channel + BoneChannel::scale_y, block.get(bone, BoneChannel::scale_y) * thickness, mask);
}

/// From a bone to a world point, in the space that the bone rotates in.
struct Bearing {
  Vec2 offset;
  Float frame;  ///< An angle to add to the offset's.
};

HWY_INLINE Vec2 offset_within(const rig::Rules& rules, const Affine& parent, Vec2 position, Vec2 target) {
  const ParentSpace space = parent_space_of(rules, parent, position);
  return select(space.invertible, offset_to(space, target), {0, 0});
}

/// For a bone that has a parent, and any inherit mode.
HWY_INLINE Bearing bearing_by_mode(const BlockView& block, Index bone, Vec2 position, Vec2 target) {
  Affine parent = block.parent_world(bone);
  Float frame = 0;
  if (const Mask no_rotation = block.inherits(bone, Inherit::no_rotation); any(no_rotation)) {
    const Vec2 x = parent.axes.x;
    const Float across = abs(det(parent.axes)) / max(block.rules.ik_singular, dot(x, x));
    parent.axes.y = select(no_rotation, block.scale * perp(block.unscale * x) * across, parent.axes.y);
    frame = only(no_rotation, angle_of(block.unscale * x));
  }
  Vec2 offset = offset_within(block.rules, parent, position, target);
  if (const Mask only_translation = block.inherits(bone, Inherit::only_translation); any(only_translation)) {
    const Mask uses_flips = everywhere(block.rules.ik_minds_flips);
    const Vec2 flips{minus_if(uses_flips & (block.scale.x < 0)), minus_if(uses_flips & (block.scale.y < 0))};
    offset = select(only_translation, flips * (target - block.parent_world(bone) * position), offset);
  }
  return {offset, frame};
}

template <class View>
HWY_INLINE Bearing bearing_of(View& block, Index bone, Vec2 position, Vec2 target) {
  if constexpr (View::has_inherit_modes) {
    const rig::Bone& own = block.rig.bones[bone];
    if (own.parent != none && !own.always_inherits_all && block.rules.ik_aims_by_mode)
      return bearing_by_mode(block, bone, position, target);
  }
  return {offset_within(block.rules, block.parent_world(bone), position, target), 0};
}

/// Turns a bone's x axis toward a bearing.
template <class View>
HWY_INLINE void turn_to(View& block, Index bone, const Bearing& bearing, Float mix, Mask mask) {
  const Local local = block.local(bone);
  const Float turn = wrap_once(angle_of(bearing.offset) + bearing.frame - local.shear.x - local.rotation +
                               half_turn_if(local.scale.x < 0));
  block.set(rig::bone_channels(bone) + BoneChannel::rotation, mul_add(mix, turn, local.rotation), mask);
}

struct IkGoal {
  Vec2 target;
  Float mix;
  Float softness;
  Float bend;
  Mask compress;
  Mask stretch;
  rig::ScaleY scale_y;
};

template <class View>
void solve_one_bone(View& block, Index bone, const IkGoal& goal, Mask mask) {
  const Bearing bearing = bearing_of(block, bone, block.local(bone).position, goal.target);
  turn_to(block, bone, bearing, goal.mix, mask);
  if (!any(mask & (goal.compress | goal.stretch))) return;
  const Mask unscaled = everywhere(block.rules.ik_aims_by_mode) &
                        (block.get(bone, BoneChannel::inherit) >= static_cast<float>(Inherit::no_scale));
  const Float distance = length(select(unscaled, goal.target - block.world(bone).origin, bearing.offset));
  const Float reach = block.get(bone, BoneChannel::scale_x) * block.length(bone);
  const Mask scales =
      (reach > block.rules.ik_epsilon) & ((goal.compress & (distance < reach)) | (goal.stretch & (distance > reach)));
  stretch_bone(block, bone, lerp(1, distance / reach, goal.mix), goal.scale_y, mask & scales);
}

HWY_INLINE IkGoal goal_of(const BlockView& block, const rig::Constraint& constraint) {
  const auto& ik = constraint.as<rig::Ik>();
  return {.target = block.world(ik.target).origin,
          .mix = block.get(constraint, IkChannel::mix),
          .softness = block.get(constraint, IkChannel::softness),
          .bend = block.get(constraint, IkChannel::bend),
          .compress = block.get(constraint, IkChannel::compress) != 0,
          .stretch = block.get(constraint, IkChannel::stretch) != 0,
          .scale_y = ik.scale_y};
}

/// Brings the local values that IK starts from up to date.
HWY_INLINE void begin_ik(const BlockView& block, Index bone, Mask mask) {
  if (block.rules.steps_reset)
    block.rules.ik_starts_afresh ? reset_bone(block, bone, mask) : refresh_local(block, bone, mask);
}

HWY_NOINLINE inline void one_bone_ik(const BlockView& block, const rig::Constraint& constraint, Mask mask) {
  if (!block.rules.zero_mix_runs) mask = mask & (block.get(constraint, IkChannel::mix) != 0);
  if (!any(mask)) return;
  const Index bone = constraint.bones[0].bone;
  begin_ik(block, bone, mask);
  solve_one_bone(block, bone, goal_of(block, constraint), mask);
  if (block.rules.recompute) compute_bone(block, bone, mask);
}

/// A limb in its parent's space, from the upper bone's position.
struct Limb {
  Vec2 target;
  Float distance;
  Float upper;  ///< To the joint.
  Vec2 lower;   ///< The lower bone's length along and across the upper one, which differ if that is scaled unevenly.
  Float side;   ///< Which way it bends: 1 or −1.
};

struct Joint {
  Float heading;  ///< From the upper bone's position to the joint.
  Float bend;
};

/// The law of cosines.
HWY_INLINE Float joint_cosine(const Limb& limb) {
  const Float span = 2 * limb.upper * limb.lower.x;
  const Float excess = square(limb.distance) - square(limb.upper) - square(limb.lower.x);
  return select(span > 0, excess / span, select(excess < 0, -1, select(excess > 0, 2, 1)));
}

HWY_INLINE Joint solve_triangle(const Limb& limb, Float cosine) {
  const Vec2 bend{cosine, limb.side * sqrt((1 - cosine) * (1 + cosine))};
  const Vec2 tip = mul_add(bend, limb.lower.x, {limb.upper, 0});
  return {angle_of({dot(tip, limb.target), cross(tip, limb.target)}), angle_of(bend)};
}

/// The tip moves on an ellipse round the joint. It goes where that meets the circle of the target's distance, or
/// else to the ellipse's nearest or farthest point.
HWY_NOINLINE inline Joint solve_ellipse(const Limb& limb) {
  const auto [along, across] = limb.lower;
  const Float reach = square(limb.distance);
  const Float quadratic = square(across) - square(along);
  const Float linear = square(across) * limb.upper;
  const Float constant = linear * limb.upper + square(along) * (reach - square(across));
  const Float x = constant / (linear + sqrt(square(linear) - quadratic * constant));
  const Mask meets = square(x) <= reach;
  const Float y = sqrt(reach - square(x));

  const Float cosine = along * limb.upper / quadratic;
  const Vec2 extreme{cosine, sqrt((1 - cosine) * (1 + cosine))};
  const auto tip_at = [&limb](Vec2 bend) HWY_ATTR { return Vec2{limb.upper, 0} + limb.lower * bend; };
  const auto reach_at = [&tip_at](Vec2 bend) HWY_ATTR { return dot(tip_at(bend), tip_at(bend)); };
  const Vec2 nearest = select(reach_at(extreme) < reach_at({-1, 0}), extreme, {-1, 0});
  const Vec2 farthest = select(reach_at(extreme) > reach_at({1, 0}), extreme, {1, 0});
  const Vec2 limit = select(2 * reach <= reach_at(nearest) + reach_at(farthest), nearest, farthest);

  const Vec2 tip = select(meets, {x, y}, tip_at(limit));
  const Vec2 bend = select(meets, {(x - limb.upper) * across, y * along}, limit);
  return {angle_of(limb.target) - limb.side * angle_of(tip), limb.side * angle_of(bend)};
}

/// Pulls the target in as the limb nears full reach. Returns the lanes in which the limb ends up fully straight.
inline Mask soften(Limb& limb, Float softness) {
  const Float full = limb.upper + limb.lower.x;
  const Float excess = limb.distance - full + softness;
  const Mask eased = (softness != 0) & (excess > 0);
  const Float progress = min(1, ratio(excess, 2 * softness));
  const Float distance = select(eased, full - softness * square(1 - progress), limb.distance);
  limb.target = select(eased, limb.target * ratio(distance, limb.distance), limb.target);
  limb.distance = abs(distance);
  return eased & (progress == 1);
}

/// For a limb whose upper bone has no length. That bone points at the target, and the lower one lies along it.
template <class View>
HWY_NOINLINE void solve_without_joint(View& block, Index upper_bone, Index lower_bone, const IkGoal& limb_goal,
                                      Mask mask) {
  IkGoal goal = limb_goal;
  goal.compress = everywhere(false);
  goal.scale_y = rig::ScaleY::unchanged;
  solve_one_bone(block, upper_bone, goal, mask);
  block.set(rig::bone_channels(lower_bone) + BoneChannel::rotation, 0, mask);
}

template <class View>
void solve_two_bones(View& block, Index upper_bone, Index lower_bone, const IkGoal& goal, Mask mask) {
  const Index upper_channels = rig::bone_channels(upper_bone);
  const Index lower_channels = rig::bone_channels(lower_bone);
  const Local upper = block.local(upper_bone);
  Local lower = block.local(lower_bone);

  const Vec2 size{abs(upper.scale.x), abs(upper.scale.y)};
  const Mask even = abs(size.x - size.y) <= block.rules.ik_epsilon;
  if (const Mask straightened = mask & ((!even) | (goal.stretch & everywhere(block.rules.ik_stretch_straightens)));
      any(straightened)) {
    lower.position.y = only(!straightened, lower.position.y);
    block.set(lower_channels + BoneChannel::y, lower.position.y, mask);
  }
  const ParentSpace space = parent_space_of(block.rules, block.parent_world(upper_bone), upper.position);
  const Vec2 target = offset_to(space, goal.target);
  Limb limb{target, length(target), length(offset_to(space, block.world(upper_bone) * lower.position)),
            size * (abs(lower.scale.x) * block.length(lower_bone)), goal.bend};

  if (const Mask degenerate = mask & (limb.upper < block.rules.ik_epsilon); any(degenerate)) {
    solve_without_joint(block, upper_bone, lower_bone, goal, degenerate);
    mask = mask & !degenerate;
  }
  const Float softness = goal.softness * size.x * (abs(lower.scale.x) + 1) * 0.5F;
  const Mask straight = any(softness != 0) ? soften(limb, softness) : everywhere(false);
  const Float cosine = select(straight, 1, joint_cosine(limb));
  Joint joint = solve_triangle(limb, clamp(cosine, -1, 1));
  if (any(mask & !even)) {
    const Joint uneven = solve_ellipse(Limb{limb});
    joint = {select(even, joint.heading, uneven.heading), select(even, joint.bend, uneven.bend)};
  }
  if (const Mask stretched = mask & even & goal.stretch & (cosine > 1); any(stretched)) {
    stretch_bone(block, upper_bone, lerp(1, limb.distance / (limb.upper + limb.lower.x), goal.mix), goal.scale_y,
                 stretched);
  }

  const Float mirror = minus_if((upper.scale.x < 0) ^ (upper.scale.y < 0));
  const Float off_axis = mirror * angle_of(lower.position);
  const Float upper_turn = joint.heading - off_axis + half_turn_if(upper.scale.x < 0) - upper.rotation;
  const Float lower_turn =
      mirror * (joint.bend + off_axis - lower.shear.x) + half_turn_if(lower.scale.x < 0) - lower.rotation;
  block.set(upper_channels + BoneChannel::rotation, mul_add(goal.mix, wrap_once(upper_turn), upper.rotation), mask);
  block.set(lower_channels + BoneChannel::rotation, mul_add(goal.mix, wrap_once(lower_turn), lower.rotation), mask);
  if (!block.rules.ik_keeps_shear && any((upper.shear.x != 0) | (upper.shear.y != 0))) {
    block.set(upper_channels + BoneChannel::shear_x, 0, mask);
    block.set(upper_channels + BoneChannel::shear_y, 0, mask);
  }
}

HWY_NOINLINE inline void two_bone_ik(const BlockView& block, const rig::Constraint& constraint, Mask mask) {
  const Index upper = constraint.bones[0].bone;
  const Index lower = constraint.bones[1].bone;
  const Mask mixed = block.get(constraint, IkChannel::mix) != 0;
  if (const Mask idle = mask & !mixed; block.rules.zero_mix_runs && any(idle)) {
    reset_bone(block, lower, idle);
    compute_bone(block, lower, idle);
  }
  mask = mask & mixed;
  if (!block.rules.ik_any_inherit)
    mask = mask & block.inherits(upper, Inherit::normal) & block.inherits(lower, Inherit::normal);
  if (!any(mask)) return;

  begin_ik(block, upper, mask);
  begin_ik(block, lower, mask);
  solve_two_bones(block, upper, lower, goal_of(block, constraint), mask);
  if (!block.rules.recompute) return;
  compute_bone(block, upper, mask);
  compute_bone(block, lower, mask);
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
