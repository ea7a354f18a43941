#pragma once

#include "format/description.hpp"

namespace marrow::format {

/// Brings an animation's keys, as either encoding stores them, to the one form that `Description` promises: in time
/// order, with a warning if they were not, with angles that interpolate plainly, and with absolute Bézier handles.
void normalize_keys(Description& file, Animation& animation);

}  // namespace marrow::format
