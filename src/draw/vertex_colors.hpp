// From a slot's colours and its character's tint to the bytes in its vertices.
#pragma once

#include <hwy/base.h>

#include "draw/batcher.hpp"
#include "slots/color.hpp"

namespace marrow::draw {

/// What all the vertices of one slot or sprite share.
struct VertexColors {
  slots::Color light = slots::white;
  slots::Color dark = 0;  ///< Its alpha tells a shader whether the page is premultiplied.
  std::uint32_t texture = 0;
};

/// The part of a `Style` that goes into vertices' colours.
struct Tint {
  /// Whether a style leaves colours as they are. Comparing bits takes three branches, where floats take ten.
  static bool is_plain(const Style& style) {
    using Bits = std::array<std::uint64_t, 2>;
    constexpr auto ones = std::bit_cast<Bits>(std::array{1.F, 1.F, 1.F, 1.F});
    const auto bits = std::bit_cast<Bits>(std::array{style.tint.x, style.tint.y, style.tint.z, style.tint.w});
    return bits[0] == ones[0] && bits[1] == ones[1] && std::bit_cast<std::uint32_t>(style.flash.a) == 0;
  }

  glm::vec4 color{1};
  glm::vec4 flash{0};
};

/// All that batching needs of most styles, in far fewer bytes.
struct StyleSummary {
  static StyleSummary of(const Style& style) { return {style.material, Tint::is_plain(style)}; }
  friend bool operator==(StyleSummary, StyleSummary) = default;

  std::uint32_t material = 0;
  bool plain = true;  ///< See `Tint::is_plain`.
};

/// Moves both colours toward the flash's. A texel comes out between the two, so every texel moves with them.
inline slots::Colors flashed(slots::Colors colors, const Tint& tint, bool premultiplied) {
  const glm::vec4 light = slots::unpack(colors.light) * tint.color;
  const auto toward_flash = [&](glm::vec3 color) {
    return (color + (glm::vec3(tint.flash) - color) * tint.flash.a) * (premultiplied ? light.a : 1);
  };
  return {slots::pack({toward_flash(light), light.a}), slots::pack({toward_flash(slots::unpack(colors.dark)), 0})};
}

/// `tint` is null for a plain style.
HWY_INLINE VertexColors vertex_colors(slots::Colors colors, const Tint* tint, BatchUse use) {
  using namespace slots;
  const bool flashes = tint != nullptr && tint->flash.a != 0;
  auto [light, dark] = flashes ? flashed(colors, *tint, use.premultiplied) : colors;
  if (!flashes && (tint != nullptr || (use.premultiplied && light < opaque))) {
    const glm::vec4 color = tint != nullptr ? unpack(light) * tint->color : unpack(light);
    const float alpha_factor = use.premultiplied ? color.a : 1;
    light = pack(color * glm::vec4{alpha_factor, alpha_factor, alpha_factor, 1});
    if (dark != 0) dark = pack(unpack(dark) * alpha_factor);
  }
  return {use.merged_additive ? light & ~opaque : light, use.premultiplied ? dark | opaque : dark, use.texture};
}

}  // namespace marrow::draw
