// The town through the software rasteriser.
#pragma once

#include "common/require.hpp"
#include "raster/rasteriser.hpp"
#include "town.hpp"

namespace town {

/// The start of the tour, `width` pixels wide. The assets are those that the town was made with.
inline marrow::raster::Picture render_picture(Town& town, const samples::Assets& assets, int width) {
  const marrow::Box area = area_around(tour(0));
  marrow::raster::Picture picture(view_size * static_cast<float>(width) / view_size.x, {0, 0, 0, 255});
  marrow::DrawList list;
  town.draw(area, [&](marrow::World& world, const marrow::DrawOptions& options) {
    samples::require(world.draw(list, options));
    draw(picture, list, assets.textures(), {area});
  });
  return picture;
}

}  // namespace town
