// Colours as four bytes: R, G, B and A in memory.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <glm/vec4.hpp>

namespace marrow::slots {

static_assert(std::endian::native == std::endian::little);

using Color = std::uint32_t;

inline constexpr Color white = 0xFFFF'FFFF;
inline constexpr Color opaque = 0xFF00'0000;

/// Channels are clamped to 0..1.
inline Color pack(glm::vec4 color) {
  // Floats from 0 to 1 have the smallest bit patterns, so one test tells whether any needs clamping.
  const auto [r, g, b, a] = std::bit_cast<std::array<std::uint32_t, 4>>(std::array{color.x, color.y, color.z, color.w});
  if (std::max({r, g, b, a}) > std::bit_cast<std::uint32_t>(1.F)) [[unlikely]] {
    for (glm::length_t i = 0; i < 4; ++i) color[i] = std::min(std::max(0.F, color[i]), 1.F);
  }
  const glm::uvec4 bytes{glm::ivec4{color * 255.F + 0.5F}};
  return bytes.r | bytes.g << 8U | bytes.b << 16U | bytes.a << 24U;
}

inline glm::vec4 unpack(Color color) {
  const auto [r, g, b, a] = std::bit_cast<std::array<std::uint8_t, 4>>(color);
  return glm::vec4{r, g, b, a} * (1.F / 255);
}

/// A slot's two colours, for two-colour tinting.
struct Colors {
  Color light = 0;
  Color dark = 0;

  friend bool operator==(Colors a, Colors b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
  }
};

/// These leave an image as it is.
inline constexpr Colors plain_colors{white, 0};

}  // namespace marrow::slots
