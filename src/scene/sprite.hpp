// Where a rectangular image lies: a sprite in the world, or a quad on a bone.
#pragma once

#include <array>

#include "marrow/overrides.hpp"
#include "marrow/view.hpp"

namespace marrow::scene {

/// The corners of what is left of its image after stripping, in the order of `rig::kept_quad`.
std::array<glm::vec2, 4> corners_of(const Sprite& sprite, bool y_down);

/// The same for a quad, in the space of its slot's bone.
std::array<glm::vec2, 4> corners_of(const Quad& quad, const Image& image);

bool reaches(const Sprite& sprite, const Box& area, bool y_down);

}  // namespace marrow::scene
