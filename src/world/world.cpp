// Making a world, and its characters' comings and goings.
#include "simd/dispatch.hpp"
#include "world/arguments.hpp"
#include "world/data.hpp"
#include "world/placing.hpp"

namespace marrow {

using detail::Access;
using namespace world;

detail::WorldData::WorldData(const WorldOptions& chosen)
    : options(chosen),
      memory(chosen.memory),
      state(&memory),
      workers(&memory),
      shares(chosen.executor != nullptr ? std::max(chosen.executor->concurrency(), 1U) : 1, &memory),
      chores(&memory),
      cursors(&memory),
      ends(&memory),
      notices(&memory),
      everyone(&memory) {
  options.simd = simd::choose(chosen.simd);
  workers.reserve(shares.size());
  while (workers.size() < shares.size()) workers.emplace_back(options.simd, options.y_down, memory);

  // No two worlds begin at the same moment and the same address.
  const auto now = static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
  scene = poses = {now ^ std::rotl(std::uint64_t{std::hash<const void*>{}(this)}, 32), 1};
}

Herd& detail::WorldData::herd_of(const Rig& rig) {
  Herd* herd = std::ranges::find(state.herds, std::optional{rig}, &Herd::rig);
  if (herd == state.herds.end()) {
    herd = std::ranges::find(state.herds, std::optional<Rig>{}, &Herd::rig);
    if (herd == state.herds.end()) herd = &state.herds.add();
    const rig::RigData& data = *Access::data(rig);
    herd->rig = rig;
    herd->rest.resize(data.bones.size());
    pose::kernels(options.simd).measure_rest(data, herd->rest.data());
    for (Worker& each : workers) each.fit(data);
    cursors.reserve(companies_of(data));
    ends.reserve(companies_of(data));
  }
  herd->released = false;
  return *herd;
}

World::World(const WorldOptions& options) noexcept : data_(std::make_unique<detail::WorldData>(options)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Simd World::simd() const noexcept { return data_->options.simd; }
std::size_t World::size() const noexcept { return data_->state.roster.size(); }
std::span<const Event> World::events() const noexcept { return data_->state.events; }
std::span<const Event> World::pending_events() const noexcept { return data_->state.pending; }

Character World::spawn(const Rig& rig, const SpawnOptions& options) noexcept {
  const Placement placement{options.position, options.scale, options.rotation};
  if (!is_valid(placement) || !is_valid(options.style)) return {};
  State& state = data_->state;
  Herd& herd = data_->herd_of(rig);
  const Block* const blocks = herd.blocks.begin();
  herd.add(simd::width_of(simd()));
  if (herd.blocks.begin() != blocks) data_->everyone.forget();

  const Index number = state.roster.add();
  Roster::Record& record = state.roster[number];
  record.herd = static_cast<Index>(&herd - state.herds.begin());
  record.block = herd.blocks.size() - 1;
  record.lane = herd.blocks.last().actors.size() - 1;
  data_->reseated();

  const Seat seat = data_->seat(number);
  Access::fields(seat->handle) = std::tuple{data_.get(), number, record.generation};
  seat->user = options.user;
  seat.face().style = options.style;
  data_->everyone.spawned(*seat.block, seat.lane);
  seat->placement = placement;
  stand(seat, Motion::felt);
  data_->pose(seat);
  return seat->handle;
}

Status Character::despawn() const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  // This handle may be the actor's own, which is about to move.
  const Index number = index_;
  detail::WorldData& data = *world_;
  while (seat->ties.first_rider != none) dismount(data.seat(seat->ties.first_rider));
  if (seat->ties.carrier != none) dismount(seat);

  Roster& roster = data.state.roster;
  Roster::Record& moved = roster[number_of(seat.herd->blocks.last().actors.last().handle)];
  moved.block = roster[number].block;
  moved.lane = seat.lane;
  data.everyone.despawning(*seat.block, seat.lane);
  seat.herd->remove(*seat.block, seat.lane);
  if (seat.lane < seat.block->actors.size()) data.everyone.moved(*seat.block, seat.lane);
  roster.remove(number);
  data.reseated();
  return Status::ok;
}

void World::release(const Rig& rig) noexcept {
  Herd* const herd = std::ranges::find(data_->state.herds, std::optional{rig}, &Herd::rig);
  if (herd == data_->state.herds.end()) return;
  while (herd->blocks.size() > 0) herd->blocks.last().actors.last().handle.despawn();
  herd->released = true;
  herd->fades = Fades(&data_->memory);
  herd->bounds.clear();
}

Status World::set_fade(const Rig& rig, double seconds) noexcept {
  if (!is_amount(seconds)) return Status::bad_argument;
  data_->herd_of(rig).fades.usual = seconds;
  return Status::ok;
}

Status World::set_fade(const Rig& rig, ClipRef from, ClipRef to, double seconds) noexcept {
  const Query<Index> first = resolve(Access::data(rig)->clip_list, from);
  const Query<Index> second = resolve(Access::data(rig)->clip_list, to);
  if (!first || !second) return first ? second.error() : first.error();
  if (!is_amount(seconds)) return Status::bad_argument;
  data_->herd_of(rig).fades.set(*first, *second, seconds);
  return Status::ok;
}

void World::set_profiling(bool on) noexcept {
  for (Worker& worker : data_->workers) worker.stopwatch.on = on;
}

Profile World::profile() const noexcept {
  const auto [vertices, triangles, batches, breaks] = data_->drawn;
  Profile sum{.characters = size(), .vertices = vertices, .triangles = triangles, .batches = batches, .breaks = breaks};
  for (const Worker& worker : data_->workers) {
    const Stopwatch& part = worker.stopwatch;
    sum.posed += part.posed;
    sum.bones += part.bones;
    for (std::size_t stage = 0; stage < sum.stages.size(); ++stage) {
      sum.stages[stage].seconds += part.laps[stage].seconds;
      sum.stages[stage].allocations += part.laps[stage].allocations;
      sum.seconds += part.laps[stage].seconds;
    }
  }
  for (StageProfile& stage : sum.stages) stage.share = sum.seconds > 0 ? stage.seconds / sum.seconds : 0;
  return sum;
}

}  // namespace marrow
