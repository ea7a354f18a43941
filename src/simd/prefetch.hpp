// Asks the processor for memory that is about to be used.
#pragma once

#include <hwy/cache_control.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "base/aligned_array.hpp"

namespace marrow::simd {

/// WebAssembly can neither prefetch nor bypass the caches.
inline constexpr bool controls_caches = !HWY_ARCH_WASM;

/// Unlike adding to a pointer, this may leave the object that it points into.
inline const char* address_after(const void* start, std::size_t offset) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(start) + offset);
}

/// The address need not be valid.
inline void prefetch(const void* start, std::size_t offset = 0) {
  hwy::Prefetch(address_after(start, offset));
#if HWY_COMPILER_GCC_ACTUAL
  __asm__ volatile("");  // Or else GCC drops calls to functions that only prefetch.
#endif
}

inline void prefetch_bytes(const void* start, std::size_t bytes, std::size_t offset = 0) {
  const char* const first = address_after(start, offset);
  for (std::size_t done = 0; done < bytes; done += cache_line_bytes) prefetch(first, done);
}

/// Memory to ask for a little at a time, between other work. Asking for much at once makes the processor wait.
class GradualPrefetch {
 public:
  GradualPrefetch() = default;
  GradualPrefetch(const void* start, std::size_t bytes) : start_(start), bytes_(bytes) {}

  /// It may pass the end by a few lines.
  void advance() {
    constexpr std::size_t step = 4 * cache_line_bytes;
    if (done_ < bytes_) prefetch_bytes(start_, step, std::exchange(done_, done_ + step));
  }

 private:
  const void* start_ = nullptr;
  std::size_t bytes_ = 0;
  std::size_t done_ = 0;
};

/// Every cache line of some objects, wherever they begin.
template <class T>
void prefetch_all(std::span<const T> objects) {
  prefetch_bytes(objects.data(), objects.size_bytes());
  prefetch(objects.data(), objects.size_bytes() - 1);
}

}  // namespace marrow::simd
