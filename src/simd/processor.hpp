// Asks the processor about its instruction sets and caches. Highway's own test would need its library, and insists on
// AES.
#pragma once

#include <cstddef>

#include "marrow/simd.hpp"

namespace marrow::simd {

/// Whether the processor and the operating system can run a vector instruction set, whatever this build holds.
bool processor_has(Simd simd);

/// How a frame's indices should bypass the caches. Vertices gain nothing by that.
struct Streaming {
  /// A frame of no more bytes does better to stay in them.
  std::size_t cached_bytes = std::size_t{2} << 20U;
  /// Whether streaming stores gain by going between ordinary ones.
  bool interleaves = true;
};

Streaming streaming_for_processor();

}  // namespace marrow::simd
