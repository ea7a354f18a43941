// Sorts a task's items into sets that show the same meshes. Each set shares one walk through its slots, and one list
// of triangles.
#pragma once

#include <algorithm>
#include <bit>

#include "draw/cpu/kernels.hpp"

namespace marrow::draw {

using ItemSpan = std::span<const SlotItem* const>;

/// It sorts a few hundred items at a time, so that it needs no memory but its own.
class AlikeItems {
 public:
  AlikeItems(const WriteJob& job, const SlotTask& task)
      : job_(job), waiting_(task.first), last_(task.first + task.count) {}

  /// The next set of alike items. Empty at the end.
  ItemSpan next() {
    if (at_ == count_ && !refill()) return {};
    const std::size_t first = std::exchange(at_, set_ends_[sets_++]);
    return {&sorted_[first], at_ - first};
  }

  /// For prefetching: the first item of the set that `next` will give after that many others, or null if unknown.
  [[nodiscard]] const SlotItem* later_set(std::size_t others) const {
    std::size_t first = at_;
    for (std::size_t i = 0; i < others && first < count_; ++i) first = set_ends_[sets_ + i];
    return first < count_ ? sorted_[first] : nullptr;
  }

  /// If the job prefetches: one of the `WriteJob::max_group` items that are likely to be written after some part of a
  /// set.
  static const SlotItem& following(ItemSpan part, std::size_t index) { return *part.data()[part.size() + index]; }

 private:
  static constexpr std::size_t most = 256;

  [[nodiscard]] const SlotItem* item_at(std::size_t position) const {
    return &job_.items.slots[job_.by_block[position]];
  }

  bool refill() {
    const std::size_t count = std::min(last_ - waiting_, most);
    if (count == 0) return false;
    bool all_alike = job_.groups;
    for (std::size_t i = 0; i < count; ++i) sorted_[i] = item_at(waiting_ + i);
    for (std::size_t i = 1; i < count && all_alike; ++i) all_alike = are_alike(*sorted_[0], *sorted_[i]);
    set_ends_[0] = count;
    if (!all_alike && count > 1) sort(count);

    waiting_ += count;
    count_ = count;
    sets_ = at_ = 0;
    for (std::size_t i = 0; job_.prefetches && i < WriteJob::max_group; ++i)
      sorted_[count + i] = item_at(std::min(waiting_ + i, job_.by_block.size() - 1));
    return true;
  }

  /// A counting sort by set.
  void sort(std::size_t count) {
    std::array<const SlotItem*, most> items;
    std::array<const SlotItem*, most> models;
    std::array<std::uint8_t, most> set_of;
    // A hash table by signature, with linear probing. An entry is one more than a set's number, or 0.
    std::array<std::uint16_t, 4 * most> table;
    const std::size_t mask = std::bit_ceil(4 * count) - 1;
    std::fill_n(table.begin(), mask + 1, 0);
    std::size_t sets = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const SlotItem& item = *(items[i] = sorted_[i]);
      auto at = static_cast<std::size_t>(item.signature & mask);
      while (table[at] != 0 && !(job_.groups && are_alike(*models[table[at] - 1U], item))) at = (at + 1) & mask;
      if (table[at] == 0) {
        models[sets] = &item;
        set_ends_[sets] = 0;
        table[at] = static_cast<std::uint16_t>(++sets);
      }
      const std::size_t set = table[at] - 1U;
      set_of[i] = static_cast<std::uint8_t>(set);
      ++set_ends_[set];
    }
    for (std::size_t set = 0, first = 0; set < sets; ++set) first += std::exchange(set_ends_[set], first);
    for (std::size_t i = 0; i < count; ++i) sorted_[set_ends_[set_of[i]]++] = items[i];
  }

  const WriteJob& job_;
  std::size_t waiting_;  ///< In `WriteJob::by_block`, as is the next: the first that is not yet sorted,
  std::size_t last_;     ///< and the end of the task.
  std::array<const SlotItem*, most + WriteJob::max_group> sorted_;
  std::array<std::size_t, most> set_ends_;  ///< In `sorted_`, as are the next two.
  std::size_t count_ = 0;
  std::size_t at_ = 0;
  std::size_t sets_ = 0;  ///< How many `next` has given since the last sort.
};

}  // namespace marrow::draw
