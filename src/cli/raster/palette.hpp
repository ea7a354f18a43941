// Reduces a picture to 256 colours.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "raster/picture.hpp"

namespace marrow::raster {

struct IndexedPicture {
  std::array<std::array<std::uint8_t, 3>, 256> palette{};
  std::vector<std::uint8_t> indices;
};

/// Alpha is ignored, and there is no dithering. A picture of 256 colours or fewer keeps them exactly.
[[nodiscard]] IndexedPicture quantised(const Picture& picture);

}  // namespace marrow::raster
