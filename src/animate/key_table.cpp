#include "animate/key_table.hpp"

#include <algorithm>

namespace marrow::animate {
namespace {

constexpr Index most_table_keys = 4096;
constexpr Index most_entries = 4;
constexpr Index spare_keys = 768;           ///< A rig with small clips gets room for several, up to this.
constexpr Index tail_keys = 2 * max_lanes;  ///< Kernels load and store whole vectors beyond the last key.

struct ClipSize {
  Index keys = 0;
  Index curves = 0;
};

ClipSize size_of(const rig::Clip& clip) {
  ClipSize size;
  for (const rig::CurveSet& curves : clip.curve_sets)
    size = {std::min(size.keys + curves.key_count, most_table_keys + 1), size.curves + curves.count};
  return size;
}

bool has_few_keys(const rig::Clip& clip, ClipSize size) {
  const auto are_short = [](const rig::CurveSet& curves) { return curves.key_count <= 32 * curves.count; };
  return size.keys <= most_table_keys && std::ranges::all_of(clip.curve_sets, are_short);
}

}  // namespace

bool KeyTable::suits(const rig::Clip& clip) const {
  const ClipSize size = size_of(clip);
  return size.keys + tail_keys <= stride_ && size.curves <= timings_.size() && has_few_keys(clip, size);
}

void KeyTable::reserve(const rig::RigData& rig) {
  ClipSize several;
  for (const rig::Clip& clip : rig.clips) {
    const auto [keys, curves] = size_of(clip);
    if (!has_few_keys(clip, {keys, curves})) continue;
    several = {std::min(several.keys + keys, spare_keys), std::min(several.curves + curves, spare_keys / 4)};
    // A little more than the largest clip, for one that is layered over it.
    stride_ = std::max(stride_, std::max(keys + keys / 32, several.keys) + tail_keys);
    timings_.resize(std::max<std::size_t>({timings_.size(), curves + curves / 4, several.curves}));
  }
  floats_.grow(std::size_t{fields} * stride_);
  entries_.reserve(most_entries);
  clear();
}

KeyTable::Entry& KeyTable::add(const rig::Clip& clip) {
  const auto [keys, curves] = size_of(clip);
  if (entries_.size() == most_entries || used_keys_ + keys + tail_keys > stride_ ||
      used_timings_ + curves > timings_.size())
    clear();
  entries_.push_back({&clip, floats_.data() + used_keys_, std::span{timings_}.subspan(used_timings_, curves)});
  used_keys_ += keys;
  used_timings_ += curves;
  return entries_.back();
}

void KeyTable::clear() {
  entries_.clear();
  used_keys_ = used_timings_ = 0;
}

}  // namespace marrow::animate
