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

/// In the order of `Simd`.
constexpr std::array<Target, 7> targets{{{"best", HWY_TARGETS},
                                         {"avx512", HWY_AVX3},
                                         {"avx2", HWY_AVX2},
                                         {"sse4", HWY_SSE4},
                                         {"neon", MARROW_NEON_TARGET},
                                         {"scalar", HWY_EMU128},
                                         {"wasm", HWY_WASM}}};

}  // namespace

bool is_supported(Simd simd) noexcept {
  if (index_of(simd) >= targets.size() || (HWY_TARGETS & targets[index_of(simd)].bits) == 0) return false;
  return simd == Simd::best || simd == Simd::scalar || simd == Simd::wasm || simd::processor_has(simd);
}

std::string_view name_of(Simd simd) noexcept {
  return index_of(simd) < targets.size() ? targets[index_of(simd)].name : "";
}

Simd simd::choose(Simd wanted) {
  const std::array choices{wanted, Simd::avx512, Simd::avx2, Simd::sse4, Simd::neon, Simd::wasm, Simd::scalar};
  return *std::ranges::find_if(choices, [](Simd simd) { return simd != Simd::best && is_supported(simd); });
}

}  // namespace marrow
