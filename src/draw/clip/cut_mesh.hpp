// A mesh while it is being clipped: its own vertices, those that cuts add, and the triangles kept so far.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory_resource>
#include <span>

#include "base/plain_vector.hpp"
#include "draw/transient_meshes.hpp"

namespace marrow::draw {

class CutMesh {
 public:
  explicit CutMesh(std::pmr::memory_resource* memory)
      : positions_(memory), uvs_(memory), kept_(memory), new_indices_(memory) {}

  /// Starts with the vertices of a mesh, and none of its triangles.
  void assign(const Triangles& triangles);

  [[nodiscard]] glm::vec2 position(std::uint32_t vertex) const { return positions_[vertex]; }
  [[nodiscard]] bool empty() const { return kept_.empty(); }

  /// Adds the vertex that lies `fraction` of the way between two others.
  std::uint32_t add_between(std::uint32_t from, std::uint32_t to, float fraction) {
    positions_.push_back(positions_[from] + (positions_[to] - positions_[from]) * fraction);
    uvs_.push_back(uvs_[from] + (uvs_[to] - uvs_[from]) * fraction);
    return static_cast<std::uint32_t>(positions_.size() - 1);
  }

  /// Keeps a convex polygon, as a fan of triangles.
  void keep(std::span<const std::uint32_t> corners) {
    std::uint32_t* out = kept_.extend(3 * (corners.size() - 2));
    for (std::size_t i = 2; i < corners.size(); ++i) {
      *out++ = corners[0];
      *out++ = corners[i - 1];
      *out++ = corners[i];
    }
  }

  /// Appends the kept triangles and the vertices that they use, in as many meshes as 16-bit indices need.
  void write(TransientMeshes& out);

 private:
  /// Returns the indices that did not fit.
  std::span<const std::uint32_t> write_part(std::span<const std::uint32_t> indices, TransientMeshes& out);

  PlainVector<glm::vec2> positions_;
  PlainVector<glm::vec2> uvs_;
  PlainVector<std::uint32_t> kept_;
  PlainVector<std::uint16_t> new_indices_;  ///< Of each vertex, in the output mesh being written.
};

}  // namespace marrow::draw
