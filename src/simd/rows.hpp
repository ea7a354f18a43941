#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>
#include <vector>

namespace marrow::simd {

/// Floats that start on a cache line, so that any vector can be loaded from a multiple of its width.
class Rows {
 public:
  explicit Rows(std::pmr::memory_resource* memory) : lines_(memory) {}

  /// It never shrinks. New floats are 0. It keeps at least a line, so that every lane has an address even with no rows.
  void grow(std::size_t floats) {
    const std::size_t lines = std::max<std::size_t>((floats + line_floats - 1) / line_floats, 1);
    lines_.reserve(lines);
    lines_.resize(std::max(lines, lines_.size()));
  }

  [[nodiscard]] float* data() { return reinterpret_cast<float*>(lines_.data()); }
  [[nodiscard]] const float* data() const { return reinterpret_cast<const float*>(lines_.data()); }

 private:
  static constexpr std::size_t line_floats = 16;
  struct alignas(line_floats * sizeof(float)) Line : std::array<float, line_floats> {};

  std::pmr::vector<Line> lines_;
};

}  // namespace marrow::simd
