// Works on whole channels of a local pose: it blends a sampled clip over them, and finishes those that are sampled.
// `below` is a channel's value before the clip. This file is compiled for each instruction set and width of block.
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animate/blend_kernels.cpp"
#include <hwy/foreach_target.h>

#include "animate/blend_layer.hpp"
#include "animate/channel-inl.hpp"

#if MARROW_HAS_BLOCKS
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

/// A clip that is fading out leaves its choices at once.
HWY_INLINE bool lets_go(const animate::BlendLayer& layer, const rig::Timeline& timeline) {
  return layer.fading_out && timeline.mixing() == Mixing::discrete;
}

/// One timeline, in the lanes that it acts on. It is `Started` if it has a key to show in every lane, as is usual.
template <bool Started>
class TimelineBlender {
 public:
  HWY_INLINE TimelineBlender(const animate::BlendLayer& layer, const rig::Timeline& timeline,
                             animate::TimelineBlend timeline_blend, Mask lanes)
      : samples_(layer.sampled + std::size_t{timeline.sample} * width),
        channel_(timeline.channel),
        count_(timeline.count),
        mixing_(timeline.mixing()),
        fading_out_(layer.fading_out),
        adds_(timeline_blend.adds),
        weight_(load(layer.weights[timeline_blend.weight].data())),
        before_first_key_(Started                    ? everywhere(false)
                          : lets_go(layer, timeline) ? lanes
                                                     : load(layer.times.data()) < timeline.first_time),
        lanes_(!Started && timeline_blend.over ? lanes & !before_first_key_ : lanes) {}

  /// For a rotation that takes the short way round. `rotation_deltas` holds each lane's angle from the frame before.
  HWY_INLINE void blend_rotation(const animate::LocalPose& pose, float* rotation_deltas) const {
    write(pose, 0, [&](Float below, Float key, Float setup) HWY_ATTR {
      const Mask blending = lanes_ & (weight_ != 1) & (Started ? lanes_ : (!before_first_key_) | (below != setup));
      const Float delta = continue_rotation(only(blending, key - below), only(blending, load(rotation_deltas)));
      store(select(blending, delta, load(rotation_deltas)), rotation_deltas);
      return select(blending, below + delta * weight_, key);
    });
  }

  HWY_INLINE void blend(const animate::LocalPose& pose) const {
    for (Index offset = 0; offset < count_; ++offset)
      write(pose, offset, [this](Float below, Float key, Float setup) HWY_ATTR { return blended(below, key, setup); });
  }

 private:
  [[nodiscard]] HWY_INLINE Float unless_started(Float before, Float after) const {
    return Started ? after : select(before_first_key_, before, after);
  }

  [[nodiscard]] HWY_INLINE Float blended(Float below, Float key, Float setup) const {
    const Float toward = mix(below, key, weight_);
    if (adds_) return unless_started(toward, below + (mixing_ == Mixing::addable ? key : key - setup) * weight_);
    if (mixing_ == Mixing::factor) return unless_started(toward, mix_scale(below, key, weight_, fading_out_));
    if (mixing_ == Mixing::color) return clamp(toward, 0, 1);
    return is_discrete(mixing_) ? key : toward;
  }

  template <class Formula>
  HWY_INLINE void write(const animate::LocalPose& pose, Index offset, const Formula& formula) const {
    const Index channel = channel_ + offset;
    float* const values = pose.values + std::size_t{channel} * width;
    const Float setup = pose.setup[channel];
    const Float below = value_of(pose, channel);
    const Float key = unless_started(setup, load(samples_ + std::size_t{offset} * width));
    store(select(lanes_, formula(below, key, setup), below), values);
  }

  // Copies, which the compiler knows that no store changes.
  const float* samples_;
  Index channel_;
  Index count_;
  Mixing mixing_;
  bool fading_out_;
  bool adds_;
  Float weight_;
  Mask before_first_key_;  ///< These lanes blend toward the setup value.
  Mask lanes_;
};

/// At full weight, most timelines simply replace what lies below.
HWY_INLINE void replace(const animate::LocalPose& pose, const rig::Timeline& timeline, const float* samples,
                        Mask lanes) {
  samples += std::size_t{timeline.sample} * width;
  for (Index channel = timeline.channel, end = channel + timeline.count; channel < end; ++channel, samples += width)
    store(select(lanes, load(samples), value_of(pose, channel)), pose.values + std::size_t{channel} * width);
}

void blend(const animate::LocalPose& local, const animate::BlendLayer& layer) {
  const animate::LocalPose pose = local;
  const Mask lanes = width == 1 ? everywhere(true) : mask_of(layer.lanes);
  float earliest = std::numeric_limits<float>::infinity();
  for_each_lane(layer.lanes, [&](Index lane) { earliest = std::min(earliest, layer.times[lane]); });

  const animate::TimelineBlend* blends = layer.blends;
  float* rotation_deltas = layer.rotation_deltas;
  for (const rig::Timeline& timeline : layer.clip->timelines) {
    const animate::TimelineBlend how = *blends++;
    float* const delta = timeline.mixing() == Mixing::rotation && rotation_deltas != nullptr
                             ? std::exchange(rotation_deltas, rotation_deltas + width)
                             : nullptr;
    if (how.skipped || (timeline.mixing() == Mixing::attachment && layer.attaching == 0)) continue;
    const auto apply = [&](const auto& blender) HWY_ATTR MARROW_INLINE_LAMBDA {
      delta != nullptr ? blender.blend_rotation(pose, delta) : blender.blend(pose);
    };
    if (timeline.first_time > earliest || is_discrete(timeline.mixing()) || timeline.mixing() == Mixing::color) {
      apply(TimelineBlender<false>(layer, timeline, how,
                                   timeline.mixing() == Mixing::attachment ? mask_of(layer.attaching) : lanes));
    } else if (!how.adds && !any(lanes & (load(layer.weights[how.weight].data()) != 1))) {
      replace(pose, timeline, layer.sampled, lanes);
    } else {
      apply(TimelineBlender<true>(layer, timeline, how, lanes));
    }
    pose.written[timeline.channel / rig::target_channels] |= static_cast<std::uint8_t>(timeline.mask);
  }
}

/// It reads up to a vector beyond the setup pose, as `Arena` allows, and may write as far beyond the bones.
void copy_setup(const animate::LocalPose& pose) {
  if constexpr (narrow) {
    const hn::ScalableTag<float> whole;
    const hn::RebindToSigned<decltype(whole)> ints;
    const auto each_four_times = hn::IndicesFromVec(whole, hn::ShiftRight<2>(hn::Iota(ints, 0)));
    const float* from = pose.setup;
    float* const end = pose.values + pose.copied * width;
    HWY_UNROLL(4)
    for (float* to = pose.values; to < end; to += full_width, from += full_width / width) {
      // For one lane this is quicker than `memcpy`, which is slow to start on a few kilobytes.
      const auto some = hn::LoadU(whole, from);
      hn::Store(width == 1 ? some : hn::TableLookupLanes(some, each_four_times), whole, to);
    }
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
    for (Index fresh = mask.channels & ~Index{written}; fresh != 0; fresh &= fresh - 1) {
      const std::size_t channel = first + static_cast<Index>(std::countr_zero(fresh));
      store(pose.setup[channel], pose.values + channel * width);
    }
  }
}

/// Brings an angle within half a turn of the setup pose's.
HWY_INLINE Float wrap_near(Float angle, float setup) { return angle - 360 * floor((angle - setup) / 360 + 0.5F); }

void finish_channels(const animate::SampledChannels& sampled) {
  const Mask lanes = mask_of(sampled.lanes);
  const rig::Destination destination = sampled.destination;
  const auto edit = [lanes, first = sampled.values](Index channel, const auto& formula) HWY_ATTR {
    float* const values = first + std::size_t{channel} * width;
    store(select(lanes, formula(load(values)), load(values)), values);
  };
  for (const rig::Constant& constant : sampled.constants)
    edit(constant.place.in(destination), [&constant](Float /*old*/) HWY_ATTR { return Float{constant.value}; });
  for (const rig::Place place : sampled.wrapped)
    edit(place.in(destination), [&](Float angle) HWY_ATTR { return wrap_near(angle, sampled.setup[place.channel]); });
  for (const rig::ChannelMask slot : sampled.slots) {
    for (Index colors = slot.channels & ~(1U << index_of(rig::SlotChannel::name)); colors != 0; colors &= colors - 1) {
      edit(slot.target * rig::target_channels + static_cast<Index>(std::countr_zero(colors)),
           [](Float color) HWY_ATTR { return clamp(color, 0, 1); });
    }
  }
}

constexpr animate::BlendKernels blend_kernels{copy_setup, open_channels, finish_channels, blend};

}  // namespace
}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
template <>
const marrow::animate::BlendKernels& marrow::simd::compiled<marrow::animate::BlendKernels, MARROW_LANES>(Simd simd) {
  return pick<animate::BlendKernels>(MARROW_PER_BLOCK_TARGET(blend_kernels), simd);
}
#endif
