// This file is compiled once for each instruction set.
#include <algorithm>
#include <bit>
#include <cmath>

#include "animate/sample.hpp"
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animate/sample_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {
namespace {

using rig::Index;
using rig::Sheet;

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

constexpr std::uint32_t key_floats = 6;
static_assert(sizeof(rig::Key) == key_floats * sizeof(float));

/// A bit for each moment of the page, up to that one.
HWY_INLINE std::uint32_t passed_at(std::size_t moment) { return (2U << moment % Sheet::page_moments) - 1; }

/// Where the keys in force lie, in floats. See `Sheet::turns`.
HWY_INLINE hn::Vec<Words> offsets_of(hn::Vec<Words> turns, hn::Vec<Words> passed) {
  const auto keys = hn::Add(hn::ShiftRight<16>(turns), hn::PopulationCount(hn::And(turns, passed)));
  return hn::Add(hn::ShiftLeft<2>(keys), hn::ShiftLeft<1>(keys));
}

/// c₁·u + c₂·u² + c₃·u³
struct Rise {
  Float slope;
  Float curve;
  Float twist;

  HWY_INLINE Float operator()(Float u) const { return mul_add(mul_add(twist, u, curve), u, slope) * u; }
};

/// One vector on its way to values: either some channels of one character, or one channel of a block's characters.
struct Strand {
  PerLane<std::uint32_t> offsets;  ///< Of its keys, in floats.
  Float elapsed;                   ///< Since the clip began, and then since they did.
  Rise time;
  Rise change;
  Float piece;  ///< Where the straight piece that holds the time begins, 0..0.9.
  PerLane<> values;
  const Sheet* sheet;
  std::size_t channel;
  float* out;
};

/// `key(lane)` points at a key, which the next follows.
template <class KeyOf>
HWY_INLINE void fetch(Strand& strand, const KeyOf& key) {
  const auto [start, value, time_slope, time_curve] = load_transposed(key);
  const auto [slope, curve, end, end_value] = load_transposed([&key](Index lane) { return key(lane) + 4; });
  strand.elapsed = strand.elapsed - start;
  strand.time = {time_slope, time_curve, end - start - time_slope - time_curve};
  strand.change = {slope, curve, end_value - value - slope - curve};
  strand.piece = only(strand.time(0.5F) < strand.elapsed, 0.5F);
  store(value, strand.values.data());
}

/// `step` is how far on each lane's channel is from the last one's.
HWY_NOINLINE void fetch_short(Strand& strand, std::size_t step) {
  const auto [times, values, scales] = strand.sheet->short_keys;
  std::array<std::array<float, key_floats + 2>, width> keys;
  for (std::size_t lane = 0; lane < width; ++lane) {
    const std::size_t key = strand.offsets[lane] / key_floats;
    const glm::vec2 scale = scales[strand.channel + step * lane];
    const auto widen = [scale](float value) { return value * scale.y; };
    keys[lane] = {
        times[key][0],         scale.x + widen(values[key][0]), times[key][1],     times[key][2],
        widen(values[key][1]), widen(values[key][2]),           times[key + 1][0], scale.x + widen(values[key + 1][0])};
  }
  fetch(strand, [&keys](Index lane) { return keys[lane].data(); });
}

HWY_INLINE void fetch_keys(Strand& strand, std::size_t step) {
  const auto* const keys = reinterpret_cast<const float*>(strand.sheet->keys);
  if (keys == nullptr) return fetch_short(strand, step);
  fetch(strand, [&](Index lane) { return keys + strand.offsets[lane]; });
}

/// A key is ten straight pieces between points of its cubics. After the half, three more tries find the piece.
HWY_INLINE void try_stride(Strand& strand, float stride) {
  const Float further = strand.piece + stride;
  strand.piece = select(strand.time(further) < strand.elapsed, further, strand.piece);
}

HWY_INLINE void evaluate(Strand& strand) {
  const Float from = strand.piece;
  const Float to = from + 0.1F;
  const Float share = ratio(strand.elapsed - strand.time(from), strand.time(to) - strand.time(from));
  store(load(strand.values.data()) + lerp(strand.change(from), strand.change(to), share), strand.values.data());
}

using Strands = std::array<Strand, 16>;

/// Sampling one vector is a long chain of dependent instructions, so many go through each step together.
HWY_NOINLINE void sample_strands(std::span<Strand> strands, std::size_t step) {
  for (Strand& strand : strands) fetch_keys(strand, step);
  for (const float stride : {0.2F, 0.1F, 0.1F}) {
    for (Strand& strand : strands) try_stride(strand, stride);
  }
  for (Strand& strand : strands) evaluate(strand);
}

/// Samples characters one by one, across their channels. Rows are `Stride` floats apart.
template <std::size_t Stride>
class Sampler {
 public:
  HWY_INLINE void add(const rig::Clip& clip, float time, float* out) {
    for (const Sheet& sheet : clip.sheets) {
      const std::size_t moment = moment_at(sheet, time);
      const std::uint32_t* const turns = sheet.turns + moment / Sheet::page_moments * sheet.rows.size();
      for (std::size_t channel = 0; channel < sheet.channels; channel += width) {
        if (count_ == strands_.size()) flush();
        Strand& strand = strands_[count_++];
        hn::Store(offsets_of(hn::LoadU(Words{}, turns + channel), hn::Set(Words{}, passed_at(moment))), Words{},
                  strand.offsets.data());
        strand.elapsed = time;
        strand.sheet = &sheet;
        strand.channel = channel;
        strand.out = out;
      }
    }
  }

  HWY_NOINLINE void flush() {
    const std::span<Strand> strands{strands_.data(), std::exchange(count_, 0)};
    sample_strands(strands, 1);
    for (const Strand& strand : strands) {
      const Index* const rows = &strand.sheet->rows[strand.channel];
      float* const out = strand.out;
      HWY_UNROLL(16)
      for (std::size_t lane = 0; lane < width; ++lane) {
        const std::size_t row = rows[lane];
        out[Stride >= Sheet::row_step ? row * (Stride / Sheet::row_step) : row * Stride / Sheet::row_step] =
            strand.values[lane];
      }
    }
  }

 private:
  Strands strands_;
  std::size_t count_ = 0;
};

/// Samples the lanes that play one sheet together, a channel at a time. Each vector is then a row as it stands.
HWY_NOINLINE void sample_together(const Sheet& sheet, const PerLane<>& times, Mask lanes, float* rows) {
  PerLane<std::int32_t> pages;
  PerLane<std::uint32_t> passed;
  for (std::size_t lane = 0; lane < width; ++lane) {
    const std::size_t moment = moment_at(sheet, times[lane]);
    pages[lane] = static_cast<std::int32_t>(moment / Sheet::page_moments * sheet.rows.size());
    passed[lane] = passed_at(moment);
  }
  Strands all;
  for (std::size_t channel = 0; channel < sheet.channels;) {
    const std::span<Strand> strands{all.data(), std::min(all.size(), sheet.channels - channel)};
    for (Strand& strand : strands) {
      const auto turns = hn::GatherIndex(Words{}, sheet.turns + channel, hn::Load(Ints{}, pages.data()));
      hn::Store(offsets_of(turns, hn::Load(Words{}, passed.data())), Words{}, strand.offsets.data());
      strand.elapsed = load(times.data());
      strand.sheet = &sheet;
      strand.channel = channel++;
    }
    sample_strands(strands, 0);
    for (const Strand& strand : strands) {
      float* const row = rows + std::size_t{sheet.rows[strand.channel]} / Sheet::row_step * width;
      store(select(lanes, load(strand.values.data()), load(row)), row);
    }
  }
}

template <std::size_t Stride>
HWY_INLINE void finish(const rig::Clip& clip, std::span<const rig::Constant> constants, const float* setup,
                       float* out) {
  for (const auto [row, value] : constants) out[row * Stride] = value;
  for (const Index row : clip.wrapped)
    out[row * Stride] -= 360 * std::floor((out[row * Stride] - setup[row]) / 360 + 0.5F);
}

void sample(const rig::RigData& rig, const rig::Clip& clip, float time, float* values) {
  Sampler<1> sampler;
  sampler.add(clip, time, values);
  sampler.flush();
  finish<1>(clip, clip.constants, rig.setup.data(), values);
}

/// Gives the other lanes the setup value in the rows that a clip is about to write.
void open_rows(rig::LocalPose pose, const rig::Clip& clip) {
  const auto open = [pose](Index row) HWY_ATTR {
    store(pose.setup[row], pose.values + std::size_t{row} * width);
    pose.mark_open(row);
  };
  for (const Sheet& sheet : clip.sheets) {
    for (const Index row : sheet.rows.first(sheet.channels)) open(row / Sheet::row_step);
  }
  for (const rig::Constant& constant : clip.departures) open(constant.row);
}

void play(const rig::LocalPose& pose, std::span<const animate::Solo> solos) {
  std::uint64_t seen = 0;
  for (const animate::Solo& solo : solos) {
    const std::uint64_t bit = solo.clip->index < 64 ? std::uint64_t{1} << solo.clip->index : 0;
    if ((seen & bit) == 0) open_rows(pose, *solo.clip);
    seen |= bit;
  }

  // If most lanes play one clip, the middle one does, since worlds seat such characters side by side.
  const rig::Clip* common = solos.empty() ? nullptr : solos[solos.size() / 2].clip;
  if (std::ranges::count(solos, common, &animate::Solo::clip) * 3 < 2 * std::ptrdiff_t{width}) common = nullptr;
  PerLane<> times{};
  rig::Lanes together = 0;
  Sampler<width> sampler;
  for (const auto [clip, time, lane] : solos) {
    if (clip != common) {
      sampler.add(*clip, time, pose.values + lane);
    } else {
      times[lane] = time;
      together |= 1U << lane;
    }
  }
  if (common != nullptr) {
    for (const Sheet& sheet : common->sheets) sample_together(sheet, times, mask_of(together), pose.values);
  }
  sampler.flush();
  for (const animate::Solo& solo : solos)
    finish<width>(*solo.clip, solo.clip->departures, pose.setup, pose.values + solo.lane);
}

constexpr animate::Kernels sample_kernels{sample, play};

}  // namespace
}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const marrow::animate::Kernels& marrow::animate::kernels(Simd simd) {
  return simd::pick<Kernels>(MARROW_PER_TARGET(sample_kernels), simd);
}
#endif
