// Memory that SIMD kernels can load with aligned instructions.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>
#include <vector>

#include "base/index.hpp"

namespace marrow {

inline constexpr std::size_t cache_line_bytes = 64;

/// One float for each lane of the widest vector.
struct alignas(max_lanes * sizeof(float)) LaneFloats : std::array<float, max_lanes> {};

/// Numbers that start on a cache line, so that a vector of any width can be loaded from a multiple of that width.
template <class T>
class AlignedArray {
 public:
  explicit AlignedArray(std::pmr::memory_resource* memory) : lines_(memory) {}

  /// Makes room for `count` numbers, and never shrinks. New numbers are 0. It keeps at least one cache line, so that
  /// adding a lane to `data()` is valid even when `count` is 0.
  void grow(std::size_t count) {
    const std::size_t lines = std::max<std::size_t>((count + per_line - 1) / per_line, 1);
    lines_.reserve(lines);
    lines_.resize(std::max(lines, lines_.size()));
  }

  [[nodiscard]] T* data() { return reinterpret_cast<T*>(lines_.data()); }
  [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(lines_.data()); }

 private:
  static constexpr std::size_t per_line = cache_line_bytes / sizeof(T);
  struct alignas(cache_line_bytes) Line : std::array<T, per_line> {};

  std::pmr::vector<Line> lines_;
};

}  // namespace marrow
