// One interface over the software rasteriser and the back ends, each drawing into a picture with alpha.
#pragma once

#include <memory>

#include "test_rig.hpp"
#include "window.hpp"

namespace marrow::test {

inline constexpr glm::ivec2 canvas_size{256, 256};
/// Translucent, so that the blending of alpha is tested too.
inline constexpr raster::Pixel backdrop{120, 90, 150, 160};

class Canvas {
 public:
  virtual ~Canvas() = default;

  virtual Texture upload(const raster::Picture& picture, const Page& page) = 0;
  /// Prepares the page and gives it its handle, in the way that the manual says.
  virtual void upload_page(raster::Picture picture, Page& page) = 0;
  /// Shows `rig_area` over `background`. The SDL back end takes only the view and the layers from the options.
  virtual raster::Picture draw(World& world, const DrawOptions& options) = 0;

  World world_of(const TestRig& test_rig) {
    return make_world(test_rig,
                      [this](const raster::Picture& picture, const Page& page) { return upload(picture, page); });
  }

  raster::Picture show(const TestRig& test_rig, const DrawOptions& options) {
    World world = world_of(test_rig);
    return draw(world, options);
  }

  raster::Pixel background = backdrop;
};

std::unique_ptr<Canvas> software_canvas();
/// Only one may be open at a time.
std::unique_ptr<Canvas> gpu_canvas(renderers::Graphics graphics);

}  // namespace marrow::test
