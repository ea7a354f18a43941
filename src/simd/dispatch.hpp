// A world picks its own instruction set, so kernels come in tables instead of through Highway's global choice.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "marrow/simd.hpp"

namespace marrow::simd {

/// Indexed by `Simd`.
template <class T>
using PerTarget = std::array<const T*, 6>;

template <class T>
const T& pick(const PerTarget<T>& table, Simd simd) {
  return *table[static_cast<std::size_t>(simd)];
}

/// The one asked for if it is supported, and otherwise the best.
Simd choose(Simd wanted);

/// The floats in one vector, and so the characters in one block.
constexpr std::uint32_t width_of(Simd simd) { return simd == Simd::avx512 ? 16 : simd == Simd::avx2 ? 8 : 4; }

}  // namespace marrow::simd
