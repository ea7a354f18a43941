#include "world/instance_pool.hpp"

namespace marrow::world {

void InstancePool::add(Index width) {
  if (blocks.empty() || blocks.last().size() == width) blocks.add().reset(rig::data_of(*rig), width);
  Block& block = blocks.last();
  block.tracks.reserve(block.add(), track_capacity);
}

void InstancePool::drop_last() {
  blocks.last().drop_last();
  if (blocks.last().size() == 0) blocks.drop_last();
}

void InstancePool::reserve_tracks(animate::TrackCapacity in_use) {
  constexpr animate::TrackCapacity most{.playing = 4, .queued = 2};  // Beyond this, each character grows alone.
  const Index playing = std::clamp(in_use.playing, track_capacity.playing, most.playing);
  const Index queued = std::clamp(in_use.queued, track_capacity.queued, most.queued);
  if (playing == track_capacity.playing && queued == track_capacity.queued) return;
  track_capacity = {playing, queued};
  for (Block& block : blocks) {
    for (Index lane = 0; lane < block.size(); ++lane) block.tracks.reserve(lane, track_capacity);
  }
}

}  // namespace marrow::world
