#include "simd/processor.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#if HWY_ARCH_X86 && HWY_COMPILER_MSVC
#include <intrin.h>
#endif

namespace marrow::simd {

#if HWY_ARCH_X86
namespace {

struct Registers {
  std::uint32_t eax, ebx, ecx, edx;
};

#if HWY_COMPILER_MSVC
Registers cpuid(std::uint32_t leaf) {
  std::array<int, 4> registers;
  __cpuidex(registers.data(), static_cast<int>(leaf), 0);
  return std::bit_cast<Registers>(registers);
}

std::uint32_t xcr0() { return static_cast<std::uint32_t>(_xgetbv(0)); }
#else
Registers cpuid(std::uint32_t leaf) {
  Registers out{};
  __asm__("cpuid" : "=a"(out.eax), "=b"(out.ebx), "=c"(out.ecx), "=d"(out.edx) : "a"(leaf), "c"(0));
  return out;
}

std::uint32_t xcr0() {
  std::uint32_t low = 0;
  // Volatile, so that it stays behind the test that allows it.
  __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
}
#endif

/// Each set needs the one before it, and every feature that Highway lets the compiler use for it.
Simd best_x86_set() {
  // Leaf 1, in ECX.
  constexpr std::uint32_t ssse3 = 1U << 9, fma = 1U << 12, sse4_1 = 1U << 19, sse4_2 = 1U << 20, popcnt = 1U << 23,
                          osxsave = 1U << 27, avx = 1U << 28, f16c = 1U << 29;
  // Leaf 7, in EBX.
  constexpr std::uint32_t bmi1 = 1U << 3, avx2 = 1U << 5, bmi2 = 1U << 8, avx512f = 1U << 16, avx512dq = 1U << 17,
                          avx512cd = 1U << 28, avx512bw = 1U << 30, avx512vl = 1U << 31;
  // XCR0, which says what registers the operating system saves.
  constexpr std::uint32_t ymm_state = 0x06, zmm_state = 0xE0;
  const auto all = [](std::uint32_t bits, std::uint32_t wanted) { return (bits & wanted) == wanted; };

  const std::uint32_t basic = cpuid(1).ecx;
  if (!all(basic, ssse3 | sse4_1 | sse4_2 | popcnt)) return Simd::scalar;
  if (!all(basic, osxsave | avx | fma | f16c) || cpuid(0).eax < 7) return Simd::sse4;
  const std::uint32_t extended = cpuid(7).ebx;
  if (!all(extended, avx2 | bmi1 | bmi2) || !all(xcr0(), ymm_state)) return Simd::sse4;
  if (!all(extended, avx512f | avx512dq | avx512cd | avx512bw | avx512vl) || !all(xcr0(), zmm_state)) return Simd::avx2;
  return Simd::avx512;
}

/// One of AMD's cores fills its last cache faster than it can stream, so a frame may take a quarter of that cache.
Streaming x86_streaming() {
  constexpr std::uint32_t amd = 0x6874'7541;  // "Auth", of "AuthenticAMD".
  if (cpuid(0).ebx != amd) return {};
  // This leaf counts all of a processor's chips, in units of 512 KiB, and a core can use only its own chip's cache.
  constexpr std::size_t most = std::size_t{32} << 20U;
  const std::size_t last_cache = std::min<std::size_t>(cpuid(0x8000'0006).edx >> 18U, most >> 19U) << 19U;
  return {std::max(Streaming{}.cached_bytes, last_cache / 4), false};
}

}  // namespace

bool processor_has(Simd simd) {
  static const Simd best = best_x86_set();
  return simd >= best && simd <= Simd::sse4;  // `Simd` lists the best first.
}

Streaming streaming_for_processor() {
  static const Streaming streaming = x86_streaming();
  return streaming;
}

#else
// Only a build for AArch64 holds NEON kernels, and every such processor can run them.
bool processor_has(Simd simd) { return simd == Simd::neon; }

Streaming streaming_for_processor() { return {}; }
#endif

}  // namespace marrow::simd
