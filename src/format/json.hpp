#pragma once

#include <cstddef>
#include <span>

#include "format/description.hpp"
#include "marrow/load.hpp"

namespace marrow::format {

/// Whether the bytes start as a JSON object, array or comment does. A binary skeleton can too, so test for that first.
bool looks_json(std::span<const std::byte> bytes);

/// Reads a JSON skeleton of any supported version. Nothing in the result points into `bytes`.
Description read_json(std::span<const std::byte> bytes, const LoadOptions& options);

}  // namespace marrow::format
