#include "world/data.hpp"
#include "world/placing.hpp"

namespace marrow {

using detail::Access;
using namespace world;

struct detail::SnapshotData {
  std::uint64_t world = 0;
  State state{std::pmr::new_delete_resource()};

  /// Set if it holds one character instead of the state.
  std::optional<Rig> rig;
  Actor actor{std::pmr::new_delete_resource()};
  draw::Face face;
  std::vector<float> rows;
};

Snapshot::Snapshot() noexcept = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

namespace {

detail::SnapshotData& open(Snapshot& snapshot, const detail::WorldData& from) {
  std::unique_ptr<detail::SnapshotData>& data = Access::data(snapshot);
  if (data == nullptr) data = std::make_unique<detail::SnapshotData>();
  data->world = from.scene.world;
  return *data;
}

/// Null unless it came from that world, and holds a character of that rig or, with no rig, the whole world.
const detail::SnapshotData* contents(const Snapshot& snapshot, const detail::WorldData& of,
                                     const std::optional<Rig>& rig) {
  const detail::SnapshotData* const data = Access::data(snapshot).get();
  return data != nullptr && data->world == of.scene.world && data->rig == rig ? data : nullptr;
}

void copy(const State& from, State& to) {
  to = from;
  to.herds.destroy_dropped();  // They would keep their rigs alive.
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
  data_->reseated();
  data_->everyone.forget();
  return Status::ok;
}

Status Character::save(Snapshot& snapshot) const noexcept {
  const Seat seat = posed_seat_of(*this);
  if (!seat) return Status::stale_handle;
  detail::SnapshotData& saved = open(snapshot, *world_);
  saved.rig = seat.herd->rig;
  seat.block->wake(seat.lane);
  saved.actor = *seat;
  saved.face = seat.face();
  saved.actor.posed_stance = seat.shown_stance();
  saved.rows.resize(seat.rig().block_rows.count);
  for (Index row = 0; row < saved.rows.size(); ++row) saved.rows[row] = seat.block->at(row, seat.lane);
  return Status::ok;
}

Status Character::restore(const Snapshot& snapshot) const noexcept {
  const Seat seat = woken_seat_of(*this);
  if (!seat) return Status::stale_handle;
  const detail::SnapshotData* const saved = contents(snapshot, *world_, seat.herd->rig);
  if (saved == nullptr) return Status::wrong_rig;
  const Character handle = *this;
  const Ties ties = seat->ties;
  const Placement placement = seat->placement;
  *seat = saved->actor;
  seat.face() = saved->face;
  const bool same_space = ties.carrier == seat->ties.carrier && ties.bone == seat->ties.bone;
  if (!same_space) seat->placement = ties.carrier != none ? placement : placement_in_world(seat);
  seat->handle = handle;
  seat->ties = ties;
  for (Index row = 0; row < saved->rows.size(); ++row) seat.block->at(row, seat.lane) = saved->rows[row];
  seat.block->unposed &= ~lane_bit(seat.lane);
  seat.block->unsure |= lane_bit(seat.lane);
  stand(seat, same_space ? Motion::felt : Motion::teleport);
  seat.world->reseated();
  seat.world->everyone.forget();
  return Status::ok;
}

}  // namespace marrow
