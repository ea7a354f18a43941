// The timelines of a binary file whose keys are joined by curves. Each function starts after the count of keys.
#pragma once

#include <cstddef>

#include "format/binary_reader.hpp"
#include "format/description.hpp"

namespace marrow::format::binary {

/// For any kind but IK. `unit` is what the load scale multiplies its values by.
Curves read_curves(Reader& in, Keyed keyed, std::size_t count, float unit = 1);

/// An IK timeline holds what the description keeps in two.
struct IkCurves {
  Curves numbers;
  Curves flags;
};
IkCurves read_ik_curves(Reader& in, std::size_t count);

DeformTimeline read_deform(Reader& in, Index attachment, std::size_t count);

}  // namespace marrow::format::binary
