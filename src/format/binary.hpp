// The reader of binary `.skel` files.
#pragma once

#include <cstddef>
#include <span>

#include "format/description.hpp"
#include "marrow/load.hpp"

namespace marrow::format {

/// Whether the bytes start as a binary export of any version does, supported or not.
bool looks_binary(std::span<const std::byte> bytes);

/// The result points into `bytes`, and is yet to pass `compile::check`. Throws `BadFile`.
Description read_binary(std::span<const std::byte> bytes, const LoadOptions& options);

}  // namespace marrow::format
