#include "simd/targets.hpp"
//
#include <algorithm>

#include "simd/processor.hpp"

namespace marrow {
namespace {

struct Target {
  std::string_view name;
  std::int64_t bits;
};

/// In the order of `Simd`, which is best first.
constexpr std::array<Target, 6> targets{{{"best", 0},
                                         {"avx512", HWY_AVX3},
                                         {"avx2", HWY_AVX2},
                                         {"sse4", HWY_SSE4},
                                         {"neon", MARROW_NEON_TARGET},
                                         {"scalar", 0}}};

}  // namespace

bool is_supported(Simd simd) noexcept {
  if (simd > Simd::scalar) return false;
  const std::int64_t bits = targets[static_cast<std::size_t>(simd)].bits;
  return bits == 0 || ((HWY_TARGETS & bits) != 0 && simd::processor_has(simd));
}

std::string_view name_of(Simd simd) noexcept {
  return simd > Simd::scalar ? "" : targets[static_cast<std::size_t>(simd)].name;
}

Simd simd::choose(Simd wanted) {
  const std::array choices{wanted, Simd::avx512, Simd::avx2, Simd::sse4, Simd::neon, Simd::scalar};
  return *std::ranges::find_if(choices, [](Simd simd) { return simd != Simd::best && is_supported(simd); });
}

}  // namespace marrow
