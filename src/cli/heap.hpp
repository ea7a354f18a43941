#pragma once

#include <cstddef>

namespace marrow::cli {

/// What the process now holds through any form of `new`, with each block's header and the padding that aligns it.
/// Linking this replaces the global allocation functions.
[[nodiscard]] std::size_t heap_bytes() noexcept;

}  // namespace marrow::cli
