// The entries that wait behind one character's playing clips.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "animate/track_entry.hpp"
#include "base/assert.hpp"
#include "base/compact_vector.hpp"

namespace marrow::animate {

/// The words of a bone mask: bit n of word m stands for bone 32 · m + n.
using BoneMask = std::span<const std::uint32_t>;

/// The nodes of all of a character's `Queue`s. They are linked lists, so that adding to or taking from one costs the
/// same however long it is, and they are apart from the playing entries, so that updates never walk them.
class ClipQueues {
 public:
  explicit ClipQueues(std::pmr::memory_resource* memory) : nodes_(memory), masks_(memory) {}

  void reset(Index mask_words) {
    nodes_.clear();
    masks_.clear();
    free_ = none;
    mask_words_ = mask_words;
  }

  void reserve(Index nodes) {
    nodes_.reserve(nodes);
    masks_.reserve(std::size_t{nodes} * mask_words_);
  }

  /// The most entries that have waited at once.
  [[nodiscard]] Index peak() const { return count_of(nodes_); }

  [[nodiscard]] TrackEntry& entry(Index node) { return nodes_[node].entry; }
  [[nodiscard]] const TrackEntry& entry(Index node) const { return nodes_[node].entry; }
  [[nodiscard]] Index next(Index node) const { return nodes_[node].next; }
  [[nodiscard]] BoneMask mask(Index node) const { return BoneMask{masks_}.subspan(node * mask_words_, mask_words_); }

  /// Returns the new node's mask, cleared, for the caller to fill.
  std::span<std::uint32_t> push_back(Queue& queue, const TrackEntry& entry) {
    if (free_ == none) {
      free_ = count_of(nodes_);
      nodes_.push_back({});
      masks_.insert(masks_.end(), mask_words_, 0);
    }
    const Index node = std::exchange(free_, nodes_[free_].next);
    nodes_[node] = {entry, none};
    (queue.last != none ? nodes_[queue.last].next : queue.first) = node;
    queue.last = node;
    ++queue.size;
    const std::span<std::uint32_t> mask = std::span{masks_}.subspan(node * mask_words_, mask_words_);
    std::ranges::fill(mask, 0U);
    return mask;
  }

  /// Removes the node after `previous`, or the first if that is none. Its data stay valid until the next `push_back`.
  void erase_after(Queue& queue, Index previous) {
    Index& link = previous != none ? nodes_[previous].next : queue.first;
    const Index node = link;
    MARROW_ASSERT(node != none && queue.size > 0);
    link = std::exchange(nodes_[node].next, std::exchange(free_, node));
    if (queue.last == node) queue.last = previous;
    --queue.size;
  }

 private:
  struct Node {
    TrackEntry entry;
    Index next = none;  ///< In its queue, or among the free nodes.
  };

  CompactVector<Node> nodes_;
  CompactVector<std::uint32_t> masks_;  ///< [node][word]
  Index free_ = none;
  Index mask_words_ = 0;
};

}  // namespace marrow::animate
