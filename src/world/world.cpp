// A world's settings and profile, and spawning and despawning its characters.
#include "world/arguments.hpp"
#include "world/hierarchy.hpp"
#include "world/pose_lanes.hpp"
#include "world/track_commands.hpp"

namespace marrow {

using namespace world;

World::World(const WorldOptions& options) noexcept : data_(std::make_unique<WorldData>(options)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Simd World::simd() const noexcept { return data_->options.simd; }
std::size_t World::size() const noexcept { return data_->state.handles.size(); }
std::span<const Event> World::events() const noexcept { return data_->state.events; }
std::span<const Event> World::pending_events() const noexcept { return data_->state.pending_events; }

std::span<const Character> World::characters() noexcept {
  std::pmr::vector<Character>& list = data_->answers.characters;
  const HandleTable& handles = data_->state.handles;
  list.clear();
  for (Index id = handles.first(); id != none; id = handles.next(id))
    list.push_back(Handle{data_->id, id, handles.generation(id)}.character());
  return list;
}

Character World::spawn(const Rig& rig, const SpawnOptions& options) noexcept {
  const Placement placement{options.position, options.scale, options.rotation};
  if (!is_valid(placement) || !is_valid(options.style)) return {};
  State& state = data_->state;
  InstancePool& pool = data_->pool_of(rig);
  pool.add(simd());
  data_->reserve_scratch(pool);
  const Index id = state.handles.add(
      {static_cast<Index>(&pool - state.pools.begin()), pool.blocks.size() - 1, pool.blocks.last().size() - 1});
  data_->note(Change::lanes);

  const InstanceRef ref = data_->find(id);
  Instance& instance = ref.edit_instance();
  instance.handle = Handle{data_->id, id, state.handles.generation(id)}.character();
  instance.user = options.user;
  ref.block->set_style(ref.lane, options.style);
  ref.placement() = placement;
  pose_now(ref);
  return instance.handle;
}

Status Character::despawn() const noexcept {
  const DefaultFloatEnvironment environment;
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  WorldData& data = *ref.world;
  end_tagged_entries(ref);
  while (ref.has(Feature::children)) world::detach(data.find(ref.instance().hierarchy.first_child));
  if (ref.has(Feature::parent)) world::detach(ref);

  const Index id = ref.instance().id();
  Block& last = ref.pool->blocks.last();
  swap_instances(data, *ref.block, ref.lane, last, last.size() - 1);
  ref.pool->drop_last();
  data.state.handles.remove(id);
  data.note(Change::lanes);
  return Status::ok;
}

void World::release(const Rig& rig) noexcept {
  InstancePool* const pool = std::ranges::find(data_->state.pools, std::optional{rig}, &InstancePool::rig);
  if (pool == data_->state.pools.end()) return;
  while (!pool->blocks.empty()) {
    const Block& last = pool->blocks.last();
    Character{last.instance(last.size() - 1).handle}.despawn();
  }
  pool->released = true;
  pool->fades = Fades(&data_->memory);
  pool->bounds.clear();
}

Status World::set_fade(const Rig& rig, double seconds) noexcept {
  if (!is_amount(seconds)) return Status::bad_argument;
  data_->pool_of(rig).fades.usual = seconds;
  return Status::ok;
}

Status World::set_fade(const Rig& rig, ClipRef from, ClipRef to, double seconds) noexcept {
  const Query<Index> first = resolve(rig::data_of(rig).clip_list, from);
  const Query<Index> second = resolve(rig::data_of(rig).clip_list, to);
  if (!first || !second) return first ? second.error() : first.error();
  if (!is_amount(seconds)) return Status::bad_argument;
  data_->pool_of(rig).fades.pairs[{*first, *second}] = seconds;
  return Status::ok;
}

Status World::set_bounds(const Rig& rig, const RigBounds& bounds) noexcept {
  const DefaultFloatEnvironment environment;
  const auto is_box = [](const Box& box) {
    return (box.min.x > box.max.x && box.min.y > box.max.y) || (is_valid(box.min) && is_valid(box.max));
  };
  if (bounds.clips.size() != rig.clips().size() || !is_amount(bounds.margin) || !is_box(bounds.setup) ||
      std::isnan(bounds.bone_distance) || std::isnan(bounds.bone_scale) || !std::ranges::all_of(bounds.clips, is_box)) {
    return Status::bad_argument;
  }
  data_->pool_of(rig).bounds.assign(rig::data_of(rig), bounds);
  return Status::ok;
}

void World::set_profiling(bool on) noexcept {
  for (ThreadScratch& scratch : data_->threads.scratch()) scratch.stopwatch.on = on;
}

Profile World::profile() const noexcept {
  const DefaultFloatEnvironment environment;
  const auto [vertices, triangles, batches, breaks] = data_->draw_counts;
  Profile sum{.characters = size(), .vertices = vertices, .triangles = triangles, .batches = batches, .breaks = breaks};
  for (const ThreadScratch& scratch : data_->threads.scratch()) {
    const Stopwatch& stopwatch = scratch.stopwatch;
    sum.posed += stopwatch.posed;
    sum.bones += stopwatch.bones;
    for (std::size_t stage = 0; stage < sum.stages.size(); ++stage) {
      sum.stages[stage].seconds += stopwatch.totals[stage].seconds;
      sum.stages[stage].allocations += stopwatch.totals[stage].allocations;
      sum.seconds += stopwatch.totals[stage].seconds;
    }
  }
  for (StageProfile& stage : sum.stages) stage.share = sum.seconds > 0 ? stage.seconds / sum.seconds : 0;
  return sum;
}

}  // namespace marrow
