// The inside of a view.
#pragma once

#include "marrow/view.hpp"
#include "world/herd.hpp"
#include "world/meter.hpp"

namespace marrow::world {

/// Tells whether something that was made from a world still holds.
struct Stamp {
  std::uint64_t world = 0;
  std::uint64_t version = 0;

  friend bool operator==(Stamp, Stamp) = default;
};

}  // namespace marrow::world

namespace marrow::detail {

struct ViewData {
  using Index = rig::Index;

  /// A character, a part of one, or a sprite.
  struct Item {
    world::Block* block = nullptr;  ///< Null for a sprite.
    Index index = 0;                ///< The lane, or the place among the sprites.
    Index from = rig::none;
    Index before = rig::none;
    Index layer = 0;  ///< `max_layers` for a gap, which has no block.
  };

  /// An item's place in the draw order.
  struct Rank {
    static constexpr std::size_t bytes = 9;

    /// From the least significant.
    [[nodiscard]] std::size_t byte(std::size_t index) const { return index < 8 ? depth >> 8 * index & 0xFFU : layer; }

    std::uint64_t depth;  ///< Its y, and below that its order.
    Index layer;
    Index item;
  };

  explicit ViewData(std::pmr::memory_resource* upstream)
      : memory(upstream), items(&memory), unsorted(&memory), ranks(&memory), spare_ranks(&memory) {}

  world::Meter memory;
  world::Stamp stamp;
  std::span<const Sprite> sprites;
  std::size_t sprite_count = 0;
  std::pmr::vector<Item> items;  ///< In draw order.

  std::pmr::vector<Item> unsorted;
  std::pmr::vector<Rank> ranks;
  std::pmr::vector<Rank> spare_ranks;
};

}  // namespace marrow::detail

namespace marrow::world {

/// The options are valid.
void fill_view(detail::WorldData& data, detail::ViewData& view, const ViewOptions& options);

}  // namespace marrow::world
