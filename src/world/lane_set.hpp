// A set of a world's characters, grouped by block so that each block's can be worked on together.
#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "base/index.hpp"

namespace marrow::world {

/// Blocks are named by `Block::number`. Emptying it takes time with what it holds, and not with the size of the world.
class LaneSet {
 public:
  explicit LaneSet(std::pmr::memory_resource* memory) : lanes_(memory), blocks_(memory) {}

  /// Empties it, for a world with that many blocks.
  void reset(std::size_t block_count) {
    for (const Index block : blocks_) lanes_[block] = 0;
    blocks_.clear();
    if (lanes_.size() >= block_count) return;
    lanes_.resize(2 * block_count);
    blocks_.reserve(2 * block_count);
  }

  void add(Index block, Lanes lanes) {
    if (lanes_[block] == 0 && lanes != 0) blocks_.push_back(block);
    lanes_[block] |= lanes;
  }

  /// Nothing may be added to that block afterwards.
  void remove(Index block, Lanes lanes) { lanes_[block] &= ~lanes; }

  [[nodiscard]] Lanes lanes(Index block) const { return lanes_[block]; }
  /// Those that lanes have been added for, in that order.
  [[nodiscard]] std::span<const Index> blocks() const { return blocks_; }

 private:
  std::pmr::vector<Lanes> lanes_;
  std::pmr::vector<Index> blocks_;
};

}  // namespace marrow::world
