// Characters that play the same clips are sampled, posed and drawn faster side by side, so updates sort them by clip.
#pragma once

#include "world/data.hpp"

namespace marrow::world {

/// Each clip, with the empty one first, has one sort key for characters that play it alone, and a few for those that
/// mix it with others.
Index sort_key_of(const animate::Tracks& tracks);
/// Characters with a pose interval are sorted by the updates that pose them instead, so that most skip whole blocks.
Index sort_key_of_turn(const rig::RigData& rig, Index interval, Index turn);
std::size_t sort_key_count(const rig::RigData& rig);

/// Moves some of a pool's characters toward the order of their sort keys. The rest waits, so that no frame pays much.
void regroup(WorldData& data, InstancePool& pool);

}  // namespace marrow::world
