// Puts the things in a view into draw order.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "base/index.hpp"
#include "base/plain_vector.hpp"

namespace marrow::scene {

/// Sorts by layer, then by depth, then by order. Things that tie stay in the order added.
class DepthSorter {
 public:
  struct Key {
    std::uint64_t depth_and_order;
    Index layer;
    Index item;  ///< How many were added before it.
  };

  explicit DepthSorter(std::pmr::memory_resource* memory) : keys_(memory), spare_(memory) {}

  void clear() {
    keys_.clear();
    count_ = 0;
    varying_ = varying_layers_ = 0;
  }

  /// `layer` is below 256. Things with a greater depth are drawn later.
  HWY_INLINE void add(Index layer, float depth, std::int32_t order) {
    // These bits rise with the signed numbers that they stand for. Adding 0 turns −0 into 0.
    constexpr std::uint32_t sign = 1U << 31U;
    const auto bits = std::bit_cast<std::uint32_t>(depth + 0.F);
    const Key key{std::uint64_t{bits >= sign ? ~bits : bits | sign} << 32U | (static_cast<std::uint32_t>(order) ^ sign),
                  layer, count_++};
    if (key.item == 0) first_ = key;
    varying_ |= key.depth_and_order ^ first_.depth_and_order;
    varying_layers_ |= layer ^ first_.layer;
    if (all_tie()) return;
    if (keys_.size() < key.item) list_ties(key.item);
    keys_.push_back(key);
  }

  /// Whether all keys tie, so that sorting would change nothing.
  [[nodiscard]] bool all_tie() const { return varying_ == 0 && varying_layers_ == 0; }

  /// The span lasts until the next `clear`.
  std::span<const Key> sort();

 private:
  /// Keys are not stored for as long as they all tie. This adds that many of those.
  void list_ties(Index count);
  /// One stable pass. `digit_of(key)` has that many bits.
  template <class DigitOf>
  void sort_by(int bits, DigitOf digit_of);

  Key first_{};
  Index count_ = 0;
  PlainVector<Key> keys_;
  PlainVector<Key> spare_;     ///< After a sort of few keys, its result.
  std::uint64_t varying_ = 0;  ///< The bits in which some key differs from the first.
  Index varying_layers_ = 0;
};

}  // namespace marrow::scene
