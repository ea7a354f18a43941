// Constraints that map one property of a bone to something else: another bone's property, or a slider's time.
#if defined(MARROW_POSE_MAPPING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_MAPPING_INL
#undef MARROW_POSE_MAPPING_INL
#else
#define MARROW_POSE_MAPPING_INL
#endif

#include <algorithm>
#include <bit>
#include <cmath>

#include "pose/transform-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

HWY_INLINE Index channel_of(Index bone, Property property) {
  constexpr std::array channels{BoneChannel::rotation, BoneChannel::x,       BoneChannel::y,
                                BoneChannel::scale_x,  BoneChannel::scale_y, BoneChannel::shear_y};
  return rig::bone_channels(bone) + channels[static_cast<std::size_t>(property)];
}

/// World values are measured without the character's scale.
HWY_NOINLINE inline Float read_property(const BlockView& block, Index bone, Property property, bool local,
                                        const std::array<float, 6>& offsets) {
  const float offset = offsets[static_cast<std::size_t>(property)];
  if (local) return block.get(channel_of(bone, property)) + offset;
  const Affine world = scaled(block.unscale, block.world(bone));
  switch (property) {
    case Property::x: return (world * Vec2{offsets[1], offsets[2]}).x;
    case Property::y: return (world * Vec2{offsets[1], offsets[2]}).y;
    case Property::scale_x: return length(world.axes.x) + offset;
    case Property::scale_y: return length(world.axes.y) + offset;
    case Property::shear_y: return spread_of(world.axes) - 90 + offset;
    case Property::rotation: break;
  }
  const Float angle = angle_of(world.axes.x) + minus_if(det(world.axes) <= 0) * offset;
  return angle + only(angle < 0, 360);
}

inline void write_local(const BlockView& block, Index bone, Property property, Float value, Float mix, bool additive,
                        Mask mask) {
  const Index channel = channel_of(bone, property);
  const Float own = block.get(channel);
  if (property == Property::scale_x || property == Property::scale_y) {
    block.set(channel, additive ? own * lerp(1, value, mix) : only(own != 0, lerp(own, value, mix)), mask);
  } else {
    block.set(channel, additive ? mul_add(mix, value, own) : lerp(own, value, mix), mask);
  }
}

inline void write_world(const BlockView& block, Index bone, Property property, Float value, Float mix, bool additive,
                        Mask mask) {
  auto [axes, origin] = scaled(block.unscale, block.world(bone));
  switch (property) {
    case Property::rotation:
      axes = turn(axes, direction(mix * wrap_once(additive ? value : value - angle_of(axes.x))));
      break;
    case Property::x: origin.x = mul_add(mix, additive ? value : value - origin.x, origin.x); break;
    case Property::y: origin.y = mul_add(mix, additive ? value : value - origin.y, origin.y); break;
    case Property::scale_x: axes.x = resized(axes.x, value, mix, additive); break;
    case Property::scale_y: axes.y = resized(axes.y, value, mix, additive); break;
    case Property::shear_y:
      axes.y = turn(axes.y, direction(mix * (additive ? value : wrap_once(value + 90 - spread_of(axes)))));
      break;
  }
  const Affine placed = scaled(block.scale, Affine{axes, origin});
  block.set_world(
      bone, {placed.axes, select((block.scale.x != 0) & (block.scale.y != 0), placed.origin, block.world(bone).origin)},
      mask);
}

HWY_NOINLINE inline void mapped_transform_constraint(const BlockView& block, const rig::Constraint& constraint,
                                                     Mask mask) {
  mask = mask & is_mixed(block, mixes_of(block, constraint));
  if (!any(mask)) return;
  const auto& settings = constraint.as<rig::Transform>();
  for (const rig::ConstrainedBone moved : constraint.bones) {
    for (const rig::Mapping& mapping : settings.mappings) {
      const Float mix = block.get(constraint, mapping.to);
      const Mask mixed = mask & (mix != 0);
      if (!any(mixed)) continue;
      const Float read = read_property(block, settings.source, mapping.from, settings.local_source, settings.offsets);
      Float value = mul_add(read - mapping.from_origin, mapping.factor, mapping.to_origin);
      if (settings.clamp)
        value =
            clamp(value, std::min(mapping.to_origin, mapping.to_limit), std::max(mapping.to_origin, mapping.to_limit));
      (settings.local_target ? write_local : write_world)(block, moved.bone, mapping.to, value, mix, settings.additive,
                                                          mixed);
    }
    if (!settings.local_target && moved.decompose) decompose(block, moved.bone, mask);
  }
}

HWY_NOINLINE inline void slider(const BlockView& block, const rig::Constraint& constraint, Mask mask) {
  const auto& settings = constraint.as<rig::Slider>();
  const Float mix = block.get(constraint, rig::SliderChannel::mix);
  const bool driven = settings.bone != none;
  Float time = block.get(constraint, rig::SliderChannel::time);
  if (driven) {
    const Float read = read_property(block, settings.bone, settings.property, settings.local, {});
    time = mul_add(read - settings.from_origin, settings.factor, settings.to_origin);
    if (!settings.loop) time = max(time, 0);
  }

  const float duration = block.rig.clips[settings.animation].duration;
  LaneFloats times{};
  LaneFloats mixes{};
  store(time, times.data());
  store(mix, mixes.data());
  Lanes lanes = 0;
  for_each_lane(lanes_of(mask & (mix != 0)) & block.job.lanes, [&](Index lane) HWY_ATTR {
    float& at = times[lane];
    if (settings.loop && duration > 0) at = std::fmod(at, duration);
    if (settings.loop && driven) at = duration == 0 ? 0 : at < 0 ? at + duration : at;
    if (at >= 0) lanes |= lane_bit(lane);
    at = std::min(at, std::numeric_limits<float>::max());
  });
  if (lanes != 0) block.job.animator.apply_slider(settings, lanes, times, mixes);
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
