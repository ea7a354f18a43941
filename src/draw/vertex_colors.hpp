// From a slot's colours and its character's tint to the bytes in its vertices.
#pragma once

#include "draw/batcher.hpp"
#include "slots/color.hpp"

namespace marrow::draw {

/// What all the vertices of one slot or sprite share.
struct VertexColors {
  slots::Color light = slots::white;
  slots::Color dark = 0;  ///< Its alpha tells a shader whether the page is premultiplied.
  std::uint32_t texture = 0;
};

/// The part of a `Style` that goes into vertices.
struct Tint {
  /// Whether a style leaves colours as they are. Comparing bits takes two branches, where floats take eight.
  static bool is_plain(const Style& style) {
    using Bits = std::array<std::uint64_t, 2>;
    constexpr auto ones = std::bit_cast<Bits>(std::array{1.F, 1.F, 1.F, 1.F});
    const auto bits = std::bit_cast<Bits>(std::array{style.tint.x, style.tint.y, style.tint.z, style.tint.w});
    return bits[0] == ones[0] && bits[1] == ones[1];
  }

  glm::vec4 color{1};
};

/// `tint` is null for a plain style.
[[gnu::always_inline]] inline VertexColors vertex_colors(slots::Colors colors, const Tint* tint, BatchUse use) {
  using namespace slots;
  auto [light, dark] = colors;
  if (tint != nullptr || (use.premultiplied && light < opaque)) {
    const glm::vec4 color = tint != nullptr ? unpack(light) * tint->color : unpack(light);
    const float cover = use.premultiplied ? color.a : 1;
    light = pack(color * glm::vec4{cover, cover, cover, 1});
    if (dark != 0) dark = pack(unpack(dark) * cover);
  }
  return {use.merged_additive ? light & ~opaque : light, use.premultiplied ? dark | opaque : dark, use.texture};
}

}  // namespace marrow::draw
