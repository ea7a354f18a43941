// Prefetching for the writer. A load or store that waits for memory holds up all that follows, so the writer asks for
// cache lines early, a few at a time.
#pragma once

#include <algorithm>
#include <array>

#include "draw/cpu/alike_items.hpp"
#include "simd/prefetch.hpp"

namespace marrow::draw {

/// Keeps ahead of a group's stores: first in its own items, and then in those that follow them.
template <std::size_t Members>
class VertexLookahead {
 public:
  [[gnu::always_inline]] VertexLookahead(const WriteJob& job, ItemSpan group) {
    constexpr std::size_t max_lead = 2048;
    const std::size_t bytes = std::size_t{group[0]->range.vertices} * job.encoding.count * sizeof(float);
    lead_ = std::min(bytes, max_lead);
    switch_at_ = bytes - lead_;
    for (std::size_t i = 0; i < Members; ++i) {
      starts_[0][i] = job.vertices_at(group[std::min(i, group.size() - 1)]->range);
      starts_[1][i] = job.vertices_at(AlikeItems::following(group, i).range);
    }
  }

  /// For a store at that offset.
  [[gnu::always_inline]] void prefetch(std::size_t offset, std::size_t bytes) const {
    const bool past = offset >= switch_at_;
    const std::size_t first = past ? offset - switch_at_ : offset + lead_;
    for (const std::byte* const start : starts_[past ? 1 : 0]) simd::prefetch_bytes(start, bytes, first);
  }

 private:
  std::array<std::array<const std::byte*, Members>, 2> starts_;  ///< Of its own vertices, and of the next items'.
  std::size_t lead_;
  std::size_t switch_at_;  ///< The offset at which it moves on to the next items.
};

/// Goes through the next block's world transforms, leaving out those that move no image.
template <std::size_t BoneBytes>
class BoneLookahead {
 public:
  explicit BoneLookahead(const BlockItems* next) {
    if (next == nullptr) return;
    bones_ = next->transforms;
    wanted_ = next->rig->drawn_bones.data();
    end_ = parts * next->rig->drawn_bones.size();
  }

  [[gnu::always_inline]] void prefetch_more() {
    if (part_ == end_) return;
    const std::size_t first = wanted_[part_ / parts] * BoneBytes + part_ % parts * part_bytes;
    ++part_;
    simd::prefetch_bytes(bones_, part_bytes, first);
  }

 private:
  static constexpr std::size_t part_bytes = std::min(BoneBytes, 3 * cache_line_bytes);
  static constexpr std::size_t parts = BoneBytes / part_bytes;

  const float* bones_ = nullptr;
  const Index* wanted_ = nullptr;
  std::size_t part_ = 0;
  std::size_t end_ = 0;
};

}  // namespace marrow::draw
