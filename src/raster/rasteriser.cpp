#include "raster/rasteriser.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>
#include <utility>

#include "raster/shading.hpp"

namespace marrow::raster {
namespace {

// Products of snapped coordinates are exact in a double, so two triangles agree on the edge that they share.
constexpr double subpixels = 256;

/// In pixels, with y down.
using Corners = std::array<glm::dvec2, 3>;

/// Positive if `point` is to the right of the line from `from` to `to`, as seen on the screen.
double side(glm::dvec2 from, glm::dvec2 to, glm::dvec2 point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/// Whether the point is on the inner side of a clockwise triangle's edge, by the top-left fill rule.
bool is_inside_edge(glm::dvec2 from, glm::dvec2 to, glm::dvec2 point) {
  const double distance = side(from, to, point);
  if (distance != 0) return distance > 0;
  const bool is_left = to.y < from.y;
  const bool is_top = to.y == from.y && to.x > from.x;
  return is_left || is_top;
}

template <class Visit>
void for_each_covered(const Corners& corners, glm::ivec2 size, Visit visit) {
  auto [a, b, c] = corners;
  if (side(a, b, c) < 0) std::swap(b, c);
  const glm::ivec2 first = glm::clamp(glm::floor(glm::min(a, glm::min(b, c))), glm::dvec2(0), glm::dvec2(size));
  const glm::ivec2 end = glm::clamp(glm::ceil(glm::max(a, glm::max(b, c))), glm::dvec2(0), glm::dvec2(size));
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      const glm::dvec2 centre{x + 0.5, y + 0.5};
      if (is_inside_edge(a, b, centre) && is_inside_edge(b, c, centre) && is_inside_edge(c, a, centre))
        visit(x, y, centre);
    }
  }
}

glm::dvec2 project(glm::vec2 position, const Camera& camera, glm::ivec2 size) {
  const glm::dvec2 min = camera.area.min;
  glm::dvec2 fraction = (glm::dvec2(position) - min) / (glm::dvec2(camera.area.max) - min);
  if (!camera.y_down) fraction.y = 1 - fraction.y;
  return glm::round(fraction * glm::dvec2(size) * subpixels) / subpixels;
}

/// Its columns are the two edges that leave the first corner.
glm::dmat2 edges_of(const Corners& corners) { return {corners[1] - corners[0], corners[2] - corners[0]}; }

void draw_triangle(Picture& target, const std::array<DecodedVertex, 3>& vertices, const Batch& batch,
                   const TextureData& texture, const Camera& camera) {
  Corners corners;
  Corners texels;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    corners[i] = project(vertices[i].position, camera, target.size());
    texels[i] = glm::dvec2(vertices[i].uv) * glm::dvec2(texture.picture.size());
  }
  if (!std::isnormal(glm::determinant(edges_of(corners)))) return;

  const glm::dmat2 texels_per_pixel = edges_of(texels) * glm::inverse(edges_of(corners));
  const double stride = std::max(glm::length(texels_per_pixel[0]), glm::length(texels_per_pixel[1]));
  if (!std::isfinite(stride)) return;
  const Filter filter = stride > 1 ? texture.sampling.minify : texture.sampling.magnify;
  const glm::vec4 light = to_color(vertices[0].color);
  const glm::vec3 dark = to_color(vertices[0].dark);

  for_each_covered(corners, target.size(), [&](int x, int y, glm::dvec2 centre) {
    const glm::vec4 texel = sample(texture, texels[0] + texels_per_pixel * (centre - corners[0]), filter);
    const glm::vec4 fragment = tint(texel, light, dark, batch.premultiplied);
    Pixel& pixel = target.at(x, y);
    pixel = to_pixel(blend(fragment, to_color(pixel), batch.blend, batch.premultiplied));
  });
}

}  // namespace

Camera framing(const Box& subject, glm::ivec2 size, float margin) {
  const Box box = subject.empty() ? Box{glm::vec2(0), glm::vec2(0)} : subject;
  const glm::vec2 needed = (box.max - box.min) / (glm::vec2(size) * (1 - 2 * margin));
  const float longest = std::max(needed.x, needed.y);
  const float units_per_pixel = longest > 0 ? longest : 1;
  const glm::vec2 centre = (box.min + box.max) / 2.0F;
  const glm::vec2 half = glm::vec2(size) * units_per_pixel / 2.0F;
  return {.area = {centre - half, centre + half}};
}

void draw(Picture& target, const Buffers& buffers, const Textures& textures, const Camera& camera) {
  const TextureData white{Picture({1, 1}, {255, 255, 255, 255}), {}};
  for (const Batch& batch : buffers.batches) {
    const auto vertex = [&](std::size_t i) {
      return buffers.vertex(buffers.base_vertex(batch) + buffers.index(batch.first_index + i));
    };
    for (std::size_t i = 0; i < batch.index_count; i += 3) {
      const std::array vertices{vertex(i), vertex(i + 1), vertex(i + 2)};
      const TextureData* texture = textures.find(batch.textures.at(vertices[0].texture_index));
      draw_triangle(target, vertices, batch, texture != nullptr ? *texture : white, camera);
    }
  }
}

}  // namespace marrow::raster
