#include "world/pose_interval.hpp"

#include "world/placement.hpp"
#include "world/regroup.hpp"

namespace marrow {

using namespace world;

namespace {

/// Returns false, with nothing changed, if the character must be posed again instead.
bool keep_pose(Block& block, Index lane, bool y_down) {
  // The mixer decides when a clip has faded out, and its `end` event must not be late.
  if (block.tracks.single_clip(lane) == nullptr && block.tracks.read(lane).has_finished_fade()) return false;
  if (!has_lane(block.dirty(Dirty::root), lane)) return true;
  const pose::RootTransform posed = block.pose.root(lane);
  const pose::RootTransform placed = root_of(block.update_headers[lane].placement, y_down);
  if (placed.scale != posed.scale || placed.rotation != posed.rotation) return false;
  block.pose.move_pose(block.rig(), lane, placed.origin);
  if (has_lane(block.features()[Feature::teleported] & ~block.features()[Feature::children], lane))
    block.edit_instance(lane).hierarchy.teleport = {0, 0};
  block.validate(lane_bit(lane), Dirty::root);
  return true;
}

}  // namespace

void world::take_turns(Block& block, bool y_down) {
  const LaneFlags<Feature>& features = block.features();
  Lanes due = block.dirty(Dirty::pose) | features[Feature::root_motion] | features[Feature::parent];
  for_each_lane(features[Feature::pose_interval], [&](Index lane) {
    UpdateHeader& header = block.update_headers[lane];
    const bool its_turn = header.updates_to_pose == 0;
    header.updates_to_pose = static_cast<std::uint16_t>((its_turn ? header.pose_interval : header.updates_to_pose) - 1);
    if (its_turn || has_lane(due, lane) || !keep_pose(block, lane, y_down)) due |= lane_bit(lane);
  });
  block.invalidate(due, Dirty::pose);
}

Query<std::uint32_t> Character::pose_interval() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  return std::uint32_t{ref.block->update_headers[ref.lane].pose_interval};
}

Status Character::set_pose_interval(std::uint32_t updates) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  if (updates < 1 || updates > max_pose_interval) return Status::bad_argument;
  UpdateHeader& header = ref.block->update_headers[ref.lane];
  if (header.pose_interval == updates) return Status::ok;

  // It is posed in the updates whose numbers leave the remainder `turn`.
  State& state = ref.world->state;
  const Index turn = updates > 1 ? state.turns_given[updates % state.turns_given.size()]++ % updates : 0;
  header.pose_interval = static_cast<std::uint16_t>(updates);
  header.updates_to_pose = static_cast<std::uint16_t>((turn + updates - state.updates % updates) % updates);
  ref.block->set_sort_key(ref.lane, updates > 1 ? sort_key_of_turn(ref.rig(), updates, turn)
                                                : sort_key_of(ref.block->tracks.read(ref.lane)));
  ref.invalidate(Dirty::features);
  return Status::ok;
}

}  // namespace marrow
