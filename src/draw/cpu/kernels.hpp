// The kernels that skin meshes and fill the caller's buffers. A vector holds vertices of one mesh, so the other
// characters of a block may show anything.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "draw/cpu/encoding.hpp"
#include "draw/items.hpp"
#include "simd/dispatch.hpp"

namespace marrow::draw {

/// The slot items of a few blocks of one rig, which are written together while their transforms are in the cache.
struct SlotTask {
  const rig::RigData* rig = nullptr;
  std::span<const float* const> transforms;  ///< Of each block.
  Index width = 0;
  Index first = 0;  ///< In `WriteJob::by_block`.
  Index count = 0;
};

/// Where one character's world transforms are. See `pose::transform_rows`.
struct LanePose {
  const float* transforms;
  Index width;
  Index lane;
};

/// What did not fit in the vertices.
struct Losses {
  void note(const VertexColors& colors, const VertexFormat& format) {
    if ((format.colors < 1 && colors.light != slots::white) ||
        (format.colors < 2 && (colors.dark & ~slots::opaque) != 0))
      tint = true;
  }

  bool tint = false;
  bool range = false;
};

/// One thread's part in writing a draw list.
struct WriteJob {
  /// The most items that are written together, because they show the same meshes.
  static constexpr std::size_t max_group = 4;

  [[nodiscard]] std::byte* vertices_at(const BufferRange& range) const {
    return vertices + std::size_t{range.first_vertex} * options.layout.stride;
  }

  void note_losses(const VertexColors& colors) const { losses.note(colors, options.layout.format); }

  const DrawOptions& options;
  const Encoding& encoding;
  const Items& items;
  std::span<const Index> by_block;  ///< Positions in `Items::slots`, block after block.
  std::byte* vertices;
  std::byte* indices;
  bool prefetches;           ///< The frame is too large for its vertices to be in the cache.
  bool streams;              ///< Long lists of indices bypass the caches. `indices` is then aligned to their size.
  bool interleaves;          ///< See `simd::Streaming`.
  bool groups;               ///< False writes each item alone, and lists its triangles afresh.
  std::byte* staging;        ///< For the vertices of a group of the largest items, unless the encoding is direct.
  float* points;             ///< For a deformed mesh.
  std::uint16_t* triangles;  ///< For the indices of the largest item, and a vector more.
  std::optional<std::uint64_t>& triangles_signature;  ///< The `SlotItem::signature` whose indices `triangles` has.
  Losses& losses;
};

struct Kernels {
  /// It may write up to `rig::influence_block_vertices` more than the mesh has. `out` may be where `points` are.
  void (*skin)(const rig::Mesh& mesh, const float* points, LanePose pose, glm::vec2* out);
  /// `next` is what is likely to be written next, or null.
  void (*write_slots)(const WriteJob& job, const SlotTask& task, const SlotTask* next);
  void (*write_transients)(const WriteJob& job, std::span<const MeshItem> items);
};

const Kernels& kernels(Simd simd);

}  // namespace marrow::draw
