// Takes characters through the stages that follow `advance`: animate, pose and slots.
#pragma once

#include "world/data.hpp"

namespace marrow::world {

/// Poses some lanes of one block, on the calling thread. Attached characters must already have their root transforms.
/// With `simulate`, time has passed since their last pose, so physics and root motion move on.
void pose_lanes(const WorldData& data, ThreadScratch& scratch, BlockRef target, Lanes lanes, bool simulate);

/// Poses the lanes of a set, on all threads.
void pose_lanes(WorldData& data, const LaneSet& set, bool simulate);

/// Poses one character, with no time passing.
void pose_now(const InstanceRef& ref);

/// The character, posed first if the latest update left it out.
HWY_INLINE InstanceRef find_posed(const Character& character) {
  const InstanceRef ref = find(character);
  if (ref && !ref.block->is_posed(ref.lane)) pose_now(ref);
  return ref;
}

/// A posed copy of a character, which shows the commands given since it was last posed. The character is left as it is.
/// The copy lasts until the next call.
InstanceRef preview_of(const InstanceRef& ref);

}  // namespace marrow::world
