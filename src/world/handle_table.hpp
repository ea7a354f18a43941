// From a character's handle to the lane that it is in.
#pragma once

#include <bit>
#include <memory_resource>
#include <utility>
#include <vector>

#include "base/assert.hpp"
#include "marrow/character.hpp"
#include "world/world_table.hpp"

namespace marrow::world {

/// What a `Character` holds. Its `id` is a position in its world's `HandleTable`.
struct Handle {
  static Handle of(Character character) { return std::bit_cast<Handle>(character); }
  [[nodiscard]] Character character() const { return std::bit_cast<Character>(*this); }

  WorldId world;
  Index id = 0;
  std::uint32_t generation = 0;
};

struct Location {
  friend bool operator==(const Location&, const Location&) = default;

  Index pool = none;
  Index block = 0;
  Index lane = 0;
};

/// Characters move between lanes, so everything that refers to one across calls holds its id. Ids are reused, and a
/// generation tells a stale handle from the id's present owner. The table also links characters in the order spawned,
/// which breaks ties in drawing.
class HandleTable {
 public:
  explicit HandleTable(std::pmr::memory_resource* memory) : records_(memory) {}

  /// Returns the new id.
  Index add(Location location) {
    if (free_ == none) {
      free_ = count_of(records_);
      records_.emplace_back();
    }
    const Index id = free_;
    Record& record = records_[id];
    free_ = std::exchange(record.next, none);
    record.location = location;
    record.previous = last_;
    (last_ != none ? records_[last_].next : first_) = id;
    ++size_;
    return last_ = id;
  }

  void remove(Index id) {
    Record& record = records_[id];
    MARROW_ASSERT(record.location.pool != none);
    (record.previous != none ? records_[record.previous].next : first_) = record.next;
    (record.next != none ? records_[record.next].previous : last_) = record.previous;
    record = {.generation = record.generation + 1, .next = std::exchange(free_, id)};
    --size_;
  }

  [[nodiscard]] bool has(Index id, std::uint32_t generation) const {
    return id < records_.size() && records_[id].generation == generation && records_[id].location.pool != none;
  }

  [[nodiscard]] Location& location(Index id) { return records_[id].location; }
  [[nodiscard]] std::uint32_t generation(Index id) const { return records_[id].generation; }
  [[nodiscard]] Index size() const { return size_; }

  /// In the order spawned. Each gives none at the end.
  [[nodiscard]] Index first() const { return first_; }
  [[nodiscard]] Index next(Index id) const { return records_[id].next; }

 private:
  struct Record {
    std::uint32_t generation = 0;
    Location location{};  ///< With no pool while the id is free.
    Index previous = none;
    Index next = none;  ///< The next spawned, or the next free.
  };

  std::pmr::vector<Record> records_;
  Index first_ = none;
  Index last_ = none;
  Index free_ = none;
  Index size_ = 0;
};

}  // namespace marrow::world
