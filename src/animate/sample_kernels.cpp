// Samples the curves of clips. This file is compiled once for each instruction set.
#include <bit>

#include "animate/sample.hpp"
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animate/sample_kernels.cpp"
#include <hwy/foreach_target.h>

#include "animate/across-channels-inl.hpp"
#include "animate/across-lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {
namespace {

/// Vectorises across characters if over two fifths of a full block play the clip, and otherwise across each
/// character's curves. Both give the same bits.
void sample_curves(const animate::SampleJob& job) {
  Sampler sampler(job.destination, job.width);
  for (const animate::ClipLanes group : job.groups) {
    if (group.clip->curve_sets.empty()) continue;
    const bool many = HWY_TARGET != HWY_EMU128 && job.width == width && 5 * std::popcount(group.lanes) > 2 * int{width};
    const KeyTable::Entry* entry = many ? job.table.find(*group.clip) : nullptr;
    if (many && entry == nullptr && job.table.suits(*group.clip)) entry = &add_to_table(*group.clip, job.table);
    if (entry != nullptr) {
      sample_lanes(*entry, job.table.stride(), job.times, mask_of(group.lanes), job.destination, job.values,
                   job.prefetch);
      continue;
    }
    for_each_lane(group.lanes,
                  [&](Index lane) HWY_ATTR { sampler.add(*group.clip, job.times[lane], job.values + lane); });
  }
  sampler.flush();
}

constexpr animate::SampleKernels kernels{sample_curves};

}  // namespace
}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const marrow::animate::SampleKernels& marrow::animate::sample_kernels(Simd simd) {
  return simd::pick<SampleKernels>(MARROW_PER_TARGET(kernels), simd);
}
#endif
