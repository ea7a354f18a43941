// Characters that are attached to bones of others. A child is posed after its parent, in the same update.
#pragma once

#include "world/data.hpp"

namespace marrow::world {

/// Takes a character off its parent, and leaves it where it is in the world.
void detach(const InstanceRef& child);

/// Poses all that hang from the characters in `WorldData::parents`, which have just been posed. It goes down one level
/// at a time, so that the children of many parents share blocks and threads.
void pose_descendants(WorldData& data, bool simulate);

/// The y that a view sorts a character by.
HWY_INLINE float sort_y_of(const InstanceRef& ref) {
  if (ref.has(Feature::parent)) return ref.instance().hierarchy.sort_y;
  return ref.block->is_posed(ref.lane) ? ref.block->pose.origin(ref.lane).y : ref.placement().position.y;
}

}  // namespace marrow::world
