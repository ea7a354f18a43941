#include "simd/processor.hpp"

#include <hwy/base.h>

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
Registers cpuid(int leaf) {
  std::array<int, 4> registers;
  __cpuidex(registers.data(), leaf, 0);
  return std::bit_cast<Registers>(registers);
}

std::uint32_t xcr0() { return static_cast<std::uint32_t>(_xgetbv(0)); }
#else
Registers cpuid(int leaf) {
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

}  // namespace

bool processor_has(Simd simd) {
  static const Simd best = best_x86_set();
  return simd >= best && simd <= Simd::sse4;  // `Simd` lists the best first.
}

#else
// Only a build for AArch64 holds NEON kernels, and every such processor can run them.
bool processor_has(Simd simd) { return simd == Simd::neon; }
#endif

}  // namespace marrow::simd
