// Asks the processor which instruction sets it has. Highway's own test would need its library, and insists on AES.
#pragma once

#include "marrow/simd.hpp"

namespace marrow::simd {

/// Whether the processor and the operating system can run a vector instruction set, whatever this build holds.
bool processor_has(Simd simd);

}  // namespace marrow::simd
