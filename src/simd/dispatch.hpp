// A world picks its own instruction set, so kernels come in tables instead of through Highway's global choice.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "base/index.hpp"
#include "marrow/simd.hpp"

namespace marrow::simd {

/// Indexed by `Simd`.
template <class T>
using PerTarget = std::array<const T*, 7>;

template <class T>
const T& pick(const PerTarget<T>& table, Simd simd) {
  return *table[static_cast<std::size_t>(simd)];
}

/// The one asked for if it is supported, and otherwise the best.
Simd choose(Simd wanted);

/// The characters in a full block: as many as a vector has floats. Without vectors, side by side gains nothing.
constexpr std::uint32_t width_of(Simd simd) {
  return simd == Simd::avx512 ? 16 : simd == Simd::avx2 ? 8 : simd == Simd::scalar ? 1 : 4;
}

/// The narrowest block that holds so many characters, or else a full one. Kernels are compiled for these widths.
constexpr std::uint32_t width_for(std::uint32_t characters, Simd simd) {
  return std::min(characters <= 1 ? 1 : characters <= 4 ? 4 : max_lanes, width_of(simd));
}

/// Whether a block leaves lanes of a vector free, which some stages then fill with several bones.
constexpr bool is_narrow(std::uint32_t width, Simd simd) { return width == 1 || width < width_of(simd); }

/// The kernels that were compiled with that `MARROW_LANES`. Each source file of kernels defines its own.
template <class Kernels, int MostLanes>
const Kernels& compiled(Simd simd);

/// The kernels for blocks of a width that `width_for` gave.
template <class Kernels>
const Kernels& kernels_for(Simd simd, std::uint32_t width) {
  if (width == 1) return compiled<Kernels, 1>(simd);
  return width == width_of(simd) ? compiled<Kernels, 16>(simd) : compiled<Kernels, 4>(simd);
}

}  // namespace marrow::simd
