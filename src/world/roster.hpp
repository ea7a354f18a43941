#pragma once

#include "world/pool.hpp"

namespace marrow::world {

/// Numbers the characters, knows where each sits, and keeps them in the order spawned.
class Roster {
 public:
  struct Record {
    std::uint32_t generation = 0;
    Index herd = none;  ///< None while the number is free.
    Index block = 0;
    Index lane = 0;
    Index previous = none;
    Index next = none;  ///< The next spawned, or the next free.
  };

  explicit Roster(std::pmr::memory_resource* memory) : records_(memory) {}

  Index add() {
    if (free_ == none) {
      free_ = rig::count_of(records_);
      records_.emplace_back();
    }
    const Index number = free_;
    Record& record = records_[number];
    free_ = std::exchange(record.next, none);
    record.previous = last_;
    (last_ != none ? records_[last_].next : first_) = number;
    ++size_;
    return last_ = number;
  }

  void remove(Index number) {
    Record& record = records_[number];
    (record.previous != none ? records_[record.previous].next : first_) = record.next;
    (record.next != none ? records_[record.next].previous : last_) = record.previous;
    record = {.generation = record.generation + 1, .next = std::exchange(free_, number)};
    --size_;
  }

  [[nodiscard]] bool has(Index number, std::uint32_t generation) const {
    return number < records_.size() && records_[number].generation == generation && records_[number].herd != none;
  }
  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Index first() const { return first_; }
  Record& operator[](Index number) { return records_[number]; }

 private:
  std::pmr::vector<Record> records_;
  Index first_ = none;
  Index last_ = none;
  Index free_ = none;
  Index size_ = 0;
};

}  // namespace marrow::world
