// A small rig with its textures, made in memory, to draw with each renderer.
#pragma once

#include <functional>

#include "marrow/marrow.hpp"
#include "raster/picture.hpp"

namespace marrow::test {

/// Tinted, translucent pictures that overlap in a ring, within `rig_area`.
struct TestRig {
  Blend blend = Blend::normal;  ///< Of every other picture. The rest are normal.
  bool premultiplied = false;
  bool dark = false;
  bool clipped = false;  ///< By a concave polygon.
  int pages = 1;         ///< The pictures take them in turn.
  Filter filter = Filter::linear;
};

inline constexpr Box rig_area{{-100, -100}, {100, 100}};

using Upload = std::function<Texture(const raster::Picture&, const Page&)>;

/// A world that holds one character.
World make_world(const TestRig& test_rig, const Upload& upload);

}  // namespace marrow::test
