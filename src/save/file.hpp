// From saved state to bytes and back: a signature, a version, a table of names, and then the records.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "marrow/result.hpp"
#include "save/saved_state.hpp"

namespace marrow::save {

Result<std::vector<std::byte>> encode(SavedState state);

/// The names of the result lie in the bytes.
Result<SavedState> decode(std::span<const std::byte> bytes, std::size_t max_characters);

}  // namespace marrow::save
