// The instruction sets that a world can run on.
#pragma once

#include <cstdint>
#include <string_view>

namespace marrow {

/// On any one, a character's results depend on nothing but its own commands and updates, bit for bit.
/// Different sets may differ in the last bits.
/// A build for WebAssembly holds only `wasm`, which keeps it small. Every other build holds `scalar`.
enum class Simd : std::uint8_t { best, avx512, avx2, sse4, neon, scalar, wasm };

/// Whether this build and this processor can run it.
[[nodiscard]] bool is_supported(Simd simd) noexcept;
/// As spelt in the enumeration; null-terminated and of static lifetime.
[[nodiscard]] std::string_view name_of(Simd simd) noexcept;

}  // namespace marrow
