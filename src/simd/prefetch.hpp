// Asks the processor for memory that is about to be used.
#pragma once

#include <hwy/cache_control.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/aligned_array.hpp"

namespace marrow::simd {

/// The address need not be valid.
inline void prefetch(const void* start, std::size_t offset = 0) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  hwy::Prefetch(reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(start) + offset));
  asm volatile("");  // Or else GCC drops calls to functions that only prefetch.
}

inline void prefetch_bytes(const void* start, std::size_t bytes, std::size_t offset = 0) {
  for (std::size_t done = 0; done < bytes; done += cache_line_bytes) prefetch(start, offset + done);
}

/// Every cache line of some objects, wherever they begin.
template <class T>
void prefetch_all(std::span<const T> objects) {
  prefetch_bytes(objects.data(), objects.size_bytes());
  prefetch(objects.data(), objects.size_bytes() - 1);
}

}  // namespace marrow::simd
