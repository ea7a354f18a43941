// Samples characters one by one, for when few in a block play the same clip. Each lane holds one curve.
#if defined(MARROW_ANIMATE_ACROSS_CHANNELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_ANIMATE_ACROSS_CHANNELS_INL
#undef MARROW_ANIMATE_ACROSS_CHANNELS_INL
#else
#define MARROW_ANIMATE_ACROSS_CHANNELS_INL
#endif

#include <span>
#include <utility>

#include "animate/key-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

/// The position of the last of `key_times` that the time has reached. The first of them is 0.
HWY_INLINE std::size_t key_time_at(const CurveSet& curves, float time) {
  std::size_t first = 0;
  std::size_t vectors = curves.key_times.size() / width;
  while (vectors > 8) {
    const std::size_t half = vectors / 2;
    first += curves.key_times[first + half * width] <= time ? half * width : 0;
    vectors -= half;
  }
  std::size_t reached = first;
  for (std::size_t i = 0; i < vectors; ++i)
    reached += hn::CountTrue(Floats{}, (load_unaligned(&curves.key_times[first + i * width]) <= time).raw);
  return reached - 1;
}

/// Where the keys in force lie, in floats, for a vector of curves. `reached` is from `key_time_at`.
HWY_INLINE hn::Vec<Words> offsets_at(const CurveSet& curves, std::size_t reached, std::size_t curve) {
  const auto words =
      hn::LoadU(Words{}, curves.key_index + reached / CurveSet::span_times * curves.channels.size() + curve);
  const auto passed = hn::Set(Words{}, (2U << reached % CurveSet::span_times) - 1);
  const auto keys = hn::Add(hn::ShiftRight<16>(words), bit_counts(hn::And(words, passed)));
  return hn::Add(hn::ShiftLeft<2>(keys), hn::ShiftLeft<1>(keys));
}

/// One vector of curves, while it is being sampled.
struct PendingSample {
  HWY_INLINE void fetch() {
    if (const auto* const floats = reinterpret_cast<const float*>(curves->keys)) {
      keys = load_keys([&](Index lane) { return floats + offsets[lane]; });
      return;
    }
    PerLane<Index> curve_in;
    for (Index lane = 0; lane < width; ++lane) {
      offsets[lane] /= key_floats;
      curve_in[lane] = curve + lane;
    }
    load_short_keys(*curves, offsets, curve_in, keys);
  }

  PerLane<Index> offsets;
  Keys keys;
  Search search;
  PerLane<> values;
  const CurveSet* curves;
  float* out;
  Index curve;
  float time;
};

/// Sampling one vector is a long chain of dependent instructions, so many go through each step together.
HWY_NOINLINE inline void sample_all(std::span<PendingSample> samples) {
  for (PendingSample& sample : samples) {
    sample.fetch();
    sample.search.begin(sample.keys.time, sample.time);
  }
  for (PendingSample& sample : samples) {
    Search search = sample.search;
    for_each_of<Search::strides.size()>([&](Index i)
                                            HWY_ATTR { search.try_stride(sample.keys.time, Search::strides[i]); });
    sample.search.segment = search.segment;
  }
  for (PendingSample& sample : samples)
    spill(sample.search.value(sample.keys.value, sample.search.fraction(sample.keys.time)).raw, sample.values.data());
}

/// Collects vectors of curves, from any characters and clips, and samples them 16 at a time.
class Sampler {
 public:
  Sampler(rig::Destination destination, Index block_width) : destination_(destination), block_width_(block_width) {}

  /// `out` points at the character's lane of channel 0. Nothing is written before `flush`, or a later `add`.
  HWY_INLINE void add(const rig::Clip& clip, float time, float* out) {
    for (const CurveSet& curves : clip.curve_sets) {
      const std::size_t reached = key_time_at(curves, time);
      for (Index curve = 0; curve < curves.count; curve += width) {
        if (count_ == samples_.size()) flush();
        PendingSample& sample = samples_[count_++];
        spill(offsets_at(curves, reached, curve), sample.offsets.data());
        sample.curves = &curves;
        sample.out = out;
        sample.curve = curve;
        sample.time = time;
      }
    }
  }

  HWY_NOINLINE void flush() {
    if (count_ == 0) return;
    const std::span<PendingSample> samples{samples_.data(), std::exchange(count_, 0)};
    sample_all(samples);
    const std::size_t stride = block_width_;
    const auto scatter = [&](auto scale) HWY_ATTR {
      for (const PendingSample& sample : samples) {
        const Index* const places = sample.curves->places(destination_) + sample.curve;
        float* const out = sample.out;
        HWY_UNROLL(16)
        for (std::size_t lane = 0; lane < width; ++lane) out[places[lane] * scale] = sample.values[lane];
      }
    };
    stride == 1 ? scatter(std::integral_constant<std::size_t, 1>{}) : scatter(stride);
  }

 private:
  rig::Destination destination_;
  Index block_width_;
  std::array<PendingSample, 16> samples_;
  std::size_t count_ = 0;
};

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
