// The inside of a world, and the way from a handle to a character's data.
#pragma once

#include <hwy/base.h>

#include "draw/slot_geometry.hpp"
#include "marrow/world.hpp"
#include "world/answers.hpp"
#include "world/handle_table.hpp"
#include "world/instance_pool.hpp"
#include "world/lane_set.hpp"
#include "world/threads.hpp"
#include "world/view.hpp"

namespace marrow::world {

/// All that a snapshot of a world holds. Assignment copies it.
struct State {
  explicit State(std::pmr::memory_resource* memory)
      : pools(memory), handles(memory), pending_events(memory), events(memory) {}

  RecyclingVector<InstancePool> pools;  ///< One for each rig in use.
  HandleTable handles;
  std::pmr::vector<Event> pending_events;  ///< Raised by commands since the latest update.
  std::pmr::vector<Event> events;
  Index drawn_in_parents = 0;  ///< How many characters have a `Hierarchy::draw_slot`.
  std::uint64_t updates = 0;
  /// By pose interval, wrapping round: how many characters have been given it. Each takes the next turn.
  std::array<Index, 32> turns_given{};
};

struct BlockRef {
  InstancePool* pool = nullptr;
  Block* block = nullptr;
};

/// Where a character is, until the next update, spawn, despawn or restore. It tests false for a stale handle.
struct InstanceRef {
  explicit operator bool() const { return block != nullptr; }

  [[nodiscard]] const rig::RigData& rig() const { return block->rig(); }
  [[nodiscard]] const Instance& instance() const { return block->instance(lane); }
  [[nodiscard]] Instance& edit_instance() const { return block->edit_instance(lane); }
  [[nodiscard]] const rig::WornSkins& skins() const { return block->skins()[lane]; }
  [[nodiscard]] Placement& placement() const { return block->update_headers[lane].placement; }
  [[nodiscard]] const Style& style() const { return block->style(lane); }
  [[nodiscard]] slots::PosedInstance posed() const { return block->posed(lane); }
  [[nodiscard]] bool has(Feature feature) const { return has_lane(block->features()[feature], lane); }
  [[nodiscard]] bool is_dirty(Dirty what) const { return has_lane(block->dirty(what), lane); }
  void invalidate(Dirty what) const { block->invalidate(lane_bit(lane), what); }

  detail::WorldData* world = nullptr;
  InstancePool* pool = nullptr;
  Block* block = nullptr;
  Index lane = 0;
};

/// What can make a world's views, draw lists or cached lists out of date. Each outdates `ChannelValues`.
enum class Change : std::uint8_t {
  command,  ///< On a character's tracks, skins or overrides. It outdates nothing more.
  pose,     ///< A character has been posed again, or its slots adjusted. It outdates draw lists.
  time,     ///< An update. It outdates views too.
  order,    ///< A character's layer, order or visibility. It outdates only the default view.
  lanes,    ///< Characters have come, gone or moved to other lanes. It outdates everything.
};

/// One block's part in an update.
struct BlockTask {
  Lanes slow_lanes = 0;  ///< Those that no fast clock has moved on.
  Index thread = 0;      ///< Which did it, and where its events lie in that thread's scratch.
  Index first_event = 0;
  Index event_count = 0;
};

/// The counts of a frame's draws, for the profile.
struct DrawCounts {
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  std::size_t batches = 0;
  BatchBreaks breaks;
};

}  // namespace marrow::world

namespace marrow::detail {

/// Only `state` decides what characters do. The rest is settings, scratch memory, or follows from the state.
/// The thread that calls the world changes it. Tasks on other threads change only their own blocks and scratch.
struct WorldData {
  explicit WorldData(const WorldOptions& chosen);
  WorldData(const WorldData&) = delete;
  WorldData& operator=(const WorldData&) = delete;
  ~WorldData();

  /// Makes the pool if there is none.
  world::InstancePool& pool_of(const Rig& rig);

  /// Makes room for a pool's last block.
  void reserve_scratch(world::InstancePool& pool);
  /// Call it before a bone override gives a point in the world.
  void reserve_world_overrides();
  /// Makes room for the attachments of a skin that was made after its rig.
  void reserve_scratch(const rig::ScratchSizes& sizes);

  [[nodiscard]] world::InstanceRef find(Index instance_id) {
    const world::Location& location = state.handles.location(instance_id);
    world::InstancePool& pool = state.pools[location.pool];
    return {this, &pool, &pool.blocks[location.block], location.lane};
  }

  /// Every block, pool after pool. This also brings each `Block::number` up to date.
  [[nodiscard]] std::span<const world::BlockRef> blocks() {
    if (!blocks_known_) list_blocks();
    return blocks_;
  }

  /// Every visible character, for draws that give no view.
  [[nodiscard]] const ViewData& default_view();

  /// The one way to tell that something derived from the state is out of date.
  void note(world::Change change);

  [[nodiscard]] world::Revision view_revision() const { return {id, view_revision_}; }
  [[nodiscard]] world::Revision draw_revision() const { return {id, draw_revision_}; }

  WorldOptions options;  ///< With the instruction set that is in use.
  /// Tests turn this off, to check that caches and fast paths change no result.
  bool shortcuts = true;
  simd::Streaming streaming = simd::streaming_for_processor();
  world::WorldId id;
  CountingResource memory;
  world::State state;
  world::Threads threads;
  world::DrawCounts draw_counts;

  // Scratch, for the calling thread.
  draw::SlotGeometry geometry;
  world::Answers answers;
  world::Block preview;  ///< See `preview_of`.
  std::pmr::vector<world::BlockTask> tasks;
  world::LaneSet to_pose;
  world::LaneSet in_view;
  world::LaneSet undecided;             ///< While culling.
  std::pmr::vector<Index> parents;      ///< Ids, while posing attached characters.
  std::pmr::vector<Index> sort_starts;  ///< While regrouping, as is the next.
  std::pmr::vector<Index> sort_ends;

 private:
  void list_blocks();

  std::uint64_t view_revision_ = 1;
  std::uint64_t draw_revision_ = 1;
  bool blocks_known_ = false;
  bool default_view_known_ = false;
  std::pmr::vector<world::BlockRef> blocks_;
  ViewData default_view_;
};

}  // namespace marrow::detail

namespace marrow::world {

using detail::WorldData;

HWY_INLINE InstanceRef find(const Character& character) {
  const Handle handle = Handle::of(character);
  WorldData* const data = WorldTable::find(handle.world);
  return data != nullptr && data->state.handles.has(handle.id, handle.generation) ? data->find(handle.id)
                                                                                  : InstanceRef{};
}

/// Exchanges the lanes of two characters of one rig, and corrects the handle table.
void swap_instances(WorldData& data, Block& one, Index lane, Block& other, Index other_lane);

/// Events are large, and spawning a crowd leaves their lists at their longest, so those grow by less than usual.
inline void add_event(std::pmr::vector<Event>& events, const Event& event) {
  if (events.size() == events.capacity()) events.reserve(events.size() + events.size() / 4 + 16);
  events.push_back(event);
}

/// The event that a game sees.
Event event_of(const animate::TrackEvent& raised, const rig::RigData& rig, const Instance& instance);

}  // namespace marrow::world
