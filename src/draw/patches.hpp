#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory_resource>
#include <span>
#include <vector>

#include "draw/plain_vector.hpp"

namespace marrow::draw {

/// Textured triangles in world space.
struct Triangles {
  std::span<const glm::vec2> positions;
  std::span<const glm::vec2> uvs;
  std::span<const std::uint16_t> indices;
};

/// Triangles that were made for one frame and are kept from prepare to write.
struct Patches {
  static constexpr std::uint32_t max_vertices = 65'535;

  /// Its indices count from its first vertex.
  struct Patch {
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 0;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
  };

  explicit Patches(std::pmr::memory_resource* memory) : list(memory), positions(memory), uvs(memory), indices(memory) {}

  void clear() {
    list.clear();
    positions.clear();
    uvs.clear();
    indices.clear();
  }

  /// Appends the triangles as one patch.
  void add(const Triangles& triangles) {
    const auto size = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
    list.push_back({size(positions), size(triangles.positions), size(indices), size(triangles.indices)});
    positions.append(triangles.positions);
    uvs.append(triangles.uvs);
    indices.append(triangles.indices);
  }

  std::pmr::vector<Patch> list;
  PlainVector<glm::vec2> positions;
  PlainVector<glm::vec2> uvs;
  PlainVector<std::uint16_t> indices;
};

}  // namespace marrow::draw
