#include "world/world_table.hpp"

#include <thread>
#include <utility>

#include "base/assert.hpp"

namespace marrow::world {
namespace {

/// Not every library's `std::mutex` outlives the game's globals.
class SpinLock {
 public:
  SpinLock() {
    while (held_.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
  }
  SpinLock(const SpinLock&) = delete;
  SpinLock& operator=(const SpinLock&) = delete;
  ~SpinLock() { held_.clear(std::memory_order_release); }

 private:
  static inline std::atomic_flag held_;
};

Index first_free = none;
Index records_used = 0;

}  // namespace

std::array<WorldTable::Record, WorldTable::first_index> WorldTable::first_segment_{};
std::array<std::atomic<WorldTable::Record*>, 33> WorldTable::later_segments_{};

WorldId WorldTable::add(detail::WorldData& world) {
  const SpinLock lock;
  const Index index =
      first_free != none ? std::exchange(first_free, record_at(first_free)->next_free) : first_index + records_used++;
  Record* found = record_at(index);
  if (found == nullptr) {  // The index is a power of two, and the first of a new segment of as many.
    found = new Record[index]();
    segment_of(index).store(found, std::memory_order_release);
  }
  Record& record = *found;
  record.world = &world;
  record.generation.fetch_add(1, std::memory_order_release);
  return {static_cast<WorldId::Half>(index), record.generation.load(std::memory_order_relaxed)};
}

void WorldTable::remove(WorldId id) {
  const SpinLock lock;
  MARROW_ASSERT(find(id) != nullptr);
  Record* const record = record_at(id.index);
  if (record == nullptr) return;
  record->generation.fetch_add(1, std::memory_order_release);
  record->next_free = std::exchange(first_free, id.index);
}

}  // namespace marrow::world
