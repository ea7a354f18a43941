// Characters that are posed in only one of every few updates. In between they keep their last pose, and it moves with
// them.
#pragma once

#include "world/data.hpp"

namespace marrow::world {

/// For those of a block's characters that have `Feature::pose_interval`, after their tracks have advanced: marks the
/// poses of some as out of date, and moves the poses of the rest.
void take_turns(Block& block, bool y_down);

}  // namespace marrow::world
