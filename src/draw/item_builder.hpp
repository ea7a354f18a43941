// The first step of drawing: characters and sprites, in draw order, become draw items and batches.
#pragma once

#include <hwy/base.h>

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "draw/batcher.hpp"
#include "draw/clip/clipper.hpp"
#include "draw/items.hpp"
#include "draw/slot_geometry.hpp"
#include "marrow/view.hpp"
#include "simd/prefetch.hpp"

namespace marrow::draw {

/// A character to draw. Its cold data are references, which most characters never follow.
struct DrawnCharacter {
  slots::PosedInstance posed;
  const slots::SlotSummary& summary;
  StyleSummary style_summary;
  const Style& style;
  const Character& handle;
  Index block;      ///< A number for its block, below the count given to `ItemBuilder::begin`.
  float depth = 0;  ///< The z of the first slot that it draws, if vertices have one.
};

inline Material material_on(const Page& page, Blend blend, std::uint32_t key) {
  return {page.texture, key, blend, page.premultiplied.value_or(false)};
}

/// Clipping happens here, because it decides how many vertices there are.
class ItemBuilder {
 public:
  explicit ItemBuilder(std::pmr::memory_resource* memory)
      : batcher(memory), items(memory), slot_ranges(memory), clipper_(memory) {}

  /// Starts afresh. `geometry` is scratch for the calls until `finish`.
  void begin(const DrawOptions& options, Index block_count, SlotGeometry& geometry);

  /// For a character whose `SlotSummary` is simple. It neither lists slots nor gives them a z.
  HWY_INLINE void add_runs(const DrawnCharacter& character) {
    const Index tint = add_tint(character);
    const slots::SlotRun& first_run = character.summary.first_run;
    const std::uint32_t key = character.style_summary.material;
    const Index block = position_of_block(character);
    add_item(character, block, first_run, 0, key, tint);
    if (!character.summary.has_later_runs) return;

    Index first = first_run.count;
    bool colored = first_run.colored != 0;
    for (const slots::SlotRun& run : character.posed.states.later_runs) {
      SlotItem& item = add_item(character, block, run, std::exchange(first, first + run.count), key, tint);
      item.first_colored &= !std::exchange(colored, colored || item.colored);
    }
  }

  /// A range of its `SlotStates::drawn`. This way does not use the summary's runs.
  void add(const DrawnCharacter& character, Index first, Index end);
  void add(const Sprite& sprite, bool y_down);
  void finish();

  Batcher batcher;
  Items items;
  std::pmr::vector<SlotRange> slot_ranges;  ///< If `DrawOptions::list_slots` asks for them.

 private:
  Index add_tint(const DrawnCharacter& character) {
    if (character.style_summary.plain) return none;
    items.tints.push_back({character.style.tint, character.style.flash});
    return static_cast<Index>(items.tints.size() - 1);
  }

  /// In `Items::blocks`, to which it adds the block if need be.
  HWY_INLINE Index position_of_block(const DrawnCharacter& character) {
    Index& position = items.block_positions[character.block];
    if (position == none) [[unlikely]] {
      const slots::PosedInstance& posed = character.posed;
      position = count_of(items.blocks);
      items.blocks.push_back({&posed.rig, posed.pose.transforms(), posed.pose.width()});
    }
    return position;
  }

  /// `block` is from `position_of_block`, and the run begins at `first` in `SlotStates::drawn`.
  HWY_INLINE SlotItem& add_item(const DrawnCharacter& character, Index block, const slots::SlotRun& run, Index first,
                                std::uint32_t key, Index tint);
  void add_unclipped(const DrawnCharacter& character, Index first, Index end);
  void add_clipped(const DrawnCharacter& character, Index clipping_slot, Index first, Index end);
  /// Adds an item for each of a range of transient meshes, all of which come from the slot at that position in
  /// `SlotStates::drawn`.
  void add_slot_meshes(const DrawnCharacter& character, Index at, Index first_mesh, Index end_mesh);
  void add_mesh(Index mesh, const Material& material, const Style& style, slots::Colors colors, float z);
  void list_slot(const DrawnCharacter& character, Index slot, Texture texture, const BufferRange& range);

  bool lists_slots_ = false;
  bool has_z_ = false;
  float z_step_ = 0;
  SlotGeometry* geometry_ = nullptr;
  Clipper clipper_;
};

inline SlotItem& ItemBuilder::add_item(const DrawnCharacter& character, Index block, const slots::SlotRun& run,
                                       Index first, std::uint32_t key, Index tint) {
  const slots::PosedInstance& posed = character.posed;
  ItemBlock& own = items.blocks[block];
  ++own.item_count;
  items.block_of.push_back(block);
  SlotItem& item = *items.slots.extend(1);
  simd::prefetch(&item, 16 * sizeof(SlotItem));
  item.states = &posed.states;
  item.transforms = own.transforms + pose::pair_offset(posed.lane, own.width);
  item.signature = run.signature;
  item.tint = tint;
  item.first = static_cast<std::uint16_t>(first);
  item.count = run.count;
  item.lane = static_cast<std::uint8_t>(posed.lane);
  item.first_colored = item.colored = run.colored != 0;
  item.deformed = character.summary.deformed;
  const Index vertices = run.vertices;
  const Index indices = run.indices;
  items.most_vertices = std::max(items.most_vertices, vertices);
  items.most_indices = std::max(items.most_indices, indices);
  item.range = batcher.add(material_on(*run.page, run.blend(), key), vertices, indices, item.use);
  return item;
}

}  // namespace marrow::draw
