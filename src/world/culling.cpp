#include "world/culling.hpp"

#include "scene/pose_bounds.hpp"
#include "simd/prefetch.hpp"
#include "world/placement.hpp"
#include "world/pose_lanes.hpp"

namespace marrow::world {
namespace {

enum class Verdict : std::uint8_t { outside, may_show, unknown };

/// Of some unposed characters that each play one clip, those that no clip can bring into the area.
Lanes find_far(const WorldData& data, const scene::ClipBounds& bounds, const Block& block, Lanes lanes, Box area) {
  const UpdateHeader* const headers = block.update_headers.data();
  const bool y_down = data.options.y_down;
  Lanes found = 0;
  for_each_lane(lanes, [&](Index lane) {
    const Placement& placement = headers[lane].placement;
    const glm::vec2 scale = root_of({.scale = placement.scale}, y_down).scale;
    found |= Lanes{bounds.holds_at(scale) && bounds.is_far(placement.position, std::abs(scale.x), area)} << lane;
  });
  return found;
}

/// A posed character is judged as it was posed, whatever has been commanded since. An unposed one is judged as it will
/// be, with those commands.
Verdict test_clip_box(const WorldData& data, const scene::ClipBounds& bounds, const Block& block, Index lane,
                      const Box& area) {
  const bool posed = block.is_posed(lane);
  const rig::Clip* const clip =
      posed ? block.slot_validities[lane].single_clip(block.rig()) : block.tracks.single_clip(lane);
  const Placement& placement = block.update_headers[lane].placement;
  if (clip == nullptr) return Verdict::unknown;
  const pose::RootTransform root = posed ? block.pose.root(lane) : root_of(placement, data.options.y_down);
  if (!bounds.holds_at(root.scale)) return Verdict::unknown;
  return bounds.reaches(*clip, root, area) ? Verdict::may_show : Verdict::outside;
}

/// For an unposed character that shows images which the clips' boxes know nothing of.
Verdict test_distance(const WorldData& data, const scene::ClipBounds& bounds, const Block& block, Index lane,
                      const Box& area) {
  const Placement& placement = block.update_headers[lane].placement;
  const glm::vec2 scale = root_of({.scale = placement.scale}, data.options.y_down).scale;
  const bool is_far = !block.is_posed(lane) && block.tracks.single_clip(lane) != nullptr && bounds.holds_at(scale) &&
                      bounds.is_far(placement.position, std::abs(scale.x), area, block.added_reach(lane));
  return is_far ? Verdict::outside : Verdict::unknown;
}

bool test_pose(const scene::ClipBounds& bounds, const Block& block, Index lane, const Box& area) {
  const glm::mat2 axes = block.pose.root(lane).axes();
  const glm::vec2 margin = (glm::abs(axes[0]) + glm::abs(axes[1])) * bounds.margin();
  return scene::pose_reaches(block.posed(lane), scene::padded(area, margin));
}

}  // namespace

void cull(WorldData& data, LaneSet& candidates, const Box& area) {
  const std::span<const BlockRef> blocks = data.blocks();
  data.undecided.reset(blocks.size());
  data.to_pose.reset(blocks.size());
  for (const Index number : candidates.blocks()) {
    const scene::ClipBounds& bounds = blocks[number].pool->bounds;
    if (!bounds.is_set()) continue;
    if (number + 4 < blocks.size())
      simd::prefetch_all(std::span{std::as_const(blocks[number + 4].block->update_headers)});
    Block& block = *blocks[number].block;
    const Lanes unposed = block.dirty(Dirty::pose);
    const Lanes unmeasured = block.features()[Feature::unmeasured_bones] | (block.posed_unmeasured & ~unposed);
    const Lanes other_images = block.features()[Feature::unmeasured_images];
    const Lanes single_clips = data.shortcuts ? unposed & block.tracks.fast_lanes() & ~unmeasured & ~other_images : 0;
    Lanes outside = find_far(data, bounds, block, candidates.lanes(number) & single_clips, area);
    Lanes unknown = 0;
    for_each_lane(candidates.lanes(number) & ~outside, [&](Index lane) {
      Verdict verdict = Verdict::unknown;
      if (data.shortcuts && !has_lane(unmeasured, lane)) {
        verdict = has_lane(other_images, lane) ? test_distance(data, bounds, block, lane, area)
                                               : test_clip_box(data, bounds, block, lane, area);
      }
      if (verdict == Verdict::outside) outside |= lane_bit(lane);
      if (verdict == Verdict::unknown && block.style(lane).visible) unknown |= lane_bit(lane);
    });
    candidates.remove(number, outside);
    data.undecided.add(number, unknown);
    data.to_pose.add(number, unknown & unposed);
  }
  if (data.undecided.blocks().empty()) return;

  data.threads.main().stopwatch.record(Stage::view);
  pose_lanes(data, data.to_pose, false);
  data.threads.run(data.undecided.blocks().size(), [&](ThreadScratch& scratch, std::size_t index) {
    const Index number = data.undecided.blocks()[index];
    for_each_lane(data.undecided.lanes(number), [&](Index lane) {
      if (!test_pose(blocks[number].pool->bounds, *blocks[number].block, lane, area))
        candidates.remove(number, lane_bit(lane));
    });
    scratch.stopwatch.record(Stage::view);
  });
  data.threads.main().stopwatch.start();
}

}  // namespace marrow::world
