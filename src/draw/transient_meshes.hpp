// Geometry that exists for one draw list only: sprites, clipped slots, and slots that show an image of the game's.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory_resource>
#include <span>
#include <vector>

#include "base/plain_vector.hpp"

namespace marrow::draw {

/// Textured triangles in world space.
struct Triangles {
  std::span<const glm::vec2> positions;
  std::span<const glm::vec2> uvs;
  std::span<const std::uint16_t> indices;
};

/// Meshes in world space, made by `World::prepare` and kept until `World::write`.
struct TransientMeshes {
  static constexpr std::uint32_t max_vertices = 65'535;

  /// Its indices count from its first vertex.
  struct Mesh {
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 0;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
  };

  explicit TransientMeshes(std::pmr::memory_resource* memory)
      : list(memory), positions(memory), uvs(memory), indices(memory) {}

  void clear() {
    list.clear();
    positions.clear();
    uvs.clear();
    indices.clear();
  }

  /// Appends the triangles as one mesh.
  void add(const Triangles& triangles) {
    const auto size = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
    list.push_back({size(positions), size(triangles.positions), size(indices), size(triangles.indices)});
    positions.append(triangles.positions);
    uvs.append(triangles.uvs);
    indices.append(triangles.indices);
  }

  std::pmr::vector<Mesh> list;
  PlainVector<glm::vec2> positions;
  PlainVector<glm::vec2> uvs;
  PlainVector<std::uint16_t> indices;
};

}  // namespace marrow::draw
