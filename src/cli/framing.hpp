// Chooses the size of `marrow render`'s frames, and the part of the world that they show.
#pragma once

#include "commands.hpp"
#include "raster/rasteriser.hpp"

namespace marrow::cli {

struct Framing {
  glm::ivec2 size{0};  ///< Pixels.
  raster::Camera camera{};
};

/// `subject` is the box round all that is drawn. `default_side` is the longer side if the options fix neither a side
/// nor the scale. Warns if some of the subject is out of view, and throws `Failure` if a frame would be too large.
[[nodiscard]] Framing frame_subject(const Box& subject, const RenderOptions& options, int default_side,
                                    const Console& console);

}  // namespace marrow::cli
