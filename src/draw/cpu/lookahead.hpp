// Prefetching for the writer. A load or store that waits for memory holds up all that follows, so the writer asks for
// cache lines early, a few at a time.
#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <array>

#include "draw/cpu/alike_items.hpp"
#include "simd/prefetch.hpp"

namespace marrow::draw {

/// While a group stores its vertices, this asks for the memory at the same offsets in the items that follow it.
template <std::size_t Members>
class VertexLookahead {
 public:
  HWY_INLINE VertexLookahead(const WriteJob& job, ItemSpan group) {
    for (std::size_t i = 0; job.prefetches && i < Members; ++i)
      starts_[i] = job.vertices_at(AlikeItems::following(group, i).range);
  }

  [[nodiscard]] HWY_INLINE VertexLookahead<1> member(std::size_t index) const {
    return VertexLookahead<1>{{starts_[index]}};
  }

  /// For a store at that offset.
  HWY_INLINE void prefetch(std::size_t offset, std::size_t bytes) const {
    for (const std::byte* const start : starts_) simd::prefetch_bytes(start, bytes, offset);
  }

 private:
  template <std::size_t>
  friend class VertexLookahead;
  using Starts = std::array<const std::byte*, Members>;

  explicit VertexLookahead(const Starts& starts) : starts_(starts) {}

  Starts starts_{};
};

/// Goes through the next blocks' world transforms a few lines at a time, leaving out the bones that move no image.
class BoneLookahead {
 public:
  explicit BoneLookahead(const SlotTask* next) {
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
  std::span<const Index> bones_;          ///< and what is left of the first.
  std::span<const Index> drawn_bones_;
  std::size_t bone_bytes_ = 0;
  std::size_t done_ = 0;  ///< Bytes of the first of them.
};

/// Keeps ahead of the items that are being written, and of the slots that they need. Those are few: a set of alike
/// items is mostly written from the slots of its first.
class ItemLookahead {
 public:
  ItemLookahead(const WriteJob& job, const SlotTask& task)
      : job_(job),
        at_(task.first),
        end_(task.first + task.count),
        item_lead_(std::max<std::size_t>(task.count + lead, 3 * lead)) {}

  /// Call it once for each item.
  HWY_INLINE void advance() {
    // Each of these three steps follows a pointer that the one before has fetched.
    if (const std::size_t at = ++at_; at + item_lead_ < job_.by_block.size()) {
      simd::prefetch(&item_at(at + item_lead_));
      prefetch_members(item_at(at + 2 * lead), at + 2 * lead == end_);
      prefetch_arrays(item_at(at + lead), at + lead == end_);
    }
  }

  /// Call these as a set begins, and before its last group.
  static void begin_set(const AlikeItems& sets) {
    for (const SlotItem* const item : {sets.later_set(0), sets.later_set(1)}) {
      if (item != nullptr) prefetch_members(*item, true);
    }
  }
  static void end_set(const AlikeItems& sets) {
    if (const SlotItem* const item = sets.later_set(0)) prefetch_arrays(*item, true);
  }

 private:
  static constexpr std::size_t lead = 12;

  [[nodiscard]] const SlotItem& item_at(std::size_t at) const { return job_.items.slots[job_.by_block[at]]; }

  static void prefetch_members(const SlotItem& item, bool begins_set) {
    if (item.first_colored || begins_set) simd::prefetch(&item.states->slots);
    if (item.deformed && item.first == 0) simd::prefetch(&item.states->deforms, sizeof(item.states->deforms) - 1);
  }

  static void prefetch_arrays(const SlotItem& item, bool begins_set) {
    if (item.deformed && item.first == 0) simd::prefetch_all(std::span{item.states->deforms});
    if (begins_set) simd::prefetch(item.states->drawn.data() + item.first);
    if (item.first_colored || begins_set) simd::prefetch_all(std::span{item.states->slots});
  }

  const WriteJob& job_;
  std::size_t at_;         ///< In `WriteJob::by_block`, as is the next.
  std::size_t end_;        ///< Where the next task begins, and so a set.
  std::size_t item_lead_;  ///< All of a task's items are sorted before the first is written.
};

}  // namespace marrow::draw
