// This file is compiled once for each instruction set.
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
struct Cast {
  const rig::Clip* clip;
  rig::Lanes lanes;
};

/// Chooses the way to vectorise. Both give the same bits.
void sample_moving(Cast cast, const rig::LaneFloats& times, Sampler& sampler, KeyTable& table, float* rows) {
  if (5 * std::popcount(cast.lanes) > 2 * int{width} && (table.clip == cast.clip || KeyTable::suits(*cast.clip)))
    return sample_lanes(*cast.clip, times, mask_of(cast.lanes), table, rows);
  rig::for_each_lane(cast.lanes, [&](Index lane) HWY_ATTR { sampler.add(*cast.clip, times[lane], rows + lane); });
}

void sample(const rig::RigData& rig, const rig::Clip& clip, const rig::LaneFloats& times, rig::Lanes lanes,
            KeyTable& table, float* rows) {
  rig::LaneFloats clamped;
  store(only(load(times.data()) > 0, load(times.data())), clamped.data());
  Sampler sampler;
  sample_moving({&clip, lanes}, clamped, sampler, table, rows);
  sampler.flush();
  for (const auto [row, value] : clip.constants) store(value, rows + std::size_t{row} * width);
  for (const Index row : clip.wrapped) {
    float* const angles = rows + std::size_t{row} * width;
    store(wrap_near(load(angles), rig.setup[row]), angles);
  }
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

void finish(const rig::LocalPose& pose, const rig::Clip& clip, Mask lanes) {
  const auto edit = [&](Index row, const auto& formula) HWY_ATTR {
    float* const values = pose.values + std::size_t{row} * width;
    store(select(lanes, formula(load(values)), load(values)), values);
  };
  for (const rig::Constant constant : clip.departures)
    edit(constant.row, [constant](Float /*setup*/) HWY_ATTR { return Float{constant.value}; });
  for (const Index row : clip.wrapped) {
    if (pose.is_open(row)) edit(row, [&](Float angle) HWY_ATTR { return wrap_near(angle, pose.setup[row]); });
  }
}

void play(const rig::LocalPose& pose, const animate::Solos& solos, KeyTable& table) {
  std::array<Cast, width> all;
  Cast* end = all.data();
  for (rig::Lanes rest = solos.lanes; rest != 0; rest &= ~end++->lanes) {
    const rig::Clip* const clip = solos.clips[static_cast<Index>(std::countr_zero(rest))];
    rig::Lanes lanes = 0;
    for (Index lane = 0; lane < width; ++lane) lanes |= rig::Lanes{solos.clips[lane] == clip} << lane;
    *end = {clip, lanes & rest};
  }
  const std::span<const Cast> casts{all.data(), end};
  for (const Cast& cast : casts) open_rows(pose, *cast.clip);

  Sampler sampler;
  for (const Cast& cast : casts) sample_moving(cast, solos.times, sampler, table, pose.values);
  sampler.flush();
  for (const Cast& cast : casts) finish(pose, *cast.clip, mask_of(cast.lanes));
}

constexpr animate::Kernels sample_kernels{sample, blend, play};

}  // namespace
}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const marrow::animate::Kernels& marrow::animate::kernels(Simd simd) {
  return simd::pick<Kernels>(MARROW_PER_TARGET(sample_kernels), simd);
}
#endif
