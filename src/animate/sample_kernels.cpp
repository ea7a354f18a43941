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
using Cubics = std::array<Float, 4>;

/// The key that each channel is in.
HWY_INLINE const std::uint16_t* keys_at(const Sheet& sheet, float time) {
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
  return sheet.keys_at + (reached - 1) * sheet.rows.size();
}

/// How far a cubic has come from its start.
HWY_INLINE Float rise(const Cubics& cubic, Float u) { return mul_add(mul_add(cubic[3], u, cubic[2]), u, cubic[1]) * u; }

/// A key is ten straight pieces between points of its cubics. Four tries find the piece.
HWY_INLINE Float evaluate(const Cubics& timing, const Cubics& value, Float time) {
  const Float elapsed = time - timing[0];
  Float from = 0;
  for (const float stride : {0.5F, 0.2F, 0.1F, 0.1F})
    from = select(rise(timing, from + stride) < elapsed, from + stride, from);
  const Float to = from + 0.1F;
  const Float start = rise(timing, from);
  return value[0] + lerp(rise(value, from), rise(value, to), ratio(elapsed - start, rise(timing, to) - start));
}

HWY_NOINLINE Cubics widen(const Sheet& sheet, const std::uint16_t* keys, std::size_t first) {
  std::array<rig::Cubic, width> values{};
  for (std::size_t lane = 0; lane < std::min<std::size_t>(width, sheet.rows.size() - first); ++lane) {
    const glm::vec2 scale = sheet.short_scales[first + lane];
    std::ranges::transform(sheet.short_values[keys[lane]], values[lane].begin(),
                           [scale](float value) { return value * scale.y; });
    values[lane][0] += scale.x;
  }
  return load_transposed([&values](Index lane) { return values[lane].data(); });
}

template <std::size_t Stride>
HWY_INLINE void sample_sheet(const Sheet& sheet, float time, float* out) {
  alignas(64) std::array<float, Sheet::max_channels> sampled;
  const std::span<const Index> rows = sheet.rows;
  const std::uint16_t* keys = keys_at(sheet, time);
  for (std::size_t first = 0; first < rows.size(); first += width, keys += width) {
    const Cubics timing =
        load_transposed([&](Index lane) { return sheet.timings[sheet.timing_of[keys[lane]]].data(); });
    const Cubics value = sheet.values != nullptr
                             ? load_transposed([&](Index lane) { return sheet.values[keys[lane]].data(); })
                             : widen(sheet, keys, first);
    store(evaluate(timing, value, time), &sampled[first]);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) out[rows[i] * Stride] = sampled[i];
}

template <std::size_t Stride>
HWY_INLINE void sample_clip(const rig::Clip& clip, float time, const float* setup, float* out) {
  for (const Sheet& sheet : clip.sheets) sample_sheet<Stride>(sheet, time, out);
  for (const auto [row, value] : clip.constants) out[row * Stride] = value;
  for (const Index row : clip.wrapped)
    out[row * Stride] -= 360 * std::floor((out[row * Stride] - setup[row]) / 360 + 0.5F);
}

void sample(const rig::RigData& rig, const rig::Clip& clip, float time, float* values) {
  sample_clip<1>(clip, time, rig.setup.data(), values);
}

/// Gives the other lanes the setup value in the rows that a clip is about to write.
void open_rows(rig::LocalPose pose, const rig::Clip& clip) {
  for (const rig::Touch touch : clip.touches) {
    const unsigned opened = pose.opened[touch.part];
    pose.opened[touch.part] = static_cast<std::uint8_t>(opened | touch.rows);
    for (unsigned rows = touch.rows & ~opened; rows != 0; rows &= rows - 1) {
      const std::size_t row = touch.part * rig::part_rows + static_cast<Index>(std::countr_zero(rows));
      store(pose.setup[row], pose.values + row * width);
    }
  }
}

void play(const rig::LocalPose& pose, std::span<const animate::Solo> solos) {
  std::uint64_t seen = 0;
  for (const animate::Solo& solo : solos) {
    const std::uint64_t bit = solo.clip->index < 64 ? std::uint64_t{1} << solo.clip->index : 0;
    if ((seen & bit) == 0) open_rows(pose, *solo.clip);
    seen |= bit;
  }
  for (const animate::Solo& solo : solos)
    sample_clip<width>(*solo.clip, solo.time, pose.setup, pose.values + solo.lane);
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
