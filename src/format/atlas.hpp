#pragma once

#include <cstddef>
#include <span>

#include "marrow/atlas.hpp"

namespace marrow::format {

/// Reads either layout. `compile::check` checks the values.
Atlas read_atlas(std::span<const std::byte> bytes);

}  // namespace marrow::format
