// Transform constraints that copy a source bone's values, in world space or in local space.
#if defined(MARROW_POSE_TRANSFORM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_TRANSFORM_INL
#undef MARROW_POSE_TRANSFORM_INL
#else
#define MARROW_POSE_TRANSFORM_INL
#endif

#include "pose/decompose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

using rig::Property;

/// One number for each `Property`.
struct Properties {
  Float rotation;
  Vec2 position;
  Vec2 scale;
  Float shear;
};

HWY_INLINE Properties mixes_of(const BlockView& block, const rig::Constraint& constraint) {
  const auto mix = [&](Property property) HWY_ATTR MARROW_INLINE_LAMBDA { return block.get(constraint, property); };
  using enum Property;
  return {mix(rotation), {mix(x), mix(y)}, {mix(scale_x), mix(scale_y)}, mix(shear_y)};
}

/// The same, with 0 for any negative mix that the version ignores.
HWY_INLINE Properties acting_mixes_of(const BlockView& block, const rig::Constraint& constraint, bool positive_shapes) {
  Properties mix = mixes_of(block, constraint);
  const auto positive = [](Vec2 pair) HWY_ATTR { return Vec2{max(pair.x, 0), max(pair.y, 0)}; };
  if (positive_shapes) {
    mix.scale = positive(mix.scale);
    mix.shear = max(mix.shear, 0);
  }
  if (block.rules.positive_move_mixes) {
    mix.rotation = max(mix.rotation, 0);
    mix.position = positive(mix.position);
  }
  return mix;
}

HWY_INLINE Properties offsets_of(const rig::Transform& transform) {
  const auto& offsets = transform.offsets;
  return {offsets[0], {offsets[1], offsets[2]}, {offsets[3], offsets[4]}, offsets[5]};
}

HWY_INLINE Mask is_mixed(const BlockView& block, const Properties& mix) {
  return (mix.rotation != 0) | (mix.position.x != 0) | (mix.position.y != 0) | (mix.scale.x != 0) | (mix.shear != 0) |
         ((mix.scale.y != 0) & everywhere(!block.rules.idle_scale_y));
}

/// The angle from the x axis to the y axis, not wrapped.
inline Float spread_of(const Mat2& axes) { return angle_of(axes.y) - angle_of(axes.x); }

/// Scales an axis toward a length, or by it. An axis no longer than `collapsed` cannot reach a length, and becomes 0.
HWY_INLINE Vec2 resized(Vec2 axis, Float size, Float mix, bool additive, float collapsed = 0) {
  if (additive) return axis * lerp(1, size, mix);
  const Float present = length(axis);
  return axis * only(present > collapsed, mul_add(mix, ratio(size - present, present), 1));
}

HWY_NOINLINE inline void world_transform_constraint(const BlockView& block, const rig::Constraint& constraint,
                                                    Mask mask) {
  const Properties mix = acting_mixes_of(block, constraint, block.rules.positive_only);
  mask = mask & is_mixed(block, mix);
  if (!any(mask)) return;
  const auto& settings = constraint.as<rig::Transform>();
  const Properties offset = offsets_of(settings);
  const bool additive = settings.additive;
  const float collapsed = block.rules.positive_only ? 1e-5F : 0;

  for (const rig::ConstrainedBone moved : constraint.bones) {
    const Affine source = block.world(settings.source);
    const Float mirror = offset_sign(block, source.axes);
    auto [axes, origin] = block.world(moved.bone);
    if (const Mask turns = mix.rotation != 0; any(turns)) {
      const Vec2 from = additive ? Vec2{1, 0} : axes.x;
      axes = select(turns, turn(axes, turn_toward(from, source.axes.x, mirror * offset.rotation, mix.rotation)), axes);
    }
    origin = origin + mix.position * (additive ? source * offset.position : source * offset.position - origin);
    if (const Mask wide = mix.scale.x != 0; any(wide)) {
      axes.x = select(wide, resized(axes.x, length(source.axes.x) + offset.scale.x, mix.scale.x, additive, collapsed),
                      axes.x);
    }
    if (const Mask tall = mix.scale.y != 0; any(tall)) {
      axes.y = select(tall, resized(axes.y, length(source.axes.y) + offset.scale.y, mix.scale.y, additive, collapsed),
                      axes.y);
    }
    if (const Mask shears = mix.shear > 0; any(shears)) {
      const Float gap =
          additive ? wrap_once(spread_of(source.axes)) - 90 : wrap_once(spread_of(source.axes) - spread_of(axes));
      axes.y = select(shears, turn(axes.y, direction(mix.shear * (gap + mirror * offset.shear))), axes.y);
    }
    edit_world(block, moved, {axes, origin}, mask);
  }
}

HWY_NOINLINE inline void local_transform_constraint(const BlockView& block, const rig::Constraint& constraint,
                                                    Mask mask) {
  const rig::Rules& rules = block.rules;
  const Properties mix = acting_mixes_of(block, constraint, rules.positive_local_mixes);
  if (!rules.zero_mix_runs) mask = mask & is_mixed(block, mix);
  if (!any(mask)) return;
  const auto& settings = constraint.as<rig::Transform>();
  const Properties offset = offsets_of(settings);
  const bool additive = settings.additive;

  const auto angle_toward = [&](Float own, Float wanted) HWY_ATTR {
    return additive ? wanted : rules.local_short_way ? wrap(wanted - own) : wanted - own;
  };
  const auto scale_toward = [&](Float own, Float wanted, Float amount) HWY_ATTR {
    const Mask changes = (amount != 0) & (rules.positive_only ? own > 1e-5F : own != 0);
    return select(changes, additive ? own * lerp(1, wanted, amount) : ratio(lerp(own, wanted, amount), own), own);
  };

  refresh_local(block, settings.source, mask);
  for (const rig::ConstrainedBone moved : constraint.bones) {
    refresh_local(block, moved.bone, mask);
    const Local source = block.local(settings.source);
    Local own = block.local(moved.bone);
    own.rotation = own.rotation + mix.rotation * angle_toward(own.rotation, source.rotation + offset.rotation);
    own.position =
        own.position + mix.position * (source.position + offset.position - (additive ? Vec2{0, 0} : own.position));
    own.scale = {scale_toward(own.scale.x, source.scale.x + offset.scale.x, mix.scale.x),
                 scale_toward(own.scale.y, source.scale.y + offset.scale.y, mix.scale.y)};
    const Float shear = mix.shear * angle_toward(own.shear.y, source.shear.y + offset.shear);
    if (rules.steps_reset && !additive) {  // 3.8 adds it to the animated value, to show at the next step.
      const Index channel = block.rig.bones[moved.bone].saved_local + BoneChannel::shear_y;
      block.set(channel, block.get(channel) + shear, mask);
    } else {
      own.shear.y = own.shear.y + shear;
    }
    block.set_local(moved.bone, own, mask);
    compute_bone(block, moved.bone, mask);
  }
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
