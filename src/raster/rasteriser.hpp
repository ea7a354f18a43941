// A software renderer that draws batches as a GPU does, for pictures without a display and as a reference in tests.
//
//   raster::Textures textures;
//   Result<Atlas> atlas = textures.load_atlas("hero.atlas");
//   Result<Rig> rig = load_rig("hero.json", &*atlas);
//   ...
//   raster::Picture picture({640, 360}, {30, 30, 40, 255});
//   raster::draw(picture, list, textures, raster::framing(bounds, picture.size()));
#pragma once

#include <glm/vec2.hpp>

#include "marrow/draw.hpp"
#include "marrow/geometry.hpp"
#include "raster/buffers.hpp"
#include "raster/picture.hpp"
#include "raster/textures.hpp"

namespace marrow::raster {

struct Camera {
  Box area;             ///< The part of the world that fills the picture.
  bool y_down = false;  ///< As in `WorldOptions`.
};

/// Shows all of `subject`, centred and unstretched, leaving free at least the fraction `margin` of each side.
[[nodiscard]] Camera framing(const Box& subject, glm::ivec2 size, float margin = 0.05F);

/// Blends the batches over `target`, whose colours are premultiplied and are rounded to bytes after each triangle.
///
/// Vertices snap to 1/256 of a pixel. A triangle covers the pixels whose centres are inside it or on its top or left
/// edge. Its colours and texture are those of its first vertex, and an unknown texture is white. The target's alpha
/// adds up in additive batches, and in all others is blended as in normal ones.
void draw(Picture& target, const Buffers& buffers, const Textures& textures, const Camera& camera);

inline void draw(Picture& target, const DrawList& list, const Textures& textures, const Camera& camera) {
  draw(target, buffers_of(list), textures, camera);
}

}  // namespace marrow::raster
