// Clips meshes to a polygon, convex or not.
//
// The polygon is never split into convex parts. A triangle is instead cut along each edge that enters it, until no
// edge enters any piece; a piece is then wholly inside or outside, and its centre says which. So nothing is set up
// for a polygon that deforms, the work is local to the outline, and rounding can misplace only slivers.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory_resource>
#include <span>

#include "base/plain_vector.hpp"
#include "draw/clip/cut_mesh.hpp"
#include "draw/clip/cutter.hpp"
#include "draw/clip/outline.hpp"
#include "draw/transient_meshes.hpp"

namespace marrow::draw {

enum class Cut : std::uint8_t {
  whole,    ///< Every triangle is kept as it is.
  nothing,  ///< None is.
  partly,   ///< What is kept was appended to the output, as one or more meshes.
};

/// A result depends on nothing but the polygon and the triangles. The memory is scratch, kept for reuse.
class Clipper {
 public:
  explicit Clipper(std::pmr::memory_resource* memory);

  /// The polygon is in world space, and is copied. Where it crosses itself, the even-odd rule holds.
  void begin(std::span<const glm::vec2> polygon, ClipMode mode);

  Cut clip(const Triangles& triangles, TransientMeshes& out);

 private:
  void find_cells(std::span<const glm::vec2> positions, const Box& box);

  Outline outline_;
  CutMesh mesh_;
  Cutter cutter_;
  PlainVector<std::uint32_t> cells_;  ///< One for each vertex of the mesh.
};

}  // namespace marrow::draw
