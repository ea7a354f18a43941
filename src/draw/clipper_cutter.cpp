#include "draw/clipper_cutter.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

namespace marrow::draw {
namespace {

/// n edges that cross each other can cut a triangle n * n / 2 times. Past this many cuts for each edge, a piece is
/// kept or dropped whole. No polygon of up to 128 edges gets there.
constexpr std::size_t max_cuts_per_edge = 64;

Box box_of(std::span<const std::uint32_t> corners, const CutMesh& mesh) {
  Box box;
  for (const std::uint32_t corner : corners) box.add(mesh.position(corner));
  return box;
}

glm::vec2 centre_of(std::span<const std::uint32_t> corners, const CutMesh& mesh) {
  // Summing from a corner keeps the precision of a small piece far from the origin.
  const glm::vec2 first = mesh.position(corners.front());
  glm::vec2 sum{0};
  for (const std::uint32_t corner : corners.subspan(1)) sum += mesh.position(corner) - first;
  return first + sum / static_cast<float>(corners.size());
}

bool straddles(std::span<const std::uint32_t> corners, const Edge& edge, const CutMesh& mesh) {
  float least = 0;
  float most = 0;
  for (const std::uint32_t corner : corners) {
    const float offset = edge.offset(mesh.position(corner));
    least = std::min(least, offset);
    most = std::max(most, offset);
  }
  return least < 0 && most > 0;
}

struct Corner {
  std::uint32_t vertex;
  float offset;
};

/// Always works from left to right, so that two triangles get the same point on the side that they share.
std::uint32_t add_crossing(Corner left, Corner right, CutMesh& mesh) {
  if (left.offset < 0) std::swap(left, right);
  const float share = left.offset / (left.offset - right.offset);
  return mesh.add_between(left.vertex, right.vertex, share <= 1 ? share : 1);  // An overflow gives NaN.
}

}  // namespace

bool Cutter::split(const Edge& edge, CutMesh& mesh) {
  if (!straddles(piece_, edge, mesh)) return false;

  left_.clear();
  right_.clear();
  std::uint32_t* left = left_.extend(2 * piece_.size());
  std::uint32_t* right = right_.extend(2 * piece_.size());
  bool past_start = false;
  bool before_end = false;
  const auto add_to_both = [&](std::uint32_t vertex) {
    *left++ = *right++ = vertex;
    const float progress = glm::dot(mesh.position(vertex) - edge.from, edge.along);
    past_start |= progress > 0;
    before_end |= progress < glm::dot(edge.along, edge.along);
  };

  const auto corner_at = [&](std::uint32_t vertex) { return Corner{vertex, edge.offset(mesh.position(vertex))}; };
  Corner before = corner_at(piece_.end()[-1]);
  for (const std::uint32_t vertex : piece_) {
    const Corner corner = corner_at(vertex);
    if (corner.offset > 0) {
      if (before.offset < 0) add_to_both(add_crossing(before, corner, mesh));
      *left++ = vertex;
    } else if (corner.offset < 0) {
      if (before.offset > 0) add_to_both(add_crossing(before, corner, mesh));
      *right++ = vertex;
    } else {
      add_to_both(vertex);
    }
    before = corner;
  }
  left_.truncate(left);
  right_.truncate(right);
  return past_start && before_end;
}

void Cutter::choose_half(const Outline& outline, std::size_t edge, CutMesh& mesh) {
  const Side outside = outline.near_edges()[edge].outside;
  const Corners& other = outside == Side::left ? left_ : right_;
  if (outside == Side::unknown) {
    waiting_.push_back({other.size(), edge + 1});
    waiting_corners_.append(other);
  } else if (outline.keeps_outside()) {
    mesh.keep(other);
  }
  piece_.swap(outside == Side::left ? right_ : left_);
}

std::size_t Cutter::resume() {
  const Piece piece = waiting_.end()[-1];
  const auto corners = std::span{waiting_corners_}.last(piece.corner_count);
  piece_.clear();
  piece_.append(corners);
  waiting_.truncate(waiting_.end() - 1);
  waiting_corners_.truncate(corners.data());
  return piece.next_edge;
}

bool Cutter::cut(std::span<const std::uint32_t, 3> triangle, const Outline& outline, CutMesh& mesh) {
  const std::span<const Edge> edges = outline.near_edges();
  const std::size_t max_cuts = max_cuts_per_edge * edges.size();
  std::size_t cuts = 0;
  piece_.clear();
  piece_.append(triangle);
  for (std::size_t edge = 0;; edge = resume()) {
    const Box box = box_of(piece_, mesh);
    for (; edge < edges.size() && cuts < max_cuts; ++edge) {
      if (!box.overlaps(edges[edge].box) || !split(edges[edge], mesh)) continue;
      choose_half(outline, edge, mesh);
      ++cuts;
    }
    const bool kept = outline.keeps(centre_of(piece_, mesh));
    if (kept) mesh.keep(piece_);
    if (waiting_.empty()) return kept && cuts == 0;
  }
}

}  // namespace marrow::draw
