#include "framing.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <string>

#include "failure.hpp"
#include "text.hpp"

namespace marrow::cli {
namespace {

glm::ivec2 checked_size(glm::dvec2 size, const RenderOptions& options) {
  if (std::max(size.x, size.y) * options.supersample > raster::max_picture_side) {
    throw Failure("a side, times --supersample, may be at most " + std::to_string(raster::max_picture_side));
  }
  return glm::ivec2(size);
}

/// A side that the options leave out follows from the subject's aspect ratio.
Framing frame_to_fit(const Box& subject, const RenderOptions& options, int default_side) {
  const glm::vec2 extent = subject.max - subject.min;
  const float ratio = extent.x / extent.y;
  const float aspect = std::isnormal(ratio) ? std::clamp(ratio, 0.125F, 8.0F) : 1;
  const auto scaled = [](int side, float factor) {
    return std::max(1, static_cast<int>(std::lround(static_cast<float>(side) * factor)));
  };
  glm::ivec2 size(options.width.value_or(0), options.height.value_or(0));
  if (size == glm::ivec2(0)) (aspect < 1 ? size.y : size.x) = default_side;
  if (size.x == 0) size.x = scaled(size.y, aspect);
  if (size.y == 0) size.y = scaled(size.x, 1 / aspect);
  return {checked_size(glm::dvec2(size), options), raster::framing(subject, size)};
}

/// A side that the options leave out just holds the subject. Without an origin, the subject is centred.
Framing frame_at_scale(const Box& subject, const RenderOptions& options, double scale, const Console& console) {
  // The subject's corners in whole pixels from the rig's origin, with y down. The slack allows for rounding in a pose.
  constexpr double slack = 1.0 / 256;
  const Box box = subject.empty() ? Box{glm::vec2(0), glm::vec2(0)} : subject;
  const glm::dvec2 top_left = glm::floor(glm::dvec2(box.min.x, -box.max.y) * scale + slack);
  const glm::dvec2 bottom_right = glm::ceil(glm::dvec2(box.max.x, -box.min.y) * scale - slack);
  const glm::dvec2 extent = bottom_right - top_left;

  glm::dvec2 size = glm::max(options.origin ? *options.origin + bottom_right : extent, 1.0);
  if (options.width) size.x = *options.width;
  if (options.height) size.y = *options.height;
  const glm::dvec2 origin = options.origin.value_or(glm::floor((size - extent) / 2.0) - top_left);

  const glm::dvec2 before = origin + top_left;
  const glm::dvec2 after = size - origin - bottom_right;
  if (!subject.empty() && std::min({before.x, before.y, after.x, after.y}) <= -1) {
    const glm::dvec2 fitting = glm::dvec2(0) - top_left;  // Negation would print "-0".
    warn(console, "some of the figure is out of view; all of it fits --width " + decimal(extent.x, 0) + " --height " +
                      decimal(extent.y, 0) + " --origin " + decimal(fitting.x, 0) + "," + decimal(fitting.y, 0));
  }
  const Box area{glm::vec2(glm::dvec2(-origin.x, origin.y - size.y) / scale),
                 glm::vec2(glm::dvec2(size.x - origin.x, origin.y) / scale)};
  return {checked_size(size, options), {.area = area}};
}

}  // namespace

Framing frame_subject(const Box& subject, const RenderOptions& options, int default_side, const Console& console) {
  return options.scale ? frame_at_scale(subject, options, *options.scale, console)
                       : frame_to_fit(subject, options, default_side);
}

}  // namespace marrow::cli
