// Samples characters one by one. A vector holds some of one character's channels.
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
namespace marrow::HWY_NAMESPACE {

/// The latest of a sheet's moments that the time has reached. The first is 0.
HWY_INLINE std::size_t moment_at(const Sheet& sheet, float time) {
  std::size_t first = 0;
  std::size_t vectors = sheet.moments.size() / width;
  while (vectors > 8) {
    const std::size_t half = vectors / 2;
    first += sheet.moments[first + half * width] <= time ? half * width : 0;
    vectors -= half;
  }
  std::size_t reached = first;
  for (std::size_t i = 0; i < vectors; ++i)
    reached += hn::CountTrue(Floats{}, (load_unaligned(&sheet.moments[first + i * width]) <= time).raw);
  return reached - 1;
}

/// Where the keys in force at a moment lie, in floats. See `Sheet::turns`.
HWY_INLINE hn::Vec<Words> offsets_at(const Sheet& sheet, std::size_t moment, std::size_t channel) {
  const auto turns = hn::LoadU(Words{}, sheet.turns + moment / Sheet::page_moments * sheet.rows.size() + channel);
  const auto passed = hn::Set(Words{}, (2U << moment % Sheet::page_moments) - 1);
  const auto keys = hn::Add(hn::ShiftRight<16>(turns), hn::PopulationCount(hn::And(turns, passed)));
  return hn::Add(hn::ShiftLeft<2>(keys), hn::ShiftLeft<1>(keys));
}

/// One vector on its way to values.
struct Strand {
  HWY_INLINE void fetch() {
    if (const auto* const floats = reinterpret_cast<const float*>(sheet->keys)) {
      keys = load_keys([&](Index lane) { return floats + offsets[lane]; });
      return;
    }
    PerLane<Index> channels;
    for (Index lane = 0; lane < width; ++lane) {
      offsets[lane] /= key_floats;
      channels[lane] = channel + lane;
    }
    load_short_keys(*sheet, offsets, channels, keys);
  }

  PerLane<Index> offsets;
  Keys keys;
  Search search;
  PerLane<> values;
  const Sheet* sheet;
  float* out;
  Index channel;
  float time;
};

/// Sampling one vector is a long chain of dependent instructions, so many go through each step together.
HWY_NOINLINE inline void sample_strands(std::span<Strand> strands) {
  for (Strand& strand : strands) {
    strand.fetch();
    strand.search.begin(strand.keys.time, strand.time);
  }
  for (const float stride : Search::strides) {
    for (Strand& strand : strands) strand.search.try_stride(strand.keys.time, stride);
  }
  for (Strand& strand : strands)
    spill(strand.search.value(strand.keys.value, strand.search.share(strand.keys.time)).raw, strand.values);
}

class Sampler {
 public:
  /// `out` is the lane of row 0.
  HWY_INLINE void add(const rig::Clip& clip, float time, float* out) {
    for (const Sheet& sheet : clip.sheets) {
      const std::size_t moment = moment_at(sheet, time);
      for (Index channel = 0; channel < sheet.channels; channel += width) {
        if (count_ == strands_.size()) flush();
        Strand& strand = strands_[count_++];
        spill(offsets_at(sheet, moment, channel), strand.offsets);
        strand.sheet = &sheet;
        strand.out = out;
        strand.channel = channel;
        strand.time = time;
      }
    }
  }

  HWY_NOINLINE void flush() {
    if (count_ == 0) return;
    const std::span<Strand> strands{strands_.data(), std::exchange(count_, 0)};
    sample_strands(strands);
    for (const Strand& strand : strands) {
      const Index* const rows = &strand.sheet->rows[strand.channel];
      float* const out = strand.out;
      HWY_UNROLL(16)
      for (std::size_t lane = 0; lane < width; ++lane) {
        const std::size_t row = rows[lane];
        out[width >= Sheet::row_step ? row * (width / Sheet::row_step) : row * width / Sheet::row_step] =
            strand.values[lane];
      }
    }
  }

 private:
  std::array<Strand, 16> strands_;
  std::size_t count_ = 0;
};

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
