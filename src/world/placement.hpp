// From a character's placement to its root transform in the world, and back.
#pragma once

#include <cmath>
#include <glm/trigonometric.hpp>

#include "world/data.hpp"

namespace marrow::world {

/// Exactly the identity for 0.
inline glm::mat2 rotation_by(float degrees) {
  if (degrees == 0) return glm::mat2{1};
  const double angle = glm::radians(double{degrees});
  const glm::vec2 x{std::cos(angle), std::sin(angle)};
  return {x, {-x.y, x.x}};
}

/// For a character that is not attached.
inline pose::RootTransform root_of(const Placement& placement, bool y_down) {
  return {placement.position,
          {placement.scale.x, y_down ? -placement.scale.y : placement.scale.y},
          rotation_by(placement.rotation)};
}

/// The root transform that a character would get if it were posed now, on its parent's present pose.
pose::RootTransform current_root(const InstanceRef& ref);

/// The placement that comes nearest to that root transform with no parent.
Placement placement_in_world(const pose::RootTransform& root, bool y_down);

/// Keeps the physics of a character, and of all that are attached to it, from feeling a move by that much.
void hide_move_from_physics(const InstanceRef& ref, glm::vec2 offset);

}  // namespace marrow::world
