// Draw items: what `World::prepare` decides, and all that a writer needs to fill the buffers.
#pragma once

#include <memory_resource>
#include <vector>

#include "base/plain_vector.hpp"
#include "draw/transient_meshes.hpp"
#include "draw/vertex_colors.hpp"
#include "slots/slot_states.hpp"

namespace marrow::draw {

/// A run of one character's slots, in one batch, yet to be skinned. It fills one cache line, since a writer takes items
/// out of order. It refers only to the character's pose and slot states, and any change to those outdates the list.
struct alignas(cache_line_bytes) SlotItem {
  const slots::SlotStates* states = nullptr;
  const float* transforms = nullptr;  ///< Its character's first (x, y) pair. See `pose::transform_rows`.
  std::uint64_t signature = 0;        ///< See `slots::SlotRun`.
  BufferRange range;
  Index tint = none;        ///< In `Items::tints`, or none for a plain style.
  std::uint16_t first = 0;  ///< In `SlotStates::drawn`.
  std::uint16_t count = 0;
  BatchUse use;
  std::uint8_t lane = 0;
  bool deformed = false;
  bool colored = false;        ///< See `slots::SlotRun`.
  bool first_colored = false;  ///< No earlier item of its character is `colored`, and it is.
};

/// Whether two items show the same meshes in the same order.
inline bool are_alike(const SlotItem& a, const SlotItem& b) {
  return a.signature == b.signature && a.range.vertices == b.range.vertices && a.range.indices == b.range.indices;
}

/// One of `Items::meshes`, which is already in world space.
struct MeshItem {
  Index mesh = 0;
  VertexColors colors;
  BufferRange range;
  float z = 0;
};

/// Of the slot at that position in a character's `SlotStates::drawn`.
inline float z_of(float depth, float step, Index position) { return depth + step * static_cast<float>(position); }

/// A block of characters, as far as drawing needs it.
struct ItemBlock {
  const rig::RigData* rig = nullptr;
  const float* transforms = nullptr;  ///< See `pose::transform_rows`.
  Index width = 0;
  Index item_count = 0;  ///< Of `Items::slots`.
};

/// Every item knows its own place in the buffers, so they can be written in any order, on any thread.
/// `ItemBuilder` fills this, and writers only read it.
struct Items {
  explicit Items(std::pmr::memory_resource* memory)
      : slots(memory),
        block_of(memory),
        depths(memory),
        blocks(memory),
        block_positions(memory),
        tints(memory),
        transients(memory),
        meshes(memory) {}

  [[nodiscard]] const Tint* tint_of(const SlotItem& item) const {
    return item.tint != none ? &tints[item.tint] : nullptr;
  }

  PlainVector<SlotItem> slots;
  PlainVector<Index> block_of;              ///< For each of `slots`, its position in `blocks`.
  PlainVector<float> depths;                ///< For each of `slots`, its character's. Empty unless vertices have a z.
  std::pmr::vector<ItemBlock> blocks;       ///< Those that have items.
  std::pmr::vector<Index> block_positions;  ///< For each block of the world, rig after rig: in `blocks`, or none.
  PlainVector<Tint> tints;
  std::pmr::vector<MeshItem> transients;
  TransientMeshes meshes;
  Index most_vertices = 0;  ///< In any item.
  Index most_indices = 0;   ///< In any of `slots`.
};

}  // namespace marrow::draw
