// These work in double precision, where products of floats neither overflow nor vanish.
#include "marrow/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "base/float_environment.hpp"
#include "base/polygon.hpp"

namespace marrow {
namespace {

double cross(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

/// Positive if the point is left of the line.
double side(glm::dvec2 from, glm::dvec2 to, glm::dvec2 point) { return cross(to - from, point - from); }

/// Whether two such values put a segment's ends on both sides of a line, or just one of them on it.
bool reaches_across(double a, double b) { return a != b && std::min(a, b) <= 0 && std::max(a, b) >= 0; }

bool is_finite(glm::vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

}  // namespace

glm::vec2 to_world(const Transform& bone, glm::vec2 local) noexcept {
  const DefaultFloatEnvironment environment;
  return bone[0] * local.x + bone[1] * local.y + bone[2];
}

glm::vec2 to_local(const Transform& bone, glm::vec2 world) noexcept {
  const DefaultFloatEnvironment environment;
  const double determinant = cross(bone[0], bone[1]);
  if (determinant == 0) return {0, 0};
  const glm::dvec2 offset = glm::dvec2{world} - glm::dvec2{bone[2]};
  const glm::vec2 local{glm::dvec2{cross(offset, bone[1]), cross(bone[0], offset)} / determinant};
  return is_finite(local) ? local : glm::vec2{0};
}

float rotation_of(const Transform& bone) noexcept {
  const DefaultFloatEnvironment environment;
  return static_cast<float>(glm::degrees(std::atan2(double{bone[0].y}, double{bone[0].x})));
}

bool Box::meets(glm::vec2 from, glm::vec2 to) const noexcept {
  const DefaultFloatEnvironment environment;
  Box extent{from, from};
  extent.add(to);
  if (empty() || !is_finite(from) || !is_finite(to) || !overlaps(extent)) return false;
  if (from.x == to.x || from.y == to.y) return true;
  const auto [least, most] = std::minmax(
      {side(from, to, min), side(from, to, max), side(from, to, {min.x, max.y}), side(from, to, {max.x, min.y})});
  return least < 0 && most > 0;
}

bool polygon_contains(std::span<const glm::vec2> polygon, glm::vec2 point) noexcept {
  if (polygon.empty()) return false;
  bool inside = false;
  glm::vec2 before = polygon.back();
  for (const glm::vec2 corner : polygon) {
    const auto [low, high] = std::minmax(before, corner, [](glm::vec2 a, glm::vec2 b) { return a.y < b.y; });
    if (low.y < point.y && point.y <= high.y && side(low, high, point) < 0) inside = !inside;
    before = corner;
  }
  return inside;
}

bool polygon_meets(std::span<const glm::vec2> polygon, glm::vec2 from, glm::vec2 to) noexcept {
  if (polygon.empty() || !is_finite(from) || !is_finite(to)) return false;
  glm::vec2 before = polygon.back();
  for (const glm::vec2 corner : polygon) {
    if (reaches_across(side(from, to, before), side(from, to, corner)) &&
        reaches_across(side(before, corner, from), side(before, corner, to))) {
      return true;
    }
    before = corner;
  }
  return false;
}

}  // namespace marrow
