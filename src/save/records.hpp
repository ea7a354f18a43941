// The order and the range of every value in a file of saved state. docs/saving.md gives the same in words.
#pragma once

#include <cstddef>

#include "save/saved_state.hpp"
#include "save/stream.hpp"

namespace marrow::save {

/// All that follows the file's table of names. If the stream then has no fault, the state is safe to apply.
void transfer_state(Stream& stream, SavedState& state, std::size_t max_characters);

}  // namespace marrow::save
