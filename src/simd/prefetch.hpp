// Asks the processor for memory that is about to be used.
#pragma once

#include <hwy/cache_control.h>

#include <algorithm>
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

/// Memory to ask for a little at a time, between other work. Asking for much at once makes the processor wait.
class GradualPrefetch {
 public:
  GradualPrefetch() = default;
  GradualPrefetch(const void* start, std::size_t bytes) : start_(start), bytes_(bytes) {}

  [[nodiscard]] std::size_t lines_left() const { return (bytes_ - std::min(done_, bytes_)) / cache_line_bytes; }
  void fetch(std::size_t lines) {
    for (; lines > 0 && done_ < bytes_; --lines, done_ += cache_line_bytes) prefetch(start_, done_);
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
