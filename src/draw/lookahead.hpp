// A load or store that waits for memory holds up all that follows, so the writer asks for its lines early, a few at a
// time.
#pragma once

#include <algorithm>
#include <array>

#include "draw/write.hpp"
#include "simd/prefetch.hpp"

namespace marrow::draw {

/// Keeps ahead of a squad's stores: first in its own runs, and then in those that follow them.
template <std::size_t Members>
class VertexLookahead {
 public:
  using Starts = std::array<const std::byte*, Members>;

  static constexpr std::size_t most_lead = 2048;

  /// `bytes` is the length of each of the squad's own runs.
  VertexLookahead(const Starts& own, const Starts& following, std::size_t bytes)
      : starts_{own, following}, lead_(std::min(bytes, most_lead)), turn_(bytes - lead_) {}

  /// For a store at that offset.
  [[gnu::always_inline]] void fetch(std::size_t offset, std::size_t bytes) const {
    const bool past = offset >= turn_;
    const std::size_t first = past ? offset - turn_ : offset + lead_;
    for (const std::byte* const start : starts_[past ? 1 : 0]) simd::prefetch_bytes(start, bytes, first);
  }

 private:
  std::array<Starts, 2> starts_;
  std::size_t lead_;
  std::size_t turn_;
};

/// Goes through the next block's world transforms, leaving out those that move no picture.
template <std::size_t BoneBytes>
class BoneLookahead {
 public:
  explicit BoneLookahead(const Group* next) {
    if (next == nullptr) return;
    bones_ = next->bones;
    wanted_ = next->rig->drawn_bones.data();
    end_ = parts * next->rig->drawn_bones.size();
  }

  [[gnu::always_inline]] void fetch_more() {
    if (part_ == end_) return;
    const std::size_t first = wanted_[part_ / parts] * BoneBytes + part_ % parts * part_bytes;
    ++part_;
    simd::prefetch_bytes(bones_, part_bytes, first);
  }

 private:
  static constexpr std::size_t part_bytes = std::min(BoneBytes, 3 * simd::line_bytes);
  static constexpr std::size_t parts = BoneBytes / part_bytes;

  const float* bones_ = nullptr;
  const Index* wanted_ = nullptr;
  std::size_t part_ = 0;
  std::size_t end_ = 0;
};

}  // namespace marrow::draw
