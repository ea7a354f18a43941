// Sorts a block's items into sets that show the same meshes. Each set shares one walk through its slots, and one list
// of triangles.
#pragma once

#include <algorithm>

#include "draw/cpu/kernels.hpp"
#include "simd/prefetch.hpp"

namespace marrow::draw {

using ItemSpan = std::span<const SlotItem* const>;

/// Whether two items show the same meshes in the same order.
inline bool are_alike(const SlotItem& a, const SlotItem& b) {
  return a.signature == b.signature && a.range.vertices == b.range.vertices && a.range.indices == b.range.indices;
}

/// It sorts a few hundred items at a time, so that it needs no memory but its own.
class AlikeItems {
 public:
  AlikeItems(const WriteJob& job, const BlockItems& block)
      : job_(job), waiting_(block.first), last_(block.first + block.count) {}

  /// The next set of alike items. Empty at the end.
  ItemSpan next() {
    if (set_ == end_ && !refill()) return {};
    const SlotItem* const* const first = std::exchange(set_, set_ends_[sets_++]);
    return {first, set_};
  }

  /// For prefetching: one of the `WriteJob::max_group` items that are likely to be written after some part of a set.
  static const SlotItem& following(ItemSpan part, std::size_t index) { return *part.data()[part.size() + index]; }

 private:
  static constexpr std::size_t most = 256;

  [[nodiscard]] const SlotItem* item_at(std::size_t position) const {
    return &job_.items.slots[job_.by_block[position]];
  }

  bool refill() {
    if (waiting_ == last_) return false;
    const SlotItem** end = sorted_.data();
    while (waiting_ != last_ && end != &sorted_[most]) *end++ = item_at(waiting_++);
    set_ = sorted_.data();
    end_ = end;
    sets_ = 0;

    auto set_end = set_ends_.begin();
    for (const SlotItem** first = sorted_.data(); first != end; *set_end++ = first) {
      const auto is_alike = [model = *first](const SlotItem* item) { return are_alike(*model, *item); };
      first = job_.groups ? std::partition(first + 1, end, is_alike) : first + 1;
    }
    for (std::size_t i = 0; i < WriteJob::max_group; ++i)
      end[i] = item_at(std::min(waiting_ + i, job_.by_block.size() - 1));
    return true;
  }

  const WriteJob& job_;
  std::size_t waiting_;  ///< In `WriteJob::by_block`, as is the next: the first that is not yet sorted,
  std::size_t last_;     ///< and the end of the block.
  std::array<const SlotItem*, most + WriteJob::max_group> sorted_;
  std::array<const SlotItem* const*, most> set_ends_;
  std::size_t sets_ = 0;
  const SlotItem* const* set_ = nullptr;
  const SlotItem* const* end_ = nullptr;
};

}  // namespace marrow::draw
