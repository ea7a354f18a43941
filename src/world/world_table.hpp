// The table of the worlds that exist in this process, through which a handle learns that its world is gone.
// It is the library's only mutable global but for the count in base/serial.hpp.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "base/index.hpp"

namespace marrow::detail {
struct WorldData;
}

namespace marrow::world {

/// No world has the default id. It is as large as a pointer, which is the room that the C API's handle has for it.
struct WorldId {
  using Half = std::conditional_t<sizeof(void*) == 8, std::uint32_t, std::uint16_t>;

  friend bool operator==(WorldId, WorldId) = default;

  Half index = 0;
  Half generation = 0;
};

/// Any thread may use it. It grows by segments that double in size and never move, so a look-up takes no lock. It has
/// no destructor, so a world may be a global of the game's. Its memory is 16 bytes for each world that exists at once.
class WorldTable {
 public:
  static WorldId add(detail::WorldData& world);
  static void remove(WorldId id);

  /// Null if that world has been destroyed.
  static detail::WorldData* find(WorldId id) {
    const Record* const record = record_at(id.index);
    return record != nullptr && record->generation.load(std::memory_order_acquire) == id.generation ? record->world
                                                                                                    : nullptr;
  }

 private:
  struct Record {
    detail::WorldData* world;
    std::atomic<WorldId::Half> generation;  ///< It goes up when a world is added, and again when it is removed.
    Index next_free;
  };

  /// Indices start here, so that a default id finds no record. The first segment has as many.
  static constexpr Index first_index = 64;

  static std::atomic<Record*>& segment_of(Index index) { return later_segments_[std::size_t(std::bit_width(index))]; }

  static Record* record_at(Index index) {
    if (index - first_index < first_index) return &first_segment_[index - first_index];
    Record* const segment = segment_of(index).load(std::memory_order_acquire);
    return segment != nullptr ? segment + (index - std::bit_floor(index)) : nullptr;
  }

  static std::array<Record, first_index> first_segment_;
  static std::array<std::atomic<Record*>, 33> later_segments_;  ///< By the bit width of their indices.
};

}  // namespace marrow::world
