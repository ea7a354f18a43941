// Where a sprite lies in the world.
#pragma once

#include <array>

#include "marrow/view.hpp"

namespace marrow::scene {

/// The corners of what is left of its image after stripping, in the order of `rig::kept_quad`.
std::array<glm::vec2, 4> corners_of(const Sprite& sprite, bool y_down);

bool reaches(const Sprite& sprite, const Box& area, bool y_down);

}  // namespace marrow::scene
