// What the rest of the world needs of the commands on tracks.
#pragma once

#include "world/data.hpp"

namespace marrow::world {

/// Raises the last event of each tagged clip, for a character that is about to be despawned.
void end_tagged_entries(const InstanceRef& ref);

}  // namespace marrow::world
