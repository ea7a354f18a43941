#include "scene/sprite.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "rig/packing.hpp"

namespace marrow::scene {

std::array<glm::vec2, 4> corners_of(const Sprite& sprite, bool y_down) {
  const float angle = glm::radians(sprite.rotation);
  const glm::vec2 across = angle == 0 ? glm::vec2{1, 0} : glm::vec2{std::cos(angle), std::sin(angle)};
  const glm::vec2 up = glm::vec2{-across.y, across.x} * (y_down ? -1.F : 1.F);
  std::array<glm::vec2, 4> corners = rig::kept_quad(sprite.image.packing);
  for (glm::vec2& corner : corners) {
    const glm::vec2 local = (glm::vec2{corner.x, 1 - corner.y} - sprite.pivot) * sprite.size;
    corner = sprite.position + across * local.x + up * local.y;
  }
  return corners;
}

std::array<glm::vec2, 4> corners_of(const Quad& quad, const Image& image) {
  Sprite sprite;
  sprite.image = image;
  sprite.position = quad.position;
  sprite.size = quad.size;
  sprite.pivot = quad.pivot;
  sprite.rotation = quad.rotation;
  return corners_of(sprite, false);
}

bool reaches(const Sprite& sprite, const Box& area, bool y_down) {
  // Most sprites are far away, so a box that holds any rotation comes first.
  const glm::vec2 arms = glm::abs(sprite.size) * (glm::abs(sprite.pivot) + 1.F);
  if (!area.overlaps({sprite.position - (arms.x + arms.y), sprite.position + (arms.x + arms.y)})) return false;
  Box box;
  for (const glm::vec2 corner : corners_of(sprite, y_down)) box.add(corner);
  return area.overlaps(box);
}

}  // namespace marrow::scene
