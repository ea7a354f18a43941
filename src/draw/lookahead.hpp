// A load or store that waits for memory holds up all that follows, so the writer asks for its lines early, a few at a
// time.
#pragma once

#include <algorithm>
#include <array>

#include "draw/teams.hpp"
#include "simd/prefetch.hpp"

namespace marrow::draw {

/// Keeps ahead of a squad's stores: first in its own runs, and then in those that follow them.
template <std::size_t Members>
class VertexLookahead {
 public:
  [[gnu::always_inline]] VertexLookahead(const WriteJob& job, Lineup::Team squad) {
    constexpr std::size_t most_lead = 2048;
    const std::size_t bytes = std::size_t{squad[0]->place.vertices} * job.encoding.count * sizeof(float);
    lead_ = std::min(bytes, most_lead);
    turn_ = bytes - lead_;
    for (std::size_t i = 0; i < Members; ++i) {
      starts_[0][i] = job.vertices_at(squad[std::min(i, squad.size() - 1)]->place);
      starts_[1][i] = job.vertices_at(Lineup::follower(squad, i).place);
    }
  }

  /// For a store at that offset.
  [[gnu::always_inline]] void fetch(std::size_t offset, std::size_t bytes) const {
    const bool past = offset >= turn_;
    const std::size_t first = past ? offset - turn_ : offset + lead_;
    for (const std::byte* const start : starts_[past ? 1 : 0]) simd::prefetch_bytes(start, bytes, first);
  }

 private:
  std::array<std::array<const std::byte*, Members>, 2> starts_;  ///< Its own, and its followers'.
  std::size_t lead_;
  std::size_t turn_;  ///< The offset at which it moves on to the followers.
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
