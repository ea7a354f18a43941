// The clipping polygon, as a set of edges that tells inside from outside by the even-odd rule.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory_resource>
#include <span>

#include "base/plain_vector.hpp"
#include "marrow/geometry.hpp"

namespace marrow::draw {

struct ClipMode {
  bool convex = false;   ///< Keep what is inside the polygon's hull.
  bool inverse = false;  ///< Keep what is outside the hull.
};

/// Positive if `point` is left of the line from `from` to `to`.
inline double side_of(glm::dvec2 from, glm::dvec2 to, glm::dvec2 point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

enum class Side : std::uint8_t { unknown, left, right };

/// An edge of the polygon, turned so that it never points down.
struct Edge {
  /// Positive for a point on its left: the distance from its line, times its length.
  [[nodiscard]] float offset(glm::vec2 point) const {
    return along.x * (point.y - from.y) - along.y * (point.x - from.x);
  }

  /// Whether a ray from the point toward -x crosses it. It has no branches, so that loops over it vectorise.
  [[nodiscard]] std::uint32_t crossings(glm::vec2 point) const {
    const auto bit = [](bool value) { return static_cast<std::uint32_t>(value); };
    return bit(box.min.y < point.y) & bit(point.y <= box.max.y) & bit(offset(point) < 0);
  }

  /// Its upper end. Unlike `from + along`, this is exactly the polygon's corner.
  [[nodiscard]] glm::vec2 to() const { return {along.x < 0 ? box.min.x : box.max.x, box.max.y}; }

  Box box{};
  glm::vec2 from{0};
  glm::vec2 along{0};
  Side outside = Side::unknown;  ///< In a convex polygon, the side on which everything is outside.
};

class Outline {
 public:
  explicit Outline(std::pmr::memory_resource* memory) : edges_(memory), near_(memory), left_(memory), hull_(memory) {}

  /// A polygon with fewer than three points, or with one that is not finite, has no inside.
  void assign(std::span<const glm::vec2> polygon, ClipMode mode);

  /// Picks the edges that matter within a box. The functions below answer for points in that box only.
  void focus(const Box& box);

  /// The edges that enter the box.
  [[nodiscard]] std::span<const Edge> near_edges() const { return near_; }
  /// The edges that pass it on the left.
  [[nodiscard]] std::span<const Edge> left_edges() const { return left_; }

  [[nodiscard]] bool keeps_outside() const { return inverse_; }

  [[nodiscard]] bool keeps(glm::vec2 point) const {
    std::uint32_t inside = 0;
    for (const Edge& edge : near_) inside ^= edge.crossings(point);
    for (const Edge& edge : left_) inside ^= edge.crossings(point);
    return (inside != 0) != inverse_;
  }

  /// The same in double precision, for an answer that others are derived from.
  [[nodiscard]] bool keeps(glm::dvec2 point) const;

 private:
  std::span<const glm::vec2> hull_of(std::span<const glm::vec2> polygon);

  bool inverse_ = false;
  Box box_;
  PlainVector<Edge> edges_;
  PlainVector<Edge> near_;
  PlainVector<Edge> left_;
  PlainVector<glm::vec2> hull_;
};

}  // namespace marrow::draw
