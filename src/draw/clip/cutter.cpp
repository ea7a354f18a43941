#include "draw/clip/cutter.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

namespace marrow::draw {
namespace {

/// A piece with more edges than this is halved before it is cut.
constexpr std::size_t few_edges = 32;

/// n edges that all cross each other cut a triangle n · n / 2 times. Once halving has looked at each edge this many
/// times, the remaining pieces are kept or dropped whole. A polygon that does not cross itself stays far below that.
constexpr std::size_t max_visits_per_edge = 512;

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

/// A point inside a piece. The weights are irrational, so that it lies on no edge of a hand-drawn polygon.
glm::dvec2 point_in(std::span<const std::uint32_t> corners, const CutMesh& mesh) {
  glm::dvec2 sum{0};
  double total = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const double weight = std::sqrt(static_cast<double>(i) + 2);
    sum += glm::dvec2{mesh.position(corners[i])} * weight;
    total += weight;
  }
  return sum / total;
}

/// Whether any of the edge lies on the left of the line, for a `sign` of 1, or on its right, for -1.
bool reaches(const Edge& edge, const Edge& line, float sign) {
  return line.offset(edge.from) * sign > 0 || line.offset(edge.to()) * sign > 0;
}

/// How many of the edges reach the line's busier side.
std::ptrdiff_t larger_half(std::span<const Edge> edges, const Edge& line) {
  const auto count = [&](float sign) {
    return std::ranges::count_if(edges, [&](const Edge& edge) { return reaches(edge, line, sign); });
  };
  return std::max(count(1), count(-1));
}

/// Moves the last `count` values of a stack.
template <class T>
void pop_into(PlainVector<T>& top, PlainVector<T>& stack, std::size_t count) {
  const std::span<const T> values = std::span{stack}.last(count);
  top.clear();
  top.append(values);
  stack.truncate(values.data());
}

struct Corner {
  std::uint32_t vertex;
  float offset;
};

/// Always works from left to right, so that two triangles get the same point on the side that they share.
std::uint32_t add_crossing(Corner left, Corner right, CutMesh& mesh) {
  if (left.offset < 0) std::swap(left, right);
  const float fraction = left.offset / (left.offset - right.offset);
  return mesh.add_between(left.vertex, right.vertex, fraction <= 1 ? fraction : 1);  // An overflow gives NaN.
}

}  // namespace

Cutter::Cutter(std::pmr::memory_resource* memory)
    : piece_(memory),
      left_(memory),
      right_(memory),
      edges_(memory),
      uncut_(memory),
      undivided_(memory),
      waiting_corners_(memory),
      waiting_edges_(memory) {}

Cutter::Anchor Cutter::Anchor::moved_to(glm::dvec2 other, std::span<const Edge> edges) const {
  const auto crosses = [&](const Edge& edge) {
    return (side_of(point, other, edge.from) > 0) != (side_of(point, other, edge.to()) > 0) &&
           (side_of(edge.from, edge.to(), point) < 0) != (side_of(edge.from, edge.to(), other) < 0);
  };
  return {other, kept != (std::ranges::count_if(edges, crosses) % 2 != 0)};
}

bool Cutter::split(const Edge& edge, CutMesh& mesh) {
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

bool Cutter::cut_along(std::span<const Edge> edges, const Anchor* anchor, const Outline& outline, CutMesh& mesh) {
  bool whole = true;
  for (std::size_t next = 0;;) {
    const Box box = box_of(piece_, mesh);
    for (; next < edges.size(); ++next) {
      const Edge& edge = edges[next];
      if (!box.overlaps(edge.box) || !straddles(piece_, edge, mesh) || !split(edge, mesh)) continue;
      whole = false;
      const Corners& other = edge.outside == Side::left ? left_ : right_;
      if (edge.outside == Side::unknown) {
        uncut_.push_back({other.size(), next + 1});
        waiting_corners_.append(other);
      } else if (outline.keeps_outside()) {
        mesh.keep(other);
      }
      piece_.swap(edge.outside == Side::left ? right_ : left_);
    }
    const bool kept = anchor != nullptr ? anchor->moved_to(point_in(piece_, mesh), edges).kept
                                        : outline.keeps(centre_of(piece_, mesh));
    if (kept) mesh.keep(piece_);
    if (uncut_.empty()) return kept && whole;

    const Uncut waiting = uncut_.pop_back();
    pop_into(piece_, waiting_corners_, waiting.corner_count);
    next = waiting.next_edge;
  }
}

bool Cutter::halve(const Anchor& anchor, CutMesh& mesh) {
  Edge& middle = edges_[edges_.size() / 2];
  if (!straddles(piece_, middle, mesh)) {
    middle = edges_.pop_back();
    return false;
  }

  // An edge's own line halves a comb or a star, and a line across it halves a round outline.
  const Edge across{.from = middle.from + middle.along * 0.5F, .along = {-middle.along.y, middle.along.x}};
  const bool goes_across = straddles(piece_, across, mesh) && larger_half(edges_, across) < larger_half(edges_, middle);
  const Edge& line = goes_across ? across : middle;
  split(line, mesh);
  for (const float sign : {1.F, -1.F}) {
    const Corners& half = sign > 0 ? left_ : right_;
    const Box box = box_of(half, mesh);
    const std::size_t first_edge = waiting_edges_.size();
    for (const Edge& edge : edges_) {
      if (&edge != &line && reaches(edge, line, sign) && box.overlaps(edge.box)) waiting_edges_.push_back(edge);
    }
    waiting_corners_.append(half);
    undivided_.push_back(
        {half.size(), waiting_edges_.size() - first_edge, anchor.moved_to(point_in(half, mesh), edges_)});
  }
  return true;
}

bool Cutter::divide(const Outline& outline, CutMesh& mesh) {
  const Box box = box_of(piece_, mesh);
  edges_.clear();
  for (const Edge& edge : outline.near_edges()) {
    if (box.overlaps(edge.box)) edges_.push_back(edge);
  }
  const glm::dvec2 start = point_in(piece_, mesh);
  Anchor anchor{start, outline.keeps(start)};
  const std::size_t max_visits = max_visits_per_edge * edges_.size();

  for (std::size_t visits = 0;;) {
    if (visits > max_visits) edges_.clear();
    if (edges_.size() <= few_edges) {
      const bool whole = cut_along(edges_, &anchor, outline, mesh);
      if (undivided_.empty()) return whole && visits == 0;
    } else if (halve(anchor, mesh)) {
      visits += edges_.size();
    } else {
      continue;
    }
    const Undivided waiting = undivided_.pop_back();
    pop_into(piece_, waiting_corners_, waiting.corner_count);
    pop_into(edges_, waiting_edges_, waiting.edge_count);
    anchor = waiting.anchor;
  }
}

bool Cutter::cut(std::span<const std::uint32_t, 3> triangle, const Outline& outline, CutMesh& mesh) {
  piece_.clear();
  piece_.append(triangle);
  const std::span<const Edge> edges = outline.near_edges();
  return edges.size() <= few_edges ? cut_along(edges, nullptr, outline, mesh) : divide(outline, mesh);
}

}  // namespace marrow::draw
