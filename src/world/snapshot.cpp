// Snapshots: copies in memory of a world or of one character, for rollback.
#include "world/placement.hpp"
#include "world/pose_lanes.hpp"

namespace marrow {

using detail::Access;
using namespace world;

struct detail::SnapshotData {
  WorldId world;
  State state{std::pmr::new_delete_resource()};

  /// Set if it holds one character instead of the state. The character is in lane 0 of the block.
  std::optional<Rig> rig;
  Block block{std::pmr::new_delete_resource()};
  pose::RootTransform root;  ///< Where it stood in the world, whatever it was attached to.
};

Snapshot::Snapshot() noexcept = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

namespace {

detail::SnapshotData& open(Snapshot& snapshot, const WorldData& from) {
  std::unique_ptr<detail::SnapshotData>& data = Access::data(snapshot);
  if (data == nullptr) data = std::make_unique<detail::SnapshotData>();
  data->world = from.id;
  return *data;
}

/// Null unless it came from that world, and holds a character of that rig or, with no rig, the whole world.
detail::SnapshotData* contents(const Snapshot& snapshot, const WorldData& of, const std::optional<Rig>& rig) {
  detail::SnapshotData* const data = Access::data(snapshot).get();
  return data != nullptr && data->world == of.id && data->rig == rig ? data : nullptr;
}

void copy(const State& from, State& to) {
  to = from;
  to.pools.destroy_dropped();  // They would keep their rigs alive.
}

}  // namespace

void World::save(Snapshot& snapshot) const noexcept {
  detail::SnapshotData& saved = open(snapshot, *data_);
  saved.rig.reset();
  copy(data_->state, saved.state);
}

Status World::restore(const Snapshot& snapshot) noexcept {
  const detail::SnapshotData* const saved = contents(snapshot, *data_, std::nullopt);
  if (saved == nullptr) return Status::wrong_rig;
  copy(saved->state, data_->state);
  data_->note(Change::lanes);
  return Status::ok;
}

Status Character::save(Snapshot& snapshot) const noexcept {
  const DefaultFloatEnvironment environment;
  const InstanceRef ref = find_posed(*this);
  if (!ref) return Status::stale_handle;
  detail::SnapshotData& saved = open(snapshot, *ref.world);
  saved.rig = ref.pool->rig;
  saved.root = current_root(ref);
  saved.block.reset(ref.rig(), 1);
  Block::copy(*ref.block, ref.lane, saved.block, saved.block.add());
  return Status::ok;
}

Status Character::restore(const Snapshot& snapshot) const noexcept {
  const DefaultFloatEnvironment environment;
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  detail::SnapshotData* const saved = contents(snapshot, *ref.world, ref.pool->rig);
  if (saved == nullptr) return Status::wrong_rig;

  const Character handle = *this;
  const Hierarchy hierarchy = ref.instance().hierarchy;
  const Placement placement = ref.placement();
  Block::copy(saved->block, 0, *ref.block, ref.lane);
  Instance& instance = ref.edit_instance();
  instance.handle = handle;
  const Hierarchy saved_hierarchy = std::exchange(instance.hierarchy, hierarchy);
  if (hierarchy.parent != saved_hierarchy.parent || hierarchy.parent_bone != saved_hierarchy.parent_bone) {
    ref.placement() = hierarchy.parent != none ? placement : placement_in_world(saved->root, ref.world->options.y_down);
    ref.invalidate(Dirty::root);
    hide_move_from_physics(ref, current_root(ref).origin - saved->root.origin);
  }
  ref.world->note(Change::lanes);
  return Status::ok;
}

}  // namespace marrow
