#include "raster/picture.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

namespace marrow::raster {
namespace {

constexpr std::size_t alpha = 3;

/// Rounded to the nearest byte.
std::uint8_t quotient(int dividend, int divisor) {
  return static_cast<std::uint8_t>(std::min((dividend + divisor / 2) / divisor, 255));
}

Pixel average(const Picture& picture, glm::ivec2 corner, int side) {
  std::array<int, 4> sum{};
  for (int y = corner.y; y < corner.y + side; ++y) {
    for (int x = corner.x; x < corner.x + side; ++x) {
      std::ranges::transform(sum, picture.at(x, y), sum.begin(), std::plus{});
    }
  }
  Pixel mean;
  std::ranges::transform(sum, mean.begin(), [side](int total) { return quotient(total, side * side); });
  return mean;
}

}  // namespace

Picture premultiplied(Picture picture) {
  for (Pixel& pixel : picture.pixels()) {
    for (std::size_t c = 0; c < alpha; ++c) pixel[c] = quotient(pixel[c] * pixel[alpha], 255);
  }
  return picture;
}

Picture unpremultiplied(Picture picture) {
  for (Pixel& pixel : picture.pixels()) {
    // Additive light can be brighter than its coverage. Straight alpha can only show it by covering more.
    pixel[alpha] = std::ranges::max(pixel);
    if (pixel[alpha] == 0) continue;
    for (std::size_t c = 0; c < alpha; ++c) pixel[c] = quotient(pixel[c] * 255, pixel[alpha]);
  }
  return picture;
}

Picture shrunk(const Picture& picture, int factor) {
  Picture small(picture.size() / factor);
  for (int y = 0; y < small.size().y; ++y) {
    for (int x = 0; x < small.size().x; ++x) small.at(x, y) = average(picture, glm::ivec2{x, y} * factor, factor);
  }
  return small;
}

void paste(Picture& target, const Picture& part, glm::ivec2 corner) {
  for (int y = 0; y < part.size().y; ++y) {
    std::copy_n(&part.at(0, y), part.size().x, &target.at(corner.x, corner.y + y));
  }
}

Difference compare(const Picture& a, const Picture& b, int tolerance) {
  assert(a.size() == b.size());
  const std::size_t count = a.pixels().size();
  Difference difference;
  for (std::size_t i = 0; i < count; ++i) {
    int largest = 0;
    for (std::size_t c = 0; c <= alpha; ++c) largest = std::max(largest, std::abs(a.pixels()[i][c] - b.pixels()[i][c]));
    difference.largest = std::max(difference.largest, largest);
    difference.mean += largest / static_cast<double>(count);
    if (largest > tolerance) ++difference.pixels_beyond;
  }
  return difference;
}

}  // namespace marrow::raster
