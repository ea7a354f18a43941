// The landscape of the demo, as plain sprites.
#pragma once

#include <cstdint>
#include <marrow/view.hpp>
#include <vector>

#include "common/assets.hpp"

namespace demo {

inline constexpr glm::vec2 scene_size{1600, 720};
/// Characters, trees and houses share this layer, which is sorted by y. The sky and the ground lie below it.
inline constexpr std::uint32_t standing_layer = 1;

/// The scale of something whose foot is at `y`: things shrink towards the horizon.
constexpr float perspective(float y) { return 1.12F - y / 520; }

std::vector<marrow::Sprite> backdrop(samples::Assets& assets);

}  // namespace demo
