// Leaves out of a view the characters that cannot show in its area.
#pragma once

#include "world/data.hpp"

namespace marrow::world {

/// Removes from `candidates` only characters that draw nothing in the area.
///
/// A character that plays a single clip, with nothing on top, is tested by that clip's measured box, and so need not be
/// posed. Any other is posed if it is not yet, and tested by its pose.
void cull(WorldData& data, LaneSet& candidates, const Box& area);

}  // namespace marrow::world
