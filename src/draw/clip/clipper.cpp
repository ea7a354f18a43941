#include "draw/clip/clipper.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace marrow::draw {
namespace {

// The lines through the edges that enter a mesh's box divide it into convex cells, which no edge enters. A vertex's
// cell is a bit for its side of each line, with these two above them. A triangle within one cell needs no cutting.
constexpr std::size_t max_lines = 30;
constexpr std::uint32_t unsure = 1U << 30U;  ///< Rounding may have put the vertex on the wrong side of a line.
constexpr std::uint32_t kept_bit = 1U << 31U;

/// Well above the relative error of `Edge::offset`.
constexpr float rounding = 1e-6F;

/// Takes two points at a time, which fill a vector register.
Box box_of(std::span<const glm::vec2> points) {
  const glm::vec2 last = points.back();
  std::array min{last.x, last.y, last.x, last.y};
  std::array max = min;
  for (std::size_t i = 0; i + 1 < points.size(); i += 2) {
    std::array<float, 4> pair;
    std::memcpy(pair.data(), &points[i], sizeof pair);
    HWY_UNROLL(1)  // Once it is unrolled, g++ does not vectorise it.
    for (std::size_t k = 0; k < pair.size(); ++k) {
      min[k] = min[k] < pair[k] ? min[k] : pair[k];
      max[k] = max[k] > pair[k] ? max[k] : pair[k];
    }
  }
  Box box{{min[0], min[1]}, {max[0], max[1]}};
  box.add({{min[2], min[3]}, {max[2], max[3]}});
  return box;
}

}  // namespace

Clipper::Clipper(std::pmr::memory_resource* memory)
    : outline_(memory), mesh_(memory), cutter_(memory), cells_(memory) {}

void Clipper::begin(std::span<const glm::vec2> polygon, ClipMode mode) { outline_.assign(polygon, mode); }

void Clipper::find_cells(std::span<const glm::vec2> positions, const Box& box) {
  cells_.clear();
  const std::span cells{cells_.extend(positions.size()), positions.size()};
  if (outline_.near_edges().size() > max_lines) {
    std::ranges::fill(cells, unsure);
    return;
  }
  std::ranges::fill(cells, outline_.keeps_outside() ? kept_bit : 0U);

  for (const Edge edge : outline_.left_edges()) {
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] ^= edge.crossings(positions[i]) * kept_bit;
  }
  const glm::vec2 size = box.max - box.min;
  std::uint32_t line = 1;
  for (const Edge edge : outline_.near_edges()) {
    const float length = std::abs(edge.along.x) + edge.along.y;
    const float error = rounding * length * (length + size.x + size.y);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const float offset = edge.offset(positions[i]);
      const std::uint32_t side = (offset < 0 ? line : 0U) | (std::abs(offset) > error ? 0U : unsure);
      cells[i] = (cells[i] | side) ^ (edge.crossings(positions[i]) * kept_bit);
    }
    line *= 2;
  }
}

Cut Clipper::clip(const Triangles& triangles, TransientMeshes& out) {
  if (triangles.indices.empty()) return Cut::nothing;
  const Box box = box_of(triangles.positions);
  const glm::vec2 size = box.max - box.min;
  if (!std::isfinite(size.x + size.y)) return Cut::nothing;
  outline_.focus(box);
  if (outline_.near_edges().empty()) return outline_.keeps(box.min + size * 0.5F) ? Cut::whole : Cut::nothing;

  find_cells(triangles.positions, box);
  mesh_.assign(triangles);
  bool whole = true;
  for (std::size_t i = 0; i + 2 < triangles.indices.size(); i += 3) {
    const std::array<std::uint32_t, 3> triangle{triangles.indices[i], triangles.indices[i + 1],
                                                triangles.indices[i + 2]};
    const std::uint32_t cell = cells_[triangle[0]];
    if (((cell ^ cells_[triangle[1]]) | (cell ^ cells_[triangle[2]]) | (cell & unsure)) != 0) {
      whole &= cutter_.cut(triangle, outline_, mesh_);
    } else if ((cell & kept_bit) != 0) {
      mesh_.keep(triangle);
    } else {
      whole = false;
    }
  }
  if (mesh_.empty()) return Cut::nothing;
  if (whole) return Cut::whole;
  mesh_.write(out);
  return Cut::partly;
}

}  // namespace marrow::draw
