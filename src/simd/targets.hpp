// The instruction sets that kernels are compiled for. Include this before any of Highway's headers but hwy/base.h.
#pragma once

// Sampling and skinning need at least four lanes, so the portable target is Highway's emulated vector, on every
// compiler.
#define HWY_BROKEN_EMU128 0
#define HWY_COMPILE_ALL_ATTAINABLE
#ifdef __wasm_simd128__  // A module with one vector instruction loads only where all of them run.
#define HWY_DISABLED_TARGETS (~HWY_WASM)
#elif defined(__arm__) || defined(_M_ARM)  // The NEON of 32-bit ARM only approximates quotients and square roots.
#define HWY_DISABLED_TARGETS (~HWY_EMU128)
#else
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | MARROW_NEON_TARGET | HWY_EMU128))
#endif

// No kernel uses AES, which many processors lack. Highway 1.0.3 has only one target for NEON; in an #if, the name that
// it does not define counts as 0.
#define HWY_DISABLE_PCLMUL_AES
#define MARROW_NEON_TARGET (HWY_NEON_WITHOUT_AES != 0 ? HWY_NEON_WITHOUT_AES : HWY_NEON)

#include <hwy/base.h>
#include <hwy/detect_targets.h>

#include <cstdlib>

#ifdef HWY_NEON_WITHOUT_AES
#define MARROW_NEON_NAMESPACE N_NEON_WITHOUT_AES
#else
#undef MARROW_NEON_TARGET
#define MARROW_NEON_TARGET HWY_NEON
#define MARROW_NEON_NAMESPACE N_NEON
#endif

// Highway's assertions would call its library, which Marrow does not link.
#undef HWY_ABORT
#define HWY_ABORT(...) std::abort()

// A sanitizer guards every local of every inlined copy, and the kernels would take many minutes to compile.
#if HWY_IS_ASAN || HWY_IS_TSAN || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#undef HWY_INLINE
#define HWY_INLINE inline
#undef HWY_FLATTEN
#define HWY_FLATTEN
#define MARROW_INLINE_LAMBDA
#elif HWY_COMPILER_MSVC
#define MARROW_INLINE_LAMBDA [[msvc::forceinline]]
#else
// Even in a flattened function, GCC leaves calls to a large lambda that comes back through inlined helpers.
#define MARROW_INLINE_LAMBDA __attribute__((always_inline))
#endif

#include "simd/dispatch.hpp"

// A source file may set MARROW_LANES to 4 or 1 first, to compile a kernel for narrow blocks. Each width has a namespace
// of its own, inside that of the instruction set.
#ifndef MARROW_LANES
#define MARROW_LANES 16
#endif
#define MARROW_NAMESPACE marrow::HWY_NAMESPACE::inline HWY_CONCAT(lanes_, MARROW_LANES)

#if HWY_TARGETS & HWY_AVX3
#define MARROW_AVX512(name) &N_AVX3::name
#else
#define MARROW_AVX512(name) nullptr
#endif
#if HWY_TARGETS & HWY_AVX2
#define MARROW_AVX2(name) &N_AVX2::name
#else
#define MARROW_AVX2(name) nullptr
#endif
#if HWY_TARGETS & HWY_SSE4
#define MARROW_SSE4(name) &N_SSE4::name
#else
#define MARROW_SSE4(name) nullptr
#endif
#if HWY_TARGETS & MARROW_NEON_TARGET
#define MARROW_NEON(name) &MARROW_NEON_NAMESPACE::name
#else
#define MARROW_NEON(name) nullptr
#endif
#if HWY_TARGETS & HWY_WASM
#define MARROW_SCALAR(name) nullptr
#define MARROW_WASM(name) &N_WASM::name
#else
#define MARROW_SCALAR(name) &N_EMU128::name
#define MARROW_WASM(name) nullptr
#endif

/// Fills a `simd::PerTarget` with each instruction set's `name`.
#define MARROW_PER_TARGET(name)                                                                                 \
  {                                                                                                             \
    nullptr, MARROW_AVX512(name), MARROW_AVX2(name), MARROW_SSE4(name), MARROW_NEON(name), MARROW_SCALAR(name), \
        MARROW_WASM(name)                                                                                       \
  }

// A kernel that has a character in each lane is compiled only for the widths that `simd::width_for` gives.
// MARROW_HAS_BLOCKS tells whether the present target has this one, and MARROW_PER_BLOCK_TARGET lists those that do.
#if MARROW_LANES == 1
#define MARROW_HAS_BLOCKS 1
#define MARROW_PER_BLOCK_TARGET(name) MARROW_PER_TARGET(name)
#elif MARROW_LANES == 4
#define MARROW_HAS_BLOCKS (HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2)
#define MARROW_PER_BLOCK_TARGET(name) \
  { nullptr, MARROW_AVX512(name), MARROW_AVX2(name) }
#else
#define MARROW_HAS_BLOCKS (HWY_TARGET != HWY_EMU128)
#define MARROW_PER_BLOCK_TARGET(name) \
  { nullptr, MARROW_AVX512(name), MARROW_AVX2(name), MARROW_SSE4(name), MARROW_NEON(name), nullptr, MARROW_WASM(name) }
#endif
