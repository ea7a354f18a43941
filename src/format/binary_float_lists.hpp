// Vertices that a binary file stores as a plain list of floats. See `BinaryTraits::vertices_as_floats`.
#pragma once

#include "format/binary_reader.hpp"

namespace marrow::format::binary {

std::span<const glm::vec2> read_float_points(Reader& in, float scale);

/// Each vertex is a count, and then a bone, x, y and weight for each influence. The counts and bones are floats too.
Vertices read_float_weights(Reader& in, std::size_t vertices);

}  // namespace marrow::format::binary
