// Prefetching for the writer. A load or store that waits for memory holds up all that follows, so the writer asks for
// cache lines early, a few at a time.
#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <array>

#include "draw/cpu/alike_items.hpp"
#include "simd/prefetch.hpp"

namespace marrow::draw {

/// Keeps ahead of a group's stores: first in its own items, and then in those that follow them.
template <std::size_t Members>
class VertexLookahead {
 public:
  HWY_INLINE VertexLookahead(const WriteJob& job, ItemSpan group) {
    constexpr std::size_t max_lead = 2048;
    const std::size_t bytes = std::size_t{group[0]->range.vertices} * job.encoding.count * sizeof(float);
    lead_ = std::min(bytes, max_lead);
    switch_at_ = bytes - lead_;
    for (std::size_t i = 0; i < Members; ++i) {
      starts_[0][i] = job.vertices_at(group[std::min(i, group.size() - 1)]->range);
      starts_[1][i] = job.vertices_at(AlikeItems::following(group, i).range);
    }
  }

  [[nodiscard]] HWY_INLINE VertexLookahead<1> member(std::size_t index) const {
    return {{{{starts_[0][index]}, {starts_[1][index]}}}, lead_, switch_at_};
  }

  /// For a store at that offset.
  HWY_INLINE void prefetch(std::size_t offset, std::size_t bytes) const {
    const bool past = offset >= switch_at_;
    const std::size_t first = past ? offset - switch_at_ : offset + lead_;
    for (const std::byte* const start : starts_[past ? 1 : 0]) simd::prefetch_bytes(start, bytes, first);
  }

 private:
  template <std::size_t>
  friend class VertexLookahead;
  using Starts = std::array<std::array<const std::byte*, Members>, 2>;

  VertexLookahead(const Starts& starts, std::size_t lead, std::size_t switch_at)
      : starts_(starts), lead_(lead), switch_at_(switch_at) {}

  Starts starts_;  ///< Of its own vertices, and of the next items'.
  std::size_t lead_;
  std::size_t switch_at_;  ///< The offset at which it moves on to the next items.
};

/// Goes through the next blocks' world transforms a few lines at a time, leaving out the bones that move no image.
class BoneLookahead {
 public:
  explicit BoneLookahead(const BlockItems* next) {
    if (next == nullptr) return;
    blocks_ = next->transforms;
    drawn_bones_ = bones_ = next->rig->drawn_bones;
    bone_bytes_ = pose::transform_rows * next->width * sizeof(float);
  }

  HWY_INLINE void advance() {
    if (bones_.empty()) return;
    simd::prefetch_bytes(blocks_[0], step_bytes, bones_[0] * bone_bytes_ + done_);
    if ((done_ += step_bytes) < bone_bytes_) return;
    done_ = 0;
    bones_ = bones_.subspan(1);
    if (!bones_.empty()) return;
    blocks_ = blocks_.subspan(1);
    if (!blocks_.empty()) bones_ = drawn_bones_;
  }

 private:
  static constexpr std::size_t step_bytes = 3 * cache_line_bytes;

  std::span<const float* const> blocks_;  ///< The transforms yet to fetch,
  std::span<const Index> bones_;  ///< and what is left of the first.
  std::span<const Index> drawn_bones_;
  std::size_t bone_bytes_ = 0;
  std::size_t done_ = 0;  ///< Bytes of the first of them.
};

/// Keeps ahead of the items that are being written, and of their slots.
class ItemLookahead {
 public:
  ItemLookahead(const WriteJob& job, const BlockItems& block)
      : job_(job), at_(block.first), item_lead_(std::max<std::size_t>(block.count + lead, 3 * lead)) {}

  /// Call it once for each item.
  HWY_INLINE void advance() {
    // Each of these three steps follows a pointer that the one before has fetched.
    if (const std::size_t at = ++at_; at + item_lead_ < job_.by_block.size()) {
      simd::prefetch(&item_at(at + item_lead_));
      prefetch_members(item_at(at + 2 * lead));
      prefetch_arrays(item_at(at + lead));
    }
  }

 private:
  static constexpr std::size_t lead = 12;

  [[nodiscard]] const SlotItem& item_at(std::size_t at) const { return job_.items.slots[job_.by_block[at]]; }

  static void prefetch_members(const SlotItem& item) {
    if (item.first_colored) simd::prefetch(&item.states->slots);
    if (item.deformed && item.first == 0) simd::prefetch(&item.states->deforms, sizeof(item.states->deforms) - 1);
  }

  static void prefetch_arrays(const SlotItem& item) {
    if (item.deformed && item.first == 0) simd::prefetch_all(std::span{item.states->deforms});
    if (item.first_colored) simd::prefetch_all(std::span{item.states->slots});
  }

  const WriteJob& job_;
  std::size_t at_;         ///< In `WriteJob::by_block`.
  std::size_t item_lead_;  ///< All of a block's items are sorted before the first is written.
};

}  // namespace marrow::draw
