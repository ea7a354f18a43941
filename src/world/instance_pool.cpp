#include "world/instance_pool.hpp"

namespace marrow::world {

void InstancePool::add(Simd simd) {
  const Index full = simd::width_of(simd);
  if (blocks.empty() || blocks.last().size() == full) {
    const Index width = blocks.empty() ? 1 : full;
    blocks.add().reset(rig::data_of(*rig), width);
  }
  Block& block = blocks.last();
  if (block.size() == block.width()) block.set_width(simd::width_for(block.size() + 1, simd));
  block.tracks.reserve(block.add(), track_capacity);
}

void InstancePool::narrow(Simd simd) {
  // Changing the width costs about as much as a pose, so characters that come and go quickly should not cause it.
  constexpr Index patience = 30;
  const bool too_wide = blocks.size() == 1 && simd::width_for(blocks[0].size(), simd) < blocks[0].width();
  updates_too_wide = too_wide ? updates_too_wide + 1 : 0;
  if (updates_too_wide < patience) return;
  blocks[0].set_width(simd::width_for(blocks[0].size(), simd));
  updates_too_wide = 0;
}

void InstancePool::drop_last() {
  blocks.last().drop_last();
  if (blocks.last().size() == 0) blocks.drop_last();
}

void InstancePool::reserve_tracks(animate::TrackCapacity in_use) {
  constexpr animate::TrackCapacity most{.playing = 4, .queued = 2};  // Beyond this, each character grows alone.
  const animate::TrackCapacity wanted{std::clamp(in_use.playing, track_capacity.playing, most.playing),
                                      std::clamp(in_use.queued, track_capacity.queued, most.queued),
                                      in_use.masked || track_capacity.masked};
  if (std::exchange(track_capacity, wanted) == wanted) return;
  for (Block& block : blocks) {
    for (Index lane = 0; lane < block.size(); ++lane) block.tracks.reserve(lane, track_capacity);
  }
}

}  // namespace marrow::world
