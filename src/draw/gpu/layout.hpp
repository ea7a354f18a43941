// The texels that the vertex shader in shader.cpp reads. docs/renderers.md describes them for users.
// An address counts texels from the start of a texture, or *pairs*, which are half texels, where it says so.
#pragma once

#include <array>
#include <cstdint>

#include "base/index.hpp"
#include "base/plain_vector.hpp"
#include "marrow/draw.hpp"
#include "slots/color.hpp"

namespace marrow::draw::gpu {

using Texel = std::array<std::uint32_t, 4>;

inline constexpr Index max_texels = gpu_texture_width * gpu_texture_width;
inline constexpr std::size_t pair_bytes = gpu_texel_bytes / 2;

// The geometry.

struct StaticTriangle {
  std::array<Index, 3> corners;  ///< Vertices of its mesh.
  Index vertices;                ///< The address of that mesh's first.
};

struct StaticVertex {
  float u, v;
  Index influences;  ///< The address of its first.
  Index influence_count;
};

struct StaticInfluence {
  float x, y;  ///< In the bone's space, times the weight.
  float weight;
  Index bone;  ///< A position in the palette.
};

// The frame. Its chunks come first, then its records, then its palettes, and last the vertices that the processor made.
// A *palette* is one character's world transforms, each as three pairs: the x axis, the y axis and the origin.

inline constexpr Index pairs_per_bone = 3;

/// The shader makes this many triangles of every chunk, and gives no area to those that the chunk lacks. In game
/// scenes, chunks of 8 take up to a quarter more bytes, and chunks of 32 up to a fifth more vertices.
inline constexpr Index chunk_triangles = 16;

/// Some triangles of a *run*: meshes that are drawn in a row with one palette, and whose records lie in a row.
struct Chunk {
  Index record;          ///< The address of its first triangle's.
  Index palette;         ///< In pairs.
  Index first_triangle;  ///< Counted from the run's.
  std::uint16_t starts;  ///< Bit n, from 1 up: its triangle n is the first of the next record.
  std::uint16_t triangle_count;
};

enum class MeshKind : std::uint8_t {
  skinned,    ///< It is all in the geometry.
  deformed,   ///< Its positions are in the frame, as one pair for each vertex.
  transient,  ///< It is all in the frame: a position and texture coordinates for each vertex, then a pair for each
              ///< triangle.
};

/// One mesh as it is shown.
struct Record {
  /// The address of its first triangle, less that triangle's number in the run. For a transient mesh it is in pairs.
  Index triangles;
  slots::Color light;
  std::array<std::uint8_t, 3> dark;
  std::uint8_t
      flags;  ///< Four bits for the texture's position in its batch, two for the kind, and one for `premultiplied`.
  /// The z of a skinned mesh. For others, the address in pairs of their z, which their vertices follow.
  std::uint32_t z_or_address;
};

static_assert(sizeof(Chunk) == gpu_texel_bytes && sizeof(Record) == gpu_texel_bytes);

/// Cuts one run into chunks, whose records count from the run's first and which have no palette yet.
class ChunkCutter {
 public:
  explicit ChunkCutter(PlainVector<Chunk>& chunks) : chunks_(&chunks) {}

  [[nodiscard]] Index triangles() const { return triangles_; }
  [[nodiscard]] Index meshes() const { return meshes_; }

  /// Adds the run's next mesh, which has at least one triangle.
  void add(Index triangle_count) {
    for (const Index end = triangles_ + triangle_count; triangles_ < end;) {
      const Index used = triangles_ % chunk_triangles;
      if (used == 0) chunks_->push_back({meshes_, 0, triangles_, 0, 0});
      Chunk& chunk = chunks_->back();
      if (used != 0) chunk.starts |= static_cast<std::uint16_t>(1U << used);
      triangles_ = std::min(end, chunk.first_triangle + chunk_triangles);
      chunk.triangle_count = static_cast<std::uint16_t>(triangles_ - chunk.first_triangle);
    }
    ++meshes_;
  }

 private:
  PlainVector<Chunk>* chunks_;
  Index triangles_ = 0;
  Index meshes_ = 0;
};

}  // namespace marrow::draw::gpu
