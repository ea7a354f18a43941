#include "format/normalize_keys.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "format/assemble.hpp"
#include "format/error.hpp"

namespace marrow::format {
namespace {

/// Sorts timelines by time. Keys of equal time keep their order.
class KeySorter {
 public:
  explicit KeySorter(Description& file) : file_(file) {}

  /// `arrays` are those of one timeline, each with the same number of items for every key.
  template <class Key, class TimeOf, class... Arrays>
  void sort(std::span<const Key>& keys, TimeOf time_of, Arrays&... arrays) {
    if (std::ranges::is_sorted(keys, {}, time_of)) return;
    // A NaN cannot be sorted. The description's check refuses it.
    if (std::ranges::any_of(
            keys, [](float time) { return std::isnan(time); }, time_of))
      return;

    order_.resize(keys.size());
    std::iota(order_.begin(), order_.end(), std::size_t{0});
    std::ranges::stable_sort(order_, {}, [&](std::size_t key) { return std::invoke(time_of, keys[key]); });
    permute(keys);
    (permute(arrays), ...);
  }

  template <class... Arrays>
  void sort_curves(Curves& curves, Arrays&... arrays) {
    sort(curves.times, std::identity{}, curves.kinds, curves.values, curves.handles, arrays...);
  }

  [[nodiscard]] bool moved_any() const { return !order_.empty(); }

 private:
  /// Makes a copy, because two timelines may share an array.
  template <class Item>
  void permute(std::span<Item>& items) {
    const std::size_t width = items.size() / order_.size();
    const auto sorted = allocate<std::remove_const_t<Item>>(file_, items.size());
    auto out = sorted.begin();
    for (const std::size_t key : order_) out = std::ranges::copy(items.subspan(key * width, width), out).out;
    items = sorted;
  }

  Description& file_;
  std::vector<std::size_t> order_;
};

void sort_keys(Description& file, Animation& animation) {
  KeySorter sorter(file);
  for (CurveTimeline& timeline : animation.curves) sorter.sort_curves(timeline.curves);
  for (DeformTimeline& timeline : animation.deforms) sorter.sort_curves(timeline.progress, timeline.keys);
  for (AttachmentTimeline& timeline : animation.attachments)
    sorter.sort(timeline.times, std::identity{}, timeline.names);
  for (SequenceTimeline& timeline : animation.sequences) sorter.sort(timeline.keys, &SequenceKey::time);
  for (OrderTimeline& timeline : animation.orders) sorter.sort(timeline.keys, &OrderKey::time);
  for (ResetTimeline& timeline : animation.resets) sorter.sort(timeline.times, std::identity{});
  sorter.sort(animation.events, &EventKey::time);
  if (sorter.moved_any()) {
    warn(file.warnings,
         join("animation ", Quoted{animation.name}, ": some keys are out of time order, and were sorted"));
  }
}

/// Makes each angle lie the short way round from the one before.
void unwrap_angles(std::span<float> angles, const Traits& traits) {
  if (angles.empty()) return;
  // Sums are in doubles, so that rounding does not build up from key to key.
  double written = angles[0];
  double unwrapped = written;
  for (float& angle : angles.subspan(1)) {
    const double difference = angle - written;
    double arc = difference - 360 * std::floor(difference / 360 + 0.5);
    if (traits.half_turn_keeps_sign && arc == -180 && difference > 0) arc = 180;
    written = angle;
    unwrapped += arc;
    angle = static_cast<float>(unwrapped);
  }
}

/// For keys that have one curve, on the unit square, stored as their first channel's handles. Fills in every
/// channel's. A deform timeline has no values, and runs from 0 to 1.
void make_handles_absolute(const Curves& curves) {
  const auto& [times, kinds, values, handles] = curves;
  if (handles.empty()) return;
  const std::size_t channels = handles.size() / times.size();
  for (std::size_t key = 0; key + 1 < times.size(); ++key) {
    const Handles unit = handles[key * channels];
    for (std::size_t at = key * channels; at < (key + 1) * channels; ++at) {
      const glm::vec2 from{times[key], values.empty() ? 0 : values[at]};
      const glm::vec2 to{times[key + 1], values.empty() ? 1 : values[at + channels]};
      handles[at] = {from + unit.out * (to - from), from + unit.in * (to - from)};
    }
  }
}

}  // namespace

void normalize_keys(Description& file, Animation& animation) {
  // Angles and handles depend on the next key, so the order comes first.
  sort_keys(file, animation);
  for (const CurveTimeline& timeline : animation.curves) {
    if (timeline.keyed == Keyed::rotate && file.traits.rotation_short_way)
      unwrap_angles(timeline.curves.values, file.traits);
  }
  if (file.traits.curve_per_channel) return;
  for (const CurveTimeline& timeline : animation.curves) make_handles_absolute(timeline.curves);
  for (const DeformTimeline& timeline : animation.deforms) make_handles_absolute(timeline.progress);
}

}  // namespace marrow::format
