// One frame of a world.
#include "simd/prefetch.hpp"
#include "world/arguments.hpp"
#include "world/data.hpp"
#include "world/placing.hpp"

namespace marrow {

using namespace world;

namespace {

void pose_chores(detail::WorldData& data, bool simulate) {
  data.share_out(data.chores.size(), [&](Worker& worker, std::size_t index) {
    const Chore& chore = data.chores[index];
    worker.pose(*chore.herd, *chore.block, chore.lanes, simulate);
  });
}

/// Moves the cruising lanes on, and leaves the others in the chores. In a large crowd those cost little but their cache
/// misses, which overlap when several blocks are taken at once.
void count_time(std::span<Chore> chores, double seconds) {
  for (Chore& chore : chores) {
    Block& block = *chore.block;
    Lanes waking = block.occupied() & ~block.cruising;
    for_each_lane(block.cruising, [&](Index lane) {
      if (!block.cruises[lane].advance(seconds)) waking |= lane_bit(lane);
    });
    for_each_lane(waking, [&](Index lane) { simd::prefetch_bytes(&block.actors[lane], 2 * simd::line_bytes); });
    chore.lanes = waking;
  }
  for (const Chore& chore : chores) {
    for_each_lane(chore.lanes, [&](Index lane) {
      const std::span<const animate::Entry> entries = chore.block->actors[lane].player.entries();
      simd::prefetch_bytes(entries.data(), entries.size_bytes());
    });
  }
}

/// Blocks come two chunks ahead, and their cruises one. This reads nothing that another thread may be writing.
void fetch_coming(std::span<const Chore> chores, std::size_t chunk) {
  if (chores.size() > 2 * chunk) simd::prefetch_bytes(chores[2 * chunk].block, sizeof(Block));
  if (chores.size() <= chunk) return;
  const std::span<const animate::Cruise> cruises = chores[chunk].block->cruises;
  simd::prefetch_bytes(cruises.data(), cruises.size_bytes());
}

/// In the order of the blocks, whichever threads had them.
void deliver_events(detail::WorldData& data) {
  std::pmr::vector<Event>& events = data.state.events;
  for (const Chore& chore : data.chores) {
    const auto first = data.workers[chore.worker].events.begin() + chore.first_event;
    if (chore.events > 0) events.insert(events.end(), first, first + chore.events);
  }
  // Next time, any one thread may get all the blocks.
  for (Worker& worker : data.workers) worker.events.reserve(events.capacity());
}

/// Poses those whose carriers are ready, and tells whether there were any.
bool pose_next_riders(detail::WorldData& data) {
  data.chores.clear();
  for (Herd& herd : data.state.herds) {
    for (Block& block : herd.blocks) {
      Lanes ready = 0;
      for_each_lane(block.unposed, [&](Index lane) {
        if (block.actors[lane].plain) return;
        if (!data.seat(block.actors[lane].ties.carrier).is_posed()) return;
        stand({&data, &herd, &block, lane}, Motion::felt);
        ready |= lane_bit(lane);
      });
      if (ready != 0) data.chores.push_back({&herd, &block, ready});
    }
  }
  pose_chores(data, true);
  return !data.chores.empty();
}

void begin_frame(detail::WorldData& data) {
  ++data.scene.version;
  ++data.poses.version;
  data.drawn = {};
  if (data.worker().stopwatch.on) data.memory.take();
  for (Worker& worker : data.workers) {
    worker.events.clear();
    worker.stopwatch.reset();
  }
  // Left to itself, the next event would double what a crowd's spawning put there.
  if (const std::size_t count = data.state.pending.size(); count > data.state.events.capacity())
    data.state.events.reserve(count + count / 8);
  data.state.events = data.state.pending;
  data.state.pending.clear();

  data.chores.clear();
  for (Herd& herd : data.state.herds) {
    if (herd.released) {
      std::destroy_at(&herd);
      std::construct_at(&herd, &data.memory);
    }
    regroup(data, herd);
    for (Block& block : herd.blocks) data.chores.push_back({&herd, &block});
  }
}

}  // namespace

Status World::update(double seconds, Posing posing) noexcept {
  if (!is_amount(seconds)) return Status::bad_argument;
  detail::WorldData& data = *data_;
  begin_frame(data);
  const bool alone = data.workers.size() == 1;
  const std::size_t chunk = std::clamp<std::size_t>(data.chores.size() / (4 * data.workers.size()), 1, 8);
  data.share_out((data.chores.size() + chunk - 1) / chunk, [&](Worker& worker, std::size_t index) {
    const std::span<Chore> rest = std::span{data.chores}.subspan(index * chunk);
    const std::span<Chore> chores = rest.first(std::min(chunk, rest.size()));
    std::pmr::vector<Event>& events = alone ? data.state.events : worker.events;
    count_time(chores, seconds);
    // A block goes through all its other stages while it is in the cache.
    for (Chore& chore : chores) {
      fetch_coming(rest.subspan(static_cast<std::size_t>(&chore - rest.data())), chunk);
      chore.worker = static_cast<Index>(&worker - data.workers.data());
      chore.first_event = rig::count_of(events);
      const Lanes due = worker.advance(*chore.block, chore.lanes, seconds, posing, events);
      chore.events = rig::count_of(events) - chore.first_event;
      if (due != 0) worker.pose(*chore.herd, *chore.block, due, true);
    }
  });
  data.worker().stopwatch.start();
  if (!alone) deliver_events(data);
  data.worker().stopwatch.lap(Stage::advance);
  while (data.state.riders > 0 && pose_next_riders(data)) {
  }
  return Status::ok;
}

void detail::WorldData::pose_seen(const ViewData& view) {
  const auto waits = [](const Block& block) { return block.unposed != 0; };
  if (std::ranges::none_of(state.herds, [&](const Herd& herd) { return std::ranges::any_of(herd.blocks, waits); }))
    return;
  for (const ViewData::Item& item : view.items) {
    if (item.block != nullptr) item.block->seen |= lane_bit(item.index);
  }
  chores.clear();
  for (Herd& herd : state.herds) {
    for (Block& block : herd.blocks) {
      if (const Lanes lanes = std::exchange(block.seen, 0) & block.unposed) chores.push_back({&herd, &block, lanes});
    }
  }
  pose_chores(*this, false);
}

}  // namespace marrow
