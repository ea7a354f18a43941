// Where a packed picture lies. A point of the whole picture runs from (0, 0) at its top left to (1, 1).
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x2.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "marrow/atlas.hpp"

namespace marrow::rig {

inline constexpr std::array<std::uint16_t, 6> quad_triangles{0, 1, 2, 2, 3, 0};

/// The top left of what stripping left, in pixels of the whole picture.
inline glm::vec2 kept_corner(const Packing& packing) {
  const glm::vec2 stripped = packing.stripped;
  return {stripped.x, static_cast<float>(packing.original_size.y) - stripped.y - static_cast<float>(packing.size.y)};
}

/// The corners of what stripping left: bottom left, top left, top right, bottom right.
inline std::array<glm::vec2, 4> kept_quad(const Packing& packing) {
  const glm::vec2 whole = packing.original_size;
  const glm::vec2 low = kept_corner(packing) / whole;
  const glm::vec2 high = (kept_corner(packing) + glm::vec2(packing.size)) / whole;
  return {{{low.x, high.y}, low, {high.x, low.y}, high}};
}

/// From the whole picture to texture coordinates.
inline glm::mat3x2 page_map(const Packing& packing, glm::vec2 page_size) {
  const glm::vec2 size = packing.size;
  const glm::vec2 whole = packing.original_size;
  glm::mat3x2 turn{1, 0, 0, 1, 0, 0};
  if (packing.rotation == 90) turn = {0, -1, 1, 0, 0, size.x};
  if (packing.rotation == 180) turn = {-1, 0, 0, -1, size.x, size.y};
  if (packing.rotation == 270) turn = {0, 1, -1, 0, size.y, 0};
  const glm::vec2 origin = glm::vec2(packing.position) + turn * glm::vec3(-kept_corner(packing), 1);
  return {turn[0] * whole.x / page_size, turn[1] * whole.y / page_size, origin / page_size};
}

}  // namespace marrow::rig
