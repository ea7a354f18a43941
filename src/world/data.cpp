#include "world/data.hpp"

#include "world/regroup.hpp"

namespace marrow {

using namespace world;

namespace {

WorldOptions with_supported_simd(WorldOptions options) {
  options.simd = simd::choose(options.simd);
  return options;
}

}  // namespace

WorldData::WorldData(const WorldOptions& chosen)
    : options(with_supported_simd(chosen)),
      id(WorldTable::add(*this)),
      memory(chosen.memory),
      state(&memory),
      threads(options, memory),
      geometry(options.simd, &memory),
      answers(&memory),
      preview(&memory),
      tasks(&memory),
      to_pose(&memory),
      in_view(&memory),
      undecided(&memory),
      parents(&memory),
      sort_starts(&memory),
      sort_ends(&memory),
      blocks_(&memory),
      default_view_(&memory) {}

WorldData::~WorldData() { WorldTable::remove(id); }

InstancePool& WorldData::pool_of(const Rig& rig) {
  InstancePool* pool = std::ranges::find(state.pools, std::optional{rig}, &InstancePool::rig);
  if (pool == state.pools.end()) {
    pool = std::ranges::find(state.pools, std::optional<Rig>{}, &InstancePool::rig);
    if (pool == state.pools.end()) pool = &state.pools.add();
    blocks_known_ = false;  // The pools may have moved.
    const rig::RigData& data = rig::data_of(rig);
    pool->rig = rig;
    geometry.reserve(data.scratch_sizes);
    sort_starts.reserve(sort_key_count(data));
    sort_ends.reserve(sort_key_count(data));
  }
  pool->released = false;
  return *pool;
}

void WorldData::reserve_scratch(InstancePool& pool) {
  const Index width = pool.blocks.last().width();
  const rig::RigData& rig = rig::data_of(*pool.rig);
  const bool is_crowd = width > 4 || (width > 1 && pool.blocks.size() > 1);
  if (is_crowd && !std::exchange(pool.has_key_table, true)) {
    for (ThreadScratch& scratch : threads.scratch()) scratch.animator.reserve_key_table(rig);
  }
  if (width <= pool.reserved_width) return;
  pool.reserved_width = width;
  for (ThreadScratch& scratch : threads.scratch()) scratch.reserve(rig, width, options.simd);

  if (simd::is_narrow(width, options.simd) || !pool.setup_axes.empty()) return;
  const DefaultFloatEnvironment environment;
  animate::Animator& animator = threads.main().animator;
  animator.begin(rig, 1, 0);
  pool.setup_axes.resize(pose::padded_bones(rig) * pose::axes_rows);
  pose::across_bones(options.simd)
      .find_local_axes(animator.pose().values, count_of(rig.bones), 1, pool.setup_axes.data());
}

void WorldData::reserve_world_overrides() {
  for (ThreadScratch& scratch : threads.scratch()) scratch.animator.reserve_world_overrides();
}

void WorldData::reserve_scratch(const rig::ScratchSizes& sizes) {
  geometry.reserve(sizes);
  for (ThreadScratch& scratch : threads.scratch()) {
    scratch.pose.reserve(sizes, simd::width_of(options.simd));
    scratch.write.reserve(sizes);
  }
}

void WorldData::list_blocks() {
  blocks_.clear();
  for (InstancePool& pool : state.pools) {
    pool.first_block = count_of(blocks_);
    for (Block& block : pool.blocks) {
      block.number = count_of(blocks_);
      blocks_.push_back({&pool, &block});
    }
  }
  blocks_known_ = true;
}

const detail::ViewData& WorldData::default_view() {
  // Where a child is drawn among its parent's slots depends on the pose.
  const bool lasts = shortcuts && state.drawn_in_parents == 0;
  if (!std::exchange(default_view_known_, lasts)) fill_view(*this, default_view_, {});
  return default_view_;
}

void WorldData::note(Change change) {
  answers.channels.id = none;
  if (change != Change::command && change != Change::order) ++draw_revision_;
  if (change == Change::time || change == Change::lanes) ++view_revision_;
  if (change == Change::order || change == Change::lanes) default_view_known_ = false;
  if (change == Change::lanes) blocks_known_ = false;
}

void world::swap_instances(WorldData& data, Block& one, Index lane, Block& other, Index other_lane) {
  if (&one == &other && lane == other_lane) return;
  Block::swap(one, lane, other, other_lane);
  HandleTable& handles = data.state.handles;
  std::swap(handles.location(one.instance(lane).id()), handles.location(other.instance(other_lane).id()));
  data.note(Change::lanes);
}

Event world::event_of(const animate::TrackEvent& raised, const rig::RigData& rig, const Instance& instance) {
  // Naming every member spares zeroing the whole, which compilers do with an instruction that is slow to start.
  static constexpr rig::EventKey no_key{.text = ""};
  static constexpr EventInfo no_event{.name = "", .id = {}, .audio = ""};
  const rig::EventKey& key = raised.key != nullptr ? *raised.key : no_key;
  const EventInfo& info = raised.key != nullptr ? rig.event_list.items[key.event] : no_event;
  return {.character = instance.handle,
          .user = instance.user,
          .kind = raised.kind,
          .track = raised.track,
          .clip = raised.clip->index != none ? rig.clip_list.items[raised.clip->index].id : ClipId{},
          .id = info.id,
          .name = info.name,
          .audio = info.audio,
          .text = key.text,
          .integer = key.integer,
          .number = key.number,
          .volume = key.volume,
          .balance = key.balance,
          .time = key.time,
          .tag = raised.tag};
}

}  // namespace marrow
