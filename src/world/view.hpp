// The inside of a view: what it shows, in draw order.
#pragma once

#include "base/counting_resource.hpp"
#include "base/plain_vector.hpp"
#include "marrow/view.hpp"
#include "scene/depth_sorter.hpp"
#include "world/world_table.hpp"

namespace marrow::world {

/// A moment in one world's history. A view or draw list is good for as long as the world's matching revision is the
/// same as its own.
struct Revision {
  friend bool operator==(Revision, Revision) = default;

  WorldId world;
  std::uint64_t number = 0;
};

/// A slot's index, or none, in 16 bits. No rig has more slots than those can count.
class ShortSlot {
 public:
  ShortSlot() = default;
  explicit ShortSlot(Index index) : number_(static_cast<std::uint16_t>(index + 1)) {}
  friend bool operator==(ShortSlot, ShortSlot) = default;

  [[nodiscard]] Index index() const { return Index{number_} - 1; }

 private:
  std::uint16_t number_ = 0;  ///< One more than the index, which for none wraps round to 0.
};

/// A character, a range of one's slots, or a sprite. It names a lane and not a handle, so that drawing needs no
/// look-up. Anything that moves a character to another lane therefore outdates views.
struct ViewItem {
  friend bool operator==(const ViewItem&, const ViewItem&) = default;

  [[nodiscard]] bool is_whole() const { return from.index() == none && before.index() == none; }

  Index block = none;  ///< A `Block::number`, or none for a sprite.
  Index index = 0;     ///< The lane, or the position among the sprites.
  ShortSlot from{};    ///< As in `Part`.
  ShortSlot before{};
  std::uint16_t layer = 0;
  /// It follows another piece of the same parent and the children drawn among its slots, so its z goes on from there.
  bool continues = false;
};

/// While a view is built: a child that is drawn among its parent's slots, or a range of those slots.
struct Piece {
  Index id = none;
  bool whole = true;  ///< It has yet to be split round its own children.
  Index from = none;
  Index before = none;
};

/// A child, with where its slot comes in its parent's draw order, and how many children were attached after it.
struct DrawnChild {
  Index position = 0;
  Index age = 0;
  Index id = none;
};

}  // namespace marrow::world

namespace marrow::detail {

/// Only `fill_view` writes it.
struct ViewData {
  explicit ViewData(std::pmr::memory_resource* upstream)
      : memory(upstream),
        unsorted(&memory),
        sorted(&memory),
        sorter(&memory),
        pieces(&memory),
        children(&memory),
        positions(&memory) {}

  CountingResource memory;
  world::Revision revision;
  std::span<const Sprite> sprites;         ///< All that the game gave,
  std::size_t sprite_count = 0;            ///< and how many of them are among the items.
  std::size_t repeats = 0;                 ///< Items that are a later range of a parent's slots.
  std::span<const world::ViewItem> items;  ///< `sorted`, or `unsorted` if that is in order already.
  PlainVector<world::ViewItem> unsorted;
  PlainVector<world::ViewItem> sorted;

  // Scratch.
  scene::DepthSorter sorter;
  std::pmr::vector<world::Piece> pieces;  ///< A stack, with the next to draw on top.
  std::pmr::vector<world::DrawnChild> children;
  std::pmr::vector<Index> positions;  ///< For each slot, in a draw order.
};

}  // namespace marrow::detail

namespace marrow::world {

/// Culls and sorts. The options are valid.
void fill_view(detail::WorldData& data, detail::ViewData& view, const ViewOptions& options);

/// Poses the characters in a view that the latest update left out.
void pose_view(detail::WorldData& data, const detail::ViewData& view);

}  // namespace marrow::world
