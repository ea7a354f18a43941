// Counts what the process allocates, for `marrow bench` and for the tests.
// Linking heap.cpp replaces every form of the global `new` and `delete`.
#pragma once

#include <cstddef>

namespace marrow::cli {

/// The bytes that are allocated now, including each block's header and the padding that aligns it.
[[nodiscard]] std::size_t heap_bytes() noexcept;

/// The number of allocations so far, on all threads.
[[nodiscard]] std::size_t heap_allocations() noexcept;

}  // namespace marrow::cli
