// Fits an image to a region or mesh, from its `Attachment::image_layout`.
#pragma once

#include <cstddef>
#include <glm/mat3x2.hpp>
#include <span>

#include "base/arena.hpp"
#include "rig/attachment.hpp"

namespace marrow::compile {

inline constexpr std::size_t region_layout_floats = 4;

inline void put_pair(std::span<float> floats, std::size_t pair, glm::vec2 value) {
  floats[2 * pair] = value.x;
  floats[2 * pair + 1] = value.y;
}

/// Of a region's whole image, in the space of its bone.
Box region_box(const rig::Attachment& region);

/// Gives a drawable its texture coordinates and, if its attachment is a region, its corners.
/// Returns the map from the whole image to the page.
glm::mat3x2 map_image(rig::Drawable& drawable, Packing packing, glm::ivec2 page_size, Arena& arena);

}  // namespace marrow::compile
