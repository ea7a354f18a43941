// Sampling and blending clips. This file is compiled once for each instruction set.
#include <algorithm>
#include <bit>
#include <cmath>

#include "animate/sample.hpp"
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animate/sample_kernels.cpp"
#include <hwy/foreach_target.h>

#include "animate/across-channels-inl.hpp"
#include "animate/across-lanes-inl.hpp"
#include "animate/blend-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {
namespace {

/// Brings an angle within half a turn of the setup pose's.
HWY_INLINE Float wrap_near(Float angle, float setup) { return angle - 360 * floor((angle - setup) / 360 + 0.5F); }

/// The lanes of a block that play one clip.
struct ClipLanes {
  const rig::Clip* clip;
  Lanes lanes;
};

/// Vectorises across characters if over two fifths of the lanes play the clip, and otherwise across each character's
/// curves. Both give the same bits.
void sample_curves(ClipLanes group, const LaneFloats& times, Sampler& sampler, KeyTable& table, float* values) {
  if (5 * std::popcount(group.lanes) > 2 * int{width} && (table.clip == group.clip || KeyTable::suits(*group.clip)))
    return sample_lanes(*group.clip, times, mask_of(group.lanes), table, values);
  for_each_lane(group.lanes, [&](Index lane) HWY_ATTR { sampler.add(*group.clip, times[lane], values + lane); });
}

void sample(const rig::RigData& rig, const rig::Clip& clip, const LaneFloats& times, Lanes lanes, KeyTable& table,
            float* values) {
  LaneFloats clamped;
  store(only(load(times.data()) > 0, load(times.data())), clamped.data());
  Sampler sampler;
  sample_curves({&clip, lanes}, clamped, sampler, table, values);
  sampler.flush();
  for (const auto [channel, value] : clip.constants) store(value, values + std::size_t{channel} * width);
  for (const Index channel : clip.wrapped) {
    float* const angles = values + std::size_t{channel} * width;
    store(wrap_near(load(angles), rig.setup[channel]), angles);
  }
}

/// Gives the other lanes the setup value in the channels that a clip is about to write.
void write_setup_values(animate::LocalPose pose, const rig::Clip& clip) {
  const auto write = [pose](Index channel) HWY_ATTR {
    store(pose.setup[channel], pose.values + std::size_t{channel} * width);
    pose.mark_written(channel);
  };
  for (const CurveSet& curves : clip.curve_sets) {
    for (const Index channel : curves.channels.first(curves.count)) write(channel / CurveSet::channel_scale);
  }
  for (const rig::Constant& constant : clip.non_setup_constants) write(constant.channel);
}

/// Writes a clip's constants, and wraps the rotations that need it.
void apply_constants_and_wrap(const animate::LocalPose& pose, const rig::Clip& clip, Mask lanes) {
  const auto edit = [&](Index channel, const auto& formula) HWY_ATTR {
    float* const values = pose.values + std::size_t{channel} * width;
    store(select(lanes, formula(load(values)), load(values)), values);
  };
  for (const rig::Constant constant : clip.non_setup_constants)
    edit(constant.channel, [constant](Float /*setup*/) HWY_ATTR { return Float{constant.value}; });
  for (const Index channel : clip.wrapped) {
    if (pose.is_written(channel))
      edit(channel, [&](Float angle) HWY_ATTR { return wrap_near(angle, pose.setup[channel]); });
  }
}

void sample_singles(const animate::LocalPose& pose, const animate::SingleClips& singles, KeyTable& table) {
  std::array<ClipLanes, width> all;
  ClipLanes* end = all.data();
  for (Lanes rest = singles.lanes; rest != 0; rest &= ~end++->lanes) {
    const rig::Clip* const clip = singles.clips[lowest_lane(rest)];
    Lanes lanes = 0;
    for (Index lane = 0; lane < width; ++lane) lanes |= Lanes{singles.clips[lane] == clip} << lane;
    *end = {clip, lanes & rest};
  }
  const std::span<const ClipLanes> groups{all.data(), end};
  for (const ClipLanes& group : groups) write_setup_values(pose, *group.clip);

  Sampler sampler;
  for (const ClipLanes& group : groups) sample_curves(group, singles.times, sampler, table, pose.values);
  sampler.flush();
  for (const ClipLanes& group : groups) apply_constants_and_wrap(pose, *group.clip, mask_of(group.lanes));
}

constexpr animate::Kernels sample_kernels{sample, blend, sample_singles};

}  // namespace
}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const marrow::animate::Kernels& marrow::animate::kernels(Simd simd) {
  return simd::pick<Kernels>(MARROW_PER_TARGET(sample_kernels), simd);
}
#endif
