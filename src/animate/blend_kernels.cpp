// Works on whole channels of a local pose: it blends a sampled clip over them, and finishes those that are sampled.
// `below` is a channel's value before the clip. This file is compiled for each instruction set and width of block.
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animate/blend_kernels.cpp"
#include <hwy/foreach_target.h>

#include "animate/blend_layer.hpp"
#include "animate/channel-inl.hpp"

#if MARROW_HAS_KERNELS
HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {
namespace {

using rig::Mixing;

HWY_INLINE Float mix(Float from, Float to, Float weight) {
  return select(weight == 1, to, from + (to - from) * weight);
}

/// Magnitudes blend and one side gives the sign, so a flip never passes through zero.
HWY_INLINE Float mix_scale(Float from, Float to, Float weight, bool fading_out) {
  const auto signed_like = [](Float size, Float sign) HWY_ATTR { return only(sign != 0, copy_sign(size, sign)); };
  return fading_out ? select(weight == 1, to, mix(from, signed_like(to, from), weight))
                    : mix(signed_like(from, to), to, weight);
}

/// The angle to turn through, given the `difference` between two angles and the `delta` that this returned in the frame
/// before. It is the short way round at first, and then keeps its direction however the angles move.
HWY_INLINE Float continue_rotation(Float difference, Float delta) {
  const Mask short_way = (abs(delta) <= 90) & (abs(difference) < 180);
  if (HWY_LIKELY(all(short_way))) return difference;
  const auto wrap = [](Float angle)
                        HWY_ATTR { return angle - only(abs(angle) >= 180, 360 * ceil(angle / 360 - 0.5F)); };
  const Float unit = select(abs(wrap(difference)) < 0.001F, 360, 180);
  const Float centre = only(abs(delta) > unit / 2, unit * round(delta / unit));
  return select(short_way, difference, centre + wrap(difference - centre));
}

/// One timeline, in the lanes that it acts on.
class TimelineBlender {
 public:
  HWY_INLINE TimelineBlender(const animate::BlendLayer& layer, const rig::Timeline& timeline,
                             animate::TimelineBlend timeline_blend, Mask lanes)
      : layer_(layer),
        timeline_(timeline),
        adds_(timeline_blend.adds),
        weight_(load(layer.weights[timeline_blend.weight].data())),
        before_first_key_(layer.fading_out && timeline.mixing == Mixing::discrete
                              ? lanes
                              : load(layer.times.data()) < timeline.first_time),
        lanes_(timeline_blend.over ? lanes & !before_first_key_ : lanes) {}

  /// For a rotation that takes the short way round. `rotation_deltas` holds each lane's angle from the frame before.
  HWY_INLINE void blend_rotation(const animate::LocalPose& pose, float* rotation_deltas) const {
    write(pose, 0, [&](Float below, Float key, Float setup) HWY_ATTR {
      const Mask blending = lanes_ & (weight_ != 1) & ((!before_first_key_) | (below != setup));
      const Float delta = continue_rotation(only(blending, key - below), only(blending, load(rotation_deltas)));
      store(select(blending, delta, load(rotation_deltas)), rotation_deltas);
      return select(blending, below + delta * weight_, key);
    });
  }

  HWY_INLINE void blend(const animate::LocalPose& pose) const {
    for (Index offset = 0; offset < timeline_.count; ++offset)
      write(pose, offset, [this](Float below, Float key, Float setup) HWY_ATTR { return blended(below, key, setup); });
  }

 private:
  [[nodiscard]] HWY_INLINE Float blended(Float below, Float key, Float setup) const {
    const Mixing mixing = timeline_.mixing;
    const Float toward = mix(below, key, weight_);
    if (adds_)
      return select(before_first_key_, toward, below + (mixing == Mixing::addable ? key : key - setup) * weight_);
    if (mixing == Mixing::factor)
      return select(before_first_key_, toward, mix_scale(below, key, weight_, layer_.fading_out));
    if (mixing == Mixing::color) return clamp(toward, 0, 1);
    return is_discrete(mixing) ? key : toward;
  }

  template <class Formula>
  HWY_INLINE void write(const animate::LocalPose& pose, Index offset, const Formula& formula) const {
    const Index channel = timeline_.channel + offset;
    float* const values = pose.values + std::size_t{channel} * width;
    const Float setup = pose.setup[channel];
    const Float below = value_of(pose, channel);
    const Float key =
        select(before_first_key_, setup, load(layer_.sampled + std::size_t{timeline_.source + offset} * width));
    store(select(lanes_, formula(below, key, setup), below), values);
    pose.mark_written(channel);
  }

  const animate::BlendLayer& layer_;
  const rig::Timeline& timeline_;
  bool adds_;
  Float weight_;
  Mask before_first_key_;  ///< These lanes blend toward the setup value.
  Mask lanes_;
};

void blend(const animate::LocalPose& local, const animate::BlendLayer& layer) {
  const animate::LocalPose pose = local;
  const Mask lanes = mask_of(layer.lanes);
  const Mask attaching = mask_of(layer.attaching);
  const animate::TimelineBlend* blends = layer.blends;
  float* rotation_deltas = layer.rotation_deltas;
  for (const rig::Timeline& timeline : layer.clip->timelines) {
    const animate::TimelineBlend timeline_blend = *blends++;
    float* const delta = timeline.mixing == Mixing::rotation && rotation_deltas != nullptr
                             ? std::exchange(rotation_deltas, rotation_deltas + width)
                             : nullptr;
    if (timeline_blend.skipped || (timeline.mixing == Mixing::attachment && layer.attaching == 0)) continue;
    const TimelineBlender blender(layer, timeline, timeline_blend,
                                  timeline.mixing == Mixing::attachment ? attaching : lanes);
    delta != nullptr ? blender.blend_rotation(pose, delta) : blender.blend(pose);
  }
}

void open_channels(const animate::LocalPose& local, std::span<const rig::ChannelMask> masks) {
  const animate::LocalPose pose = local;
  for (std::size_t at = masks.size(); at-- > 0;) {
    const rig::ChannelMask mask = masks[at];
    const Index first = mask.target * rig::target_channels;
    if (first < pose.copied) break;
    const std::uint8_t written = pose.written[mask.target];
    pose.written[mask.target] = static_cast<std::uint8_t>(written | mask.channels);
    const auto fill = [&](Index channel)
                          HWY_ATTR { store(pose.setup[channel], pose.values + std::size_t{channel} * width); };
    // Short rows are quicker to fill than to choose from.
    if (width <= 4 && written == 0) {
      for_each_of<rig::target_channels>([&](Index field) HWY_ATTR { fill(first + field); });
    } else {
      for (Index fresh = mask.channels & ~Index{written}; fresh != 0; fresh &= fresh - 1)
        fill(first + static_cast<Index>(std::countr_zero(fresh)));
    }
  }
}

/// Brings an angle within half a turn of the setup pose's.
HWY_INLINE Float wrap_near(Float angle, float setup) { return angle - 360 * floor((angle - setup) / 360 + 0.5F); }

void finish_channels(const animate::SampledChannels& sampled) {
  const Mask lanes = mask_of(sampled.lanes);
  const auto edit = [lanes, first = sampled.values](Index channel, const auto& formula) HWY_ATTR {
    float* const values = first + std::size_t{channel} * width;
    store(select(lanes, formula(load(values)), load(values)), values);
  };
  for (const rig::Constant constant : sampled.constants)
    edit(constant.channel, [constant](Float /*old*/) HWY_ATTR { return Float{constant.value}; });
  for (const Index channel : sampled.wrapped)
    edit(channel, [&](Float angle) HWY_ATTR { return wrap_near(angle, sampled.setup[channel]); });
  for (const Index channel : sampled.clamped) edit(channel, [](Float color) HWY_ATTR { return clamp(color, 0, 1); });
}

constexpr animate::BlendKernels blend_kernels{open_channels, finish_channels, blend};

}  // namespace
}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
template <>
const marrow::animate::BlendKernels& marrow::simd::compiled<marrow::animate::BlendKernels, MARROW_LANES>(Simd simd) {
  return pick<animate::BlendKernels>(MARROW_PER_TARGET(blend_kernels), simd);
}
#endif
