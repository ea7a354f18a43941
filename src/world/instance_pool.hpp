// All of one world's characters of one rig.
#pragma once

#include <optional>

#include "pose/pose.hpp"
#include "scene/clip_bounds.hpp"
#include "world/block.hpp"
#include "world/fades.hpp"

namespace marrow::world {

/// Every block but the last is full, since a despawned character's lane goes to the pool's last character.
/// A pool with one block makes it as narrow as will do, and one with more has only blocks of the full width.
/// Spawning, despawning and `regroup` move characters, and each then corrects the handle table.
struct InstancePool {
  explicit InstancePool(std::pmr::memory_resource* memory)
      : blocks(memory), setup_axes(memory), fades(memory), bounds(memory) {}

  /// Adds a character in the last lane of the last block, which may widen.
  void add(Simd simd);
  /// Call it once in each update. It narrows a block that has been too wide for some time.
  void narrow(Simd simd);
  void drop_last();
  /// What one character's tracks have needed, the others' soon will. This allocates for them all in the same frame, so
  /// that later frames allocate nothing.
  void reserve_tracks(animate::TrackCapacity in_use);

  std::optional<Rig> rig;      ///< Empty while the pool is not in use.
  bool released = false;       ///< The next update frees it. Until then, events may refer to its rig.
  bool has_key_table = false;  ///< The threads' scratch memory has room for its clips in an `animate::KeyTable`.
  Index reserved_width = 0;    ///< The widest block that the threads' scratch memory has room for.
  Index first_block = 0;       ///< The `Block::number` of the first of `blocks`.
  Index updates_too_wide = 0;
  animate::TrackCapacity track_capacity;
  RecyclingVector<Block> blocks;
  /// The bones' local axes in the setup pose, from when a block first has the full width. They depend on the
  /// instruction set, and so are not in the rig.
  std::pmr::vector<float> setup_axes;
  Fades fades;
  scene::ClipBounds bounds;
};

}  // namespace marrow::world
