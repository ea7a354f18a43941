// What one clip's timelines do to the rows of a block.
#if defined(MARROW_ANIMATE_BLEND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_ANIMATE_BLEND_INL
#undef MARROW_ANIMATE_BLEND_INL
#else
#define MARROW_ANIMATE_BLEND_INL
#endif

#include "animate/coat.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

using rig::Mixing;

HWY_INLINE Float mix(Float from, Float to, Float weight) {
  return select(weight == 1, to, from + (to - from) * weight);
}

/// Magnitudes blend and one side gives the sign, so a flip never passes through zero.
HWY_INLINE Float mix_scale(Float from, Float to, Float weight, bool out) {
  const auto signed_like = [](Float size, Float sign)
                               HWY_ATTR { return only(sign != 0, hn::CopySign(size.raw, sign.raw)); };
  return out ? select(weight == 1, to, mix(from, signed_like(to, from), weight))
             : mix(signed_like(from, to), to, weight);
}

/// The way round from one angle to another. It is the short way at first, and then stays so however they move.
HWY_INLINE Float follow_sweep(Float difference, Float sweep) {
  const Mask short_way = (abs(sweep) <= 90) & (abs(difference) < 180);
  if (HWY_LIKELY(all(short_way))) return difference;
  const auto wrap = [](Float angle)
                        HWY_ATTR { return angle - only(abs(angle) >= 180, 360 * ceil(angle / 360 - 0.5F)); };
  const Float unit = select(abs(wrap(difference)) < 0.001F, 360, 180);
  const Float centre = only(abs(sweep) > unit / 2, unit * Float{hn::Round((sweep / unit).raw)});
  return select(short_way, difference, centre + wrap(difference - centre));
}

/// One timeline, in the lanes that it acts on.
class Brush {
 public:
  HWY_INLINE Brush(const animate::Coat& coat, const rig::Timeline& timeline, animate::Dab dab, Mask lanes)
      : coat_(coat),
        timeline_(timeline),
        adds_(dab.adds),
        weight_(load(coat.weights[dab.weight].data())),
        keyless_(coat.out && timeline.mixing == Mixing::discrete ? lanes
                                                                 : load(coat.times.data()) < timeline.first_time),
        lanes_(dab.over ? lanes & !keyless_ : lanes) {}

  /// For a rotation that minds the way round.
  HWY_INLINE void turn(const rig::LocalPose& pose, float* sweeps) const {
    paint(pose, 0, [&](Float below, Float key, Float setup) HWY_ATTR {
      const Mask partly = lanes_ & (weight_ != 1) & ((!keyless_) | (below != setup));
      const Float sweep = follow_sweep(only(partly, key - below), only(partly, load(sweeps)));
      store(select(partly, sweep, load(sweeps)), sweeps);
      return select(partly, below + sweep * weight_, key);
    });
  }

  HWY_INLINE void blend(const rig::LocalPose& pose) const {
    for (rig::Index channel = 0; channel < timeline_.channels; ++channel)
      paint(pose, channel, [this](Float below, Float key, Float setup) HWY_ATTR { return blended(below, key, setup); });
  }

 private:
  [[nodiscard]] HWY_INLINE Float blended(Float below, Float key, Float setup) const {
    const Mixing mixing = timeline_.mixing;
    const Float toward = mix(below, key, weight_);
    if (adds_) return select(keyless_, toward, below + (mixing == Mixing::addable ? key : key - setup) * weight_);
    if (mixing == Mixing::factor) return select(keyless_, toward, mix_scale(below, key, weight_, coat_.out));
    if (mixing == Mixing::color) return clamp(toward, 0, 1);
    return animate::is_discrete(mixing) ? key : toward;
  }

  template <class Formula>
  HWY_INLINE void paint(const rig::LocalPose& pose, rig::Index channel, const Formula& formula) const {
    const rig::Index row = timeline_.row + channel;
    float* const values = pose.values + std::size_t{row} * width;
    const Float setup = pose.setup[row];
    const Float below = pose.is_open(row) ? load(values) : setup;
    const Float key = select(keyless_, setup, load(coat_.sampled + std::size_t{timeline_.source + channel} * width));
    store(select(lanes_, formula(below, key, setup), below), values);
    pose.mark_open(row);
  }

  const animate::Coat& coat_;
  const rig::Timeline& timeline_;
  bool adds_;
  Float weight_;
  Mask keyless_;
  Mask lanes_;
};

inline void blend(const rig::LocalPose& local, const animate::Coat& coat) {
  const rig::LocalPose pose = local;
  const Mask lanes = mask_of(coat.lanes);
  const Mask attaching = mask_of(coat.attaching);
  const animate::Dab* dabs = coat.dabs;
  float* sweeps = coat.sweeps;
  for (const rig::Timeline& timeline : coat.clip->timelines) {
    const animate::Dab dab = *dabs++;
    float* const sweep =
        timeline.mixing == Mixing::rotation && sweeps != nullptr ? std::exchange(sweeps, sweeps + width) : nullptr;
    if (dab.skipped || (timeline.mixing == Mixing::attachment && coat.attaching == 0)) continue;
    const Brush brush(coat, timeline, dab, timeline.mixing == Mixing::attachment ? attaching : lanes);
    sweep != nullptr ? brush.turn(pose, sweep) : brush.blend(pose);
  }
}

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
