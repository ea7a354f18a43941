// What happens to one pixel: texture filtering, tinting and blending. Colours run from 0 to 1.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "marrow/rig.hpp"
#include "raster/textures.hpp"

namespace marrow::raster {

inline glm::vec4 to_color(Pixel pixel) { return glm::vec4(pixel[0], pixel[1], pixel[2], pixel[3]) * (1 / 255.0F); }

inline Pixel to_pixel(glm::vec4 color) {
  const glm::vec<4, std::uint8_t> bytes(glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F);
  return {bytes.r, bytes.g, bytes.b, bytes.a};
}

inline int wrap(int texel, int size, bool repeat) {
  return repeat ? (texel % size + size) % size : std::clamp(texel, 0, size - 1);
}

inline glm::vec4 fetch(const TextureData& texture, glm::ivec2 texel) {
  const glm::ivec2 size = texture.picture.size();
  return to_color(texture.picture.at(wrap(texel.x, size.x, texture.sampling.repeat_x),
                                     wrap(texel.y, size.y, texture.sampling.repeat_y)));
}

/// `point` is in texels, whose centres lie at halves.
inline glm::vec4 sample(const TextureData& texture, glm::dvec2 point, Filter filter) {
  constexpr double farthest = 1e9;  // Fits an int.
  point = glm::clamp(point, -farthest, farthest);
  if (filter == Filter::nearest || filter == Filter::nearest_mipmap_nearest ||
      filter == Filter::nearest_mipmap_linear) {
    return fetch(texture, glm::floor(point));
  }
  const glm::dvec2 corner = glm::floor(point - 0.5);
  const glm::vec2 weight = point - 0.5 - corner;
  const auto row = [&](glm::ivec2 left) {
    return glm::mix(fetch(texture, left), fetch(texture, {left.x + 1, left.y}), weight.x);
  };
  return glm::mix(row(corner), row({corner.x, corner.y + 1}), weight.y);
}

/// The texel's white becomes `light`, and its black `dark`.
inline glm::vec4 tint(glm::vec4 texel, glm::vec4 light, glm::vec3 dark, bool premultiplied) {
  const float white = premultiplied ? texel.a : 1;
  return texel * light + glm::vec4((white - glm::vec3(texel)) * dark, 0);
}

/// `target` is premultiplied. A straight fragment is premultiplied first, which multiply and screen need.
inline glm::vec4 blend(glm::vec4 fragment, glm::vec4 target, Blend mode, bool premultiplied) {
  glm::vec4 source = glm::clamp(fragment, 0.0F, 1.0F);
  if (!premultiplied) source = glm::vec4(glm::vec3(source) * source.a, source.a);
  const glm::vec4 over = source + target * (1 - source.a);
  switch (mode) {
    case Blend::normal: break;
    case Blend::additive: return source + target;
    case Blend::multiply: return {glm::vec3(source * target + target * (1 - source.a)), over.a};
    case Blend::screen: return source + target * (1.0F - source);
  }
  return over;
}

}  // namespace marrow::raster
