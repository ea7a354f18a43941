// Checks on the numbers that games pass in. None of them raises a floating-point exception, even for a NaN.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "animate/track_entry.hpp"
#include "marrow/character.hpp"

namespace marrow::world {

inline constexpr float max_coordinate = 1e9F;

/// It compares bits, since Clang turns even `std::islessequal` into vector comparisons that a NaN makes trap.
template <std::floating_point T>
bool is_from_zero_to(T number, T most) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  const auto bits = std::bit_cast<Bits>(number);
  return bits <= std::bit_cast<Bits>(most) || bits == std::bit_cast<Bits>(-T{0});
}

inline bool is_valid(float number) { return is_from_zero_to(std::abs(number), max_coordinate); }
inline bool is_valid(glm::vec2 pair) { return is_valid(pair.x) && is_valid(pair.y); }
inline bool is_valid(const Placement& placement) {
  return is_valid(placement.position) && is_valid(placement.scale) && is_valid(placement.rotation);
}

/// A time or a speed.
inline bool is_amount(double number) { return is_from_zero_to(number, animate::max_amount); }
inline bool is_fraction(double number) { return is_from_zero_to(number, 1.0); }
inline bool is_color(const glm::vec4& color) {
  return is_fraction(color.r) && is_fraction(color.g) && is_fraction(color.b) && is_fraction(color.a);
}

inline bool is_valid(const Style& style) {
  return is_color(style.tint) && is_color(style.flash) && is_valid(style.depth) && style.layer < max_layers;
}

inline bool is_valid(const Image& image) {
  const Packing& packing = image.packing;
  return std::min({image.page_size.x, image.page_size.y, packing.original_size.x, packing.original_size.y}) > 0 &&
         std::min(packing.size.x, packing.size.y) >= 0 && packing.rotation >= 0 && packing.rotation < 360 &&
         packing.rotation % 90 == 0;
}

template <class T>
bool is_valid(const std::optional<T>& value) {
  return !value || is_valid(*value);
}

}  // namespace marrow::world
