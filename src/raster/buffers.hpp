// Reads vertices and indices back, whatever their layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>

#include "marrow/draw.hpp"
#include "raster/picture.hpp"

namespace marrow::raster {

/// A vertex as a shader would see it. A member that the layout lacks keeps its default.
struct DecodedVertex {
  glm::vec2 position{0};
  glm::vec2 uv{0};
  Pixel color{255, 255, 255, 255};
  Pixel dark{};
  std::uint8_t texture_index = 0;
};

/// All that a renderer is given. It owns nothing.
struct Buffers {
  std::span<const Batch> batches;
  DrawOptions options;
  std::span<const std::byte> vertices;
  std::span<const std::byte> indices;

  /// The vertex that a batch's indices count from.
  [[nodiscard]] std::uint32_t base_vertex(const Batch& batch) const {
    return options.absolute_indices ? 0 : batch.first_vertex;
  }

  /// Both count from the start of their buffer.
  [[nodiscard]] DecodedVertex vertex(std::size_t number) const;
  [[nodiscard]] std::uint32_t index(std::size_t number) const;
};

/// The list's own buffers, as `World::draw` filled them.
[[nodiscard]] inline Buffers buffers_of(const DrawList& list) {
  return {list.batches(), list.options(), list.vertices<std::byte>(), list.indices<std::byte>()};
}

}  // namespace marrow::raster
