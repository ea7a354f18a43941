// Skinning, and filling the caller's buffers. Work is across one character's vertices, so its neighbours may show
// anything.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "draw/batcher.hpp"
#include "draw/look.hpp"
#include "simd/dispatch.hpp"

namespace marrow::draw {

/// A stretch of one character's drawn slots, in one batch.
struct alignas(64) Run {
  const Look* look = nullptr;
  std::uint64_t signature = 0;  ///< See `Stretch`.
  Ink ink;
  Place place;
  std::uint16_t first = 0;
  std::uint16_t count = 0;
  std::uint8_t lane = 0;
  bool deformed = false;
};

/// The runs of one block, which are written together while its bones are in the cache.
struct Group {
  const rig::RigData* rig = nullptr;
  const float* bones = nullptr;
  Index first = 0;  ///< In `Runs::by_group`.
  Index count = 0;
};

/// A frame's runs.
struct Runs {
  std::span<const Run> all;         ///< In draw order.
  std::span<const Index> by_group;  ///< Their numbers, group after group.
};

struct PatchRun {
  Index patch = 0;
  Shade shade;
  Place place;
};

/// A vertex as 32-bit words with no gaps.
struct Encoding {
  enum class Word : std::uint8_t { x, y, u, v, light, dark, texture };  ///< A pair of shorts is its first.

  explicit Encoding(const VertexLayout& layout = {});

  /// For each word of a stream of vertices: which it is, and its place among the (x, y) pairs, the (u, v) pairs or
  /// the members of a `Shade`.
  std::array<std::int32_t, 4 * rig::max_lanes> words{};
  std::array<std::int32_t, 4 * rig::max_lanes> sources{};
  Index count = 0;
  /// Whether these words are the layout itself. If not, they are staged and then `spread`.
  bool direct = false;
};

constexpr std::size_t size_of(IndexType type) { return type == IndexType::uint32 ? 4 : 2; }

/// Whether members lie inside the stride, without overlapping.
bool is_valid(const VertexLayout& layout);

/// From packed vertices to a layout, touching only its members.
void spread(const std::byte* packed, Index vertices, const VertexLayout& layout, std::byte* out);

/// What did not fit in the vertices.
struct Losses {
  bool tint = false;
  bool range = false;
};

struct WriteJob {
  static constexpr std::size_t largest_squad = 4;
  /// A frame of more bytes leaves a core's own caches anyway, so its indices bypass them.
  static constexpr std::size_t cached_bytes = std::size_t{2} << 20U;

  [[nodiscard]] std::byte* vertices_at(const Place& place) const {
    return vertices + std::size_t{place.first_vertex} * options.layout.stride;
  }

  const DrawOptions& options;
  const Encoding& encoding;
  std::byte* vertices;
  std::byte* indices;
  bool streams;              ///< See `cached_bytes`. The indices are aligned.
  std::byte* staging;        ///< For the vertices of a squad of the longest runs, unless the encoding is direct.
  float* points;             ///< For a deformed mesh.
  std::uint16_t* triangles;  ///< For the indices of the longest run, and a vector more.
  Losses& losses;
};

struct Kernels {
  /// It may write up to `rig::cell_vertices` more than the mesh has.
  void (*skin)(const rig::Mesh& mesh, const float* points, const float* bones, Index lane, glm::vec2* out);
  /// `next` is the group that is likely to be written next, or null.
  void (*write_runs)(const WriteJob& job, const Runs& runs, const Group& group, const Group* next);
  void (*write_patches)(const WriteJob& job, const Patches& patches, std::span<const PatchRun> runs);
};

const Kernels& kernels(Simd simd);

}  // namespace marrow::draw
