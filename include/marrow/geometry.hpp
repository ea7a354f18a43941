// Transforms and boxes. Angles are in degrees, and positive ones turn the x axis toward the y axis.
#pragma once

#include <glm/mat3x2.hpp>
#include <glm/vec2.hpp>
#include <limits>

#include "marrow/settings.hpp"

namespace marrow {

/// From a bone's space to the world. The columns are its x axis, its y axis and its origin.
using Transform = glm::mat3x2;

[[nodiscard]] glm::vec2 to_world(const Transform& bone, glm::vec2 local) noexcept;
/// Gives (0, 0) for a bone that is scaled to nothing.
[[nodiscard]] glm::vec2 to_local(const Transform& bone, glm::vec2 world) noexcept;
[[nodiscard]] inline glm::vec2 position_of(const Transform& bone) noexcept { return bone[2]; }
/// The direction of the x axis, from -180 to 180.
[[nodiscard]] float rotation_of(const Transform& bone) noexcept;

/// An axis-aligned rectangle. The default one is empty.
struct Box {
  // Not infinities, which a game built with -ffast-math may not use.
  glm::vec2 min{(std::numeric_limits<float>::max)()};
  glm::vec2 max{std::numeric_limits<float>::lowest()};

  [[nodiscard]] bool empty() const noexcept { return !(min.x <= max.x && min.y <= max.y); }

  /// Borders count.
  [[nodiscard]] bool contains(glm::vec2 point) const noexcept {
    return min.x <= point.x && point.x <= max.x && min.y <= point.y && point.y <= max.y;
  }

  /// Touching does not count.
  [[nodiscard]] bool overlaps(const Box& other) const noexcept {
    return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y && !empty() &&
           !other.empty();
  }

  /// Whether the segment reaches the interior. One that lies wholly inside does.
  [[nodiscard]] bool meets(glm::vec2 from, glm::vec2 to) const noexcept;

  /// Grows to hold the point or the box.
  void add(glm::vec2 point) noexcept { add(Box{point, point}); }
  void add(const Box& other) noexcept {
    min = {other.min.x < min.x ? other.min.x : min.x, other.min.y < min.y ? other.min.y : min.y};
    max = {other.max.x > max.x ? other.max.x : max.x, other.max.y > max.y ? other.max.y : max.y};
  }
};

}  // namespace marrow
