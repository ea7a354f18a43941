#include "slots/slot_validity.hpp"

#include <algorithm>
#include <limits>

namespace marrow::slots {

SlotValidity::SlotValidity(const rig::RigData& rig, std::span<const animate::ClipTime> clips) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  if (clips.size() > ranges_.size()) return;
  for (const auto [clip, time] : clips) {
    Range& range = ranges_[count_++] = {clip->index};
    varies_ |= clip->slots_vary;
    if (rig.has_sliders || !clip->sequences.empty()) continue;
    const std::span<const float> changes = clip->slot_change_times;
    const auto next = std::ranges::upper_bound(changes, time, std::less<double>{});
    range.from = next != changes.begin() ? next[-1] : -infinity;
    range.until = infinity;
    if (next != changes.end()) range.until = *next;
  }
}

bool SlotValidity::is_sound(const rig::RigData& rig) const {
  return std::all_of(ranges_.begin(), ranges_.begin() + count_, [&](const Range& range) {
    const rig::Clip& clip = clip_of(rig, range);
    const auto is_inside = [&range](float key) { return range.from < key && key < range.until; };
    return (varies_ || !clip.slots_vary) && std::ranges::none_of(clip.slot_change_times, is_inside);
  });
}

}  // namespace marrow::slots
