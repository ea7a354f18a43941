#include "draw/clip/outline.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace marrow::draw {
namespace {

float cross(glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; }

bool is_finite(glm::vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

/// Breaks ties by x, so that no edge is level.
bool is_below(glm::vec2 a, glm::vec2 b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

/// For edges that still follow the polygon: the side of them that is outside, if the polygon is convex.
/// It is convex if it always turns the same way, and goes round once.
Side outside_if_convex(std::span<const Edge> edges) {
  const auto rises = [](glm::vec2 along) { return is_below({0, 0}, along); };
  bool turns_left = false;
  bool turns_right = false;
  std::size_t reversals = 0;
  glm::vec2 before = edges.back().along;
  for (const Edge& edge : edges) {
    const float turn = cross(before, edge.along);
    turns_left |= turn > 0;
    turns_right |= turn < 0;
    reversals += rises(before) != rises(edge.along) ? 1U : 0U;
    before = edge.along;
  }
  if (turns_left == turns_right || reversals != 2) return Side::unknown;
  return turns_left ? Side::right : Side::left;
}

Side opposite(Side side) {
  if (side == Side::unknown) return side;
  return side == Side::left ? Side::right : Side::left;
}

}  // namespace

// Andrew's monotone chain: up one side of the sorted points, and down the other.
std::span<const glm::vec2> Outline::hull_of(std::span<const glm::vec2> polygon) {
  hull_.clear();
  const std::span sorted{hull_.extend(3 * polygon.size()), polygon.size()};
  std::ranges::copy(polygon, sorted.begin());
  std::ranges::sort(sorted, is_below);

  glm::vec2* const hull = sorted.data() + sorted.size();
  glm::vec2* end = hull;
  for (int side = 0; side < 2; ++side) {
    const glm::vec2* const start = end;
    for (const glm::vec2 point : sorted) {
      while (end - start >= 2 && cross(end[-1] - end[-2], point - end[-1]) <= 0) --end;
      *end++ = point;
    }
    --end;
    std::ranges::reverse(sorted);
  }
  return {hull, end};
}

void Outline::assign(std::span<const glm::vec2> polygon, ClipMode mode) {
  inverse_ = mode.inverse;
  box_ = {};
  edges_.clear();
  if (polygon.size() < 3 || !std::ranges::all_of(polygon, is_finite)) return;
  if (mode.convex || mode.inverse) polygon = hull_of(polygon);

  glm::vec2 from = polygon.back();
  for (const glm::vec2 to : polygon) {
    if (to != from) edges_.push_back({{glm::min(from, to), glm::max(from, to)}, from, to - from});
    box_.add(to);
    from = to;
  }
  if (edges_.size() < 3) return edges_.clear();

  const Side outside = outside_if_convex(edges_);
  for (Edge& edge : edges_) {
    edge.outside = outside;
    if (edge.along.y >= 0) continue;
    edge.from = {edge.along.x < 0 ? edge.box.min.x : edge.box.max.x, edge.box.min.y};
    edge.along = -edge.along;
    edge.outside = opposite(outside);
  }
}

bool Outline::keeps(glm::dvec2 point) const {
  bool inside = false;
  for (const std::span<const Edge> edges : {near_edges(), left_edges()}) {
    for (const Edge& edge : edges)
      inside ^= edge.box.min.y < point.y && point.y <= edge.box.max.y && side_of(edge.from, edge.to(), point) < 0;
  }
  return inside != inverse_;
}

void Outline::focus(const Box& box) {
  near_.clear();
  left_.clear();
  if (!box.overlaps(box_)) return;

  const glm::vec2 half = (box.max - box.min) * 0.5F;
  const glm::vec2 centre = box.min + half;
  for (const Edge& edge : edges_) {
    if (edge.box.max.y < box.min.y || edge.box.min.y > box.max.y || edge.box.min.x > box.max.x) continue;
    const float offset = edge.offset(centre);
    const float reach = std::abs(edge.along.x) * half.y + edge.along.y * half.x;
    if (edge.box.max.x < box.min.x || offset < -reach) {
      left_.push_back(edge);
    } else if (offset <= reach) {
      near_.push_back(edge);
    }
  }
}

}  // namespace marrow::draw
