// Decides where in a frame's texels each draw item goes, so that any threads can then write them in any order.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>

#include "draw/gpu/geometry.hpp"
#include "draw/items.hpp"

namespace marrow::draw::gpu {

/// What all the slot items of a frame that show the same meshes have in common.
struct SharedRun {
  const SlotItem* model = nullptr;          ///< The first of those items.
  const Geometry::RigEntry* rig = nullptr;  ///< Rigs that share a made skin may differ in their palettes.
  Index first_mesh = 0;                     ///< In `Plan::run_meshes`.
  Index first_chunk = 0;                    ///< In `Plan::run_chunks`.
  Index chunk_count = 0;
  Index bones = 0;  ///< See `Geometry::Mesh::bones`.
  /// The latest records of items with nothing of their own, such as a tint, or none. `use` is what those suit.
  Index plain_records = none;
  BatchUse use{};
};

struct RunMesh {
  Index triangles;  ///< See `Record::triangles`.
  slots::Color setup_color;
};

/// Where things go, each counted from the start of its own section of the frame.
struct Place {
  Index chunk = 0;
  Index record = 0;
  Index pair = 0;  ///< Among the vertices that the processor makes.
};

struct SlotPlan {
  Place place;
  Index run = 0;      ///< In `Plan::runs`.
  Index palette = 0;  ///< In `Plan::palettes`.
  bool writes_records = false;
};

/// A run of `Items::transients`, some of which may have no triangles and so no record.
struct TransientPlan {
  Place place;
  Index first = 0;
  Index end = 0;
  Index first_chunk = 0;  ///< In `Plan::run_chunks`.
  Index chunk_count = 0;
};

struct Palette {
  Index pair = 0;  ///< In the frame's section of palettes.
  Index bones = 0;
};

/// Whether the processor skins that slot of the item.
inline bool is_deformed(const SlotItem& item, Index slot) {
  return (item.states->deformed_slots >> slot % 64 & 1U) != 0 &&
         animate::is_deformed(*item.states->slots[slot].drawable, item.states->deforms);
}

inline std::span<const std::uint16_t> slots_of(const SlotItem& item) {
  return std::span{item.states->drawn}.subspan(item.first, item.count);
}

class Plan {
 public:
  explicit Plan(std::pmr::memory_resource* memory)
      : geometry(memory),
        slots(memory),
        transients(memory),
        runs(memory),
        run_meshes(memory),
        run_chunks(memory),
        palettes(memory),
        rigs(memory),
        run_table_(memory) {}

  /// Changes the batches' ranges to those of the shader's vertices. False if the frame or its geometry would not fit
  /// in a texture. Without `shortcuts`, items share neither runs nor records.
  [[nodiscard]] bool make(const Items& items, std::span<Batch> batches, bool has_z, bool shortcuts);

  /// Where the frame's sections begin, and where it ends.
  [[nodiscard]] Index first_record() const { return static_cast<Index>(chunks_); }
  [[nodiscard]] Index first_palette_pair() const { return static_cast<Index>(2 * (chunks_ + records_)); }
  [[nodiscard]] Index first_vertex_pair() const { return first_palette_pair() + static_cast<Index>(palette_pairs_); }
  [[nodiscard]] std::uint64_t pairs() const { return 2 * (chunks_ + records_) + palette_pairs_ + vertex_pairs_; }

  [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>((pairs() + 1) / 2) * gpu_texel_bytes; }
  [[nodiscard]] Index vertices() const { return static_cast<Index>(chunks_) * 3 * chunk_triangles; }

  Geometry geometry;
  PlainVector<SlotPlan> slots;  ///< One for each of `Items::slots`.
  PlainVector<TransientPlan> transients;
  PlainVector<SharedRun> runs;
  PlainVector<RunMesh> run_meshes;
  PlainVector<Chunk> run_chunks;
  /// `max_lanes` for each of `Items::blocks`. They lie in this order, so that a block is read while it is in the cache.
  std::pmr::vector<Palette> palettes;
  std::pmr::vector<Geometry::RigEntry*> rigs;  ///< One for each of `Items::blocks`.

 private:
  void place_items(const Items& items, std::span<Batch> batches);
  void place_slots(const Items& items, Index index);
  /// Places a run that begins with that item and stops before `end_index` in the batcher's count of indices.
  /// Returns the item after it.
  Index place_transients(const Items& items, Index first, Index end_index);
  Index find_run(const Items& items, Index index);
  SharedRun make_run(const SlotItem& item, Geometry::RigEntry& rig);
  [[nodiscard]] Place next_place() const {
    return {static_cast<Index>(chunks_), static_cast<Index>(records_), static_cast<Index>(vertex_pairs_)};
  }

  std::pmr::vector<Index> run_table_;  ///< Positions in `runs`, by the hash of their signatures, with open addressing.
  std::uint64_t chunks_ = 0;
  std::uint64_t records_ = 0;
  std::uint64_t palette_pairs_ = 0;
  std::uint64_t vertex_pairs_ = 0;
  bool shares_runs_ = true;
  bool shares_records_ = true;
};

}  // namespace marrow::draw::gpu
