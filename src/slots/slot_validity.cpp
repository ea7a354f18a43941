#include "slots/slot_validity.hpp"

#include <algorithm>
#include <limits>

namespace marrow::slots {

SlotValidity::SlotValidity(const rig::RigData& rig, std::span<const animate::ClipTime> clips) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  if (clips.size() > most_clips || rig.clips.size() > UINT16_MAX) return;
  for (const auto [clip, time] : clips) {
    numbers_[count_] = static_cast<std::uint16_t>(number_of(*clip));
    Range& range = ranges_[count_++];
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
  for (std::size_t at = 0; at < count_; ++at) {
    const rig::Clip& clip = clip_at(rig, at);
    const auto is_inside = [range = ranges_[at]](float key) { return range.from < key && key < range.until; };
    if ((clip.slots_vary && !varies_) || std::ranges::any_of(clip.slot_change_times, is_inside)) return false;
  }
  return true;
}

}  // namespace marrow::slots
