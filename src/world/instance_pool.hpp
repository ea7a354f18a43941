// All of one world's characters of one rig.
#pragma once

#include <optional>

#include "pose/pose.hpp"
#include "scene/clip_bounds.hpp"
#include "world/block.hpp"
#include "world/fades.hpp"

namespace marrow::world {

/// Every block but the last is full, since a despawned character's lane goes to the pool's last character.
/// Spawning, despawning and `regroup` move characters, and each then corrects the handle table.
struct InstancePool {
  explicit InstancePool(std::pmr::memory_resource* memory)
      : blocks(memory), setup_axes(memory), fades(memory), bounds(memory) {}

  /// Adds a character in the last lane of the last block.
  void add(Index width);
  void drop_last();
  /// What one character's tracks have needed, the others' soon will. This allocates for them all in the same frame, so
  /// that later frames allocate nothing.
  void reserve_tracks(animate::TrackCapacity in_use);

  std::optional<Rig> rig;  ///< Empty while the pool is not in use.
  bool released = false;   ///< The next update frees it. Until then, events may refer to its rig.
  animate::TrackCapacity track_capacity;
  RecyclingVector<Block> blocks;
  std::pmr::vector<pose::SetupAxes> setup_axes;  ///< They depend on the instruction set, and so are not in the rig.
  Fades fades;
  scene::ClipBounds bounds;
};

}  // namespace marrow::world
