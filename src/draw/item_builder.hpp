// The first step of drawing: characters and sprites, in draw order, become draw items and batches.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "draw/batcher.hpp"
#include "draw/clip/clipper.hpp"
#include "draw/items.hpp"
#include "draw/slot_geometry.hpp"
#include "marrow/view.hpp"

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

/// Clipping happens here, because it decides how many vertices there are.
class ItemBuilder {
 public:
  explicit ItemBuilder(std::pmr::memory_resource* memory)
      : batcher(memory), items(memory), slot_ranges(memory), clipper_(memory) {}

  /// Starts afresh. `geometry` is scratch for the calls until `finish`.
  void begin(const DrawOptions& options, Index block_count, SlotGeometry& geometry);

  void add(const DrawnCharacter& character) {
    const slots::SlotStates& states = character.posed.states;
    if (!character.summary.simple || lists_slots_) return add(character, 0, count_of(states.drawn));
    const Index tint = add_tint(character);
    add_run(character, character.summary.first_run, character.style_summary.material, tint);
    if (!character.summary.has_later_runs) return;
    for (const slots::SlotRun& run : states.later_runs) add_run(character, run, character.style_summary.material, tint);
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

  void add_run(const DrawnCharacter& character, const slots::SlotRun& run, std::uint32_t key, Index tint);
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

}  // namespace marrow::draw
