// A vertex layout in the form that the packing kernel needs.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/index.hpp"
#include "marrow/draw.hpp"

namespace marrow::draw {

/// A vertex as 32-bit words with no gaps. It leaves out z, which few games use, and which is written in a pass of its
/// own.
struct Encoding {
  enum class Word : std::uint8_t { x, y, u, v, light, dark, texture };  ///< A pair of shorts is its first.

  explicit Encoding(const VertexLayout& layout = {});

  /// For each word of a stream of vertices: which it is, and its position among the (x, y) pairs, the (u, v) pairs or
  /// the members of a `VertexColors`.
  std::array<std::int32_t, 4 * max_lanes> words{};
  std::array<std::int32_t, 4 * max_lanes> sources{};
  std::array<Index, 3> color_words{none, none,
                                   none};  ///< Where in a vertex each member of `VertexColors` is, if it is.
  Index count = 0;                         ///< Of words in a vertex.
  /// Whether these words are the layout itself. If not, they go to scratch memory first, and are then `spread`.
  bool direct = false;
  bool begins_as_standard = false;  ///< Its first five words are those of `Vertex`.
};

constexpr std::size_t size_of(IndexType type) { return type == IndexType::uint32 ? 4 : 2; }

/// Whether members lie inside the stride, without overlapping.
bool is_valid(const VertexLayout& layout);

/// From packed vertices to a layout, touching only its members other than z.
void spread(const std::byte* packed, Index vertices, const VertexLayout& layout, std::byte* out);

}  // namespace marrow::draw
