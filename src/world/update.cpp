// One update of a world: every block's clocks move on, and then it is posed.
#include "simd/prefetch.hpp"
#include "world/arguments.hpp"
#include "world/hierarchy.hpp"
#include "world/pose_interval.hpp"
#include "world/pose_lanes.hpp"
#include "world/regroup.hpp"

namespace marrow {

using namespace world;

namespace {

void reset_physics(const rig::ResetKey& key, Block& block, Index lane) {
  if (key.constraint != none) return block.pose.reset_physics(block.rig().constraints[key.constraint].physics, lane);
  for (Index number = 0; number < block.pose.physics_count(); ++number) block.pose.reset_physics(number, lane);
}

class Update {
 public:
  Update(WorldData& data, double seconds, Posing posing) : data_(data), seconds_(seconds), posing_(posing) {}

  void run() {
    begin();
    // A task is a few blocks, so that their cache misses overlap.
    const std::size_t threads = data_.threads.scratch().size();
    const std::size_t chunk = std::clamp<std::size_t>(blocks_.size() / (4 * threads), 1, 8);
    data_.threads.run((blocks_.size() + chunk - 1) / chunk, [&](ThreadScratch& scratch, std::size_t index) {
      update_blocks(scratch, index * chunk, std::min((index + 1) * chunk, blocks_.size()));
    });

    Stopwatch& stopwatch = data_.threads.main().stopwatch;
    stopwatch.start();
    if (threads > 1) gather_events();
    stopwatch.record(Stage::advance);
    pose_descendants(data_, true);
  }

 private:
  void begin() {
    State& state = data_.state;
    data_.note(Change::time);
    ++state.updates;
    data_.draw_counts = {};
    if (data_.threads.main().stopwatch.on) data_.memory.take_count();
    for (ThreadScratch& scratch : data_.threads.scratch()) {
      scratch.events.clear();
      scratch.stopwatch.reset();
    }
    // With room for a few of this update's own.
    if (const std::size_t count = state.pending_events.size(); count > state.events.capacity())
      state.events.reserve(count + count / 16);
    state.events = state.pending_events;
    state.pending_events.clear();
    // Filling a world raises far more events than its frames will.
    if (state.updates == 1 && state.events.size() > 32) state.pending_events.shrink_to_fit();

    for (InstancePool& pool : state.pools) {
      if (pool.released) {
        std::destroy_at(&pool);
        std::construct_at(&pool, &data_.memory);
      }
      pool.narrow(data_.options.simd);
      for (Block& block : pool.blocks) begin_block(block);
      if (data_.shortcuts) regroup(data_, pool);
    }
    blocks_ = data_.blocks();
    data_.tasks.resize(blocks_.size());
  }

  void begin_block(Block& block) {
    const LaneFlags<Feature>& features = block.features();
    block.invalidate(block.occupied() & ~features[Feature::pose_interval], Dirty::pose);
    for_each_lane(features[Feature::children] & ~features[Feature::parent],
                  [&](Index lane) { data_.parents.push_back(block.instance(lane).id()); });
  }

  void update_blocks(ThreadScratch& scratch, std::size_t first, std::size_t end) const {
    for (std::size_t at = first; at < end; ++at)
      data_.tasks[at].slow_lanes = blocks_[at].block->tracks.advance_fast_clocks(seconds_);
    for (std::size_t at = first; at < end; ++at) prefetch_block(*blocks_[at].block, data_.tasks[at].slow_lanes);

    // A block goes through all its other stages while it is in the cache.
    for (std::size_t at = first; at < end; ++at) {
      prefetch_later_blocks(at, end - first);
      const Lanes due = advance(scratch, *blocks_[at].block, data_.tasks[at]);
      scratch.stopwatch.record(Stage::advance);
      if (due != 0) pose_lanes(data_, scratch, blocks_[at], due, true);
    }
  }

  /// Asks for what the stages read first. A lane that no fast clock has moved on is likely to raise an event.
  static void prefetch_block(Block& block, Lanes slow_lanes) {
    block.tracks.prefetch_entries(slow_lanes);
    if (block.pose.physics_count() > 0) simd::prefetch_bytes(block.pose.clocks(), block.width() * sizeof(double));
    simd::prefetch_all(std::span<const slots::SlotValidity>{block.slot_validities});
    for_each_lane(slow_lanes, [&block](Index lane) { simd::prefetch(&block.instance(lane)); });
  }

  /// A block is asked for two tasks ahead, and its clocks one. This reads nothing that another thread may be writing.
  void prefetch_later_blocks(std::size_t at, std::size_t chunk) const {
    if (at + 2 * chunk < blocks_.size()) simd::prefetch_bytes(blocks_[at + 2 * chunk].block, sizeof(Block));
    if (at + chunk < blocks_.size()) blocks_[at + chunk].block->tracks.prefetch_clocks();
  }

  /// Moves on the tracks that no fast clock has, and raises their events. Returns the lanes to pose now.
  Lanes advance(ThreadScratch& scratch, Block& block, BlockTask& task) const {
    const std::span<ThreadScratch> threads = data_.threads.scratch();
    std::pmr::vector<Event>& events = threads.size() > 1 ? scratch.events : data_.state.events;
    const LaneFlags<Feature>& features = block.features();
    task.thread = static_cast<Index>(&scratch - threads.data());
    task.first_event = count_of(events);
    Lanes mixed = 0;
    for_each_lane(task.slow_lanes, [&](Index lane) {
      const bool may_be_fast = data_.shortcuts && !has_lane(features[Feature::root_motion], lane);
      const animate::Tracks& tracks = block.tracks.advance(lane, seconds_, may_be_fast, scratch.track_events);
      for (const animate::TrackEvent& raised : scratch.track_events) {
        raised.reset != nullptr ? reset_physics(*raised.reset, block, lane)
                                : add_event(events, event_of(raised, block.rig(), block.instance(lane)));
      }
      scratch.track_events.clear();
      if (!has_lane(features[Feature::pose_interval], lane)) block.set_sort_key(lane, sort_key_of(tracks));
      mixed |= Lanes{tracks.single_entry() == nullptr} << lane;
    });
    task.event_count = count_of(events) - task.first_event;

    const bool has_physics = block.pose.physics_count() > 0;
    if (has_physics) advance_physics_clocks(block);
    if (features[Feature::pose_interval] != 0) take_turns(block, data_.options.y_down);
    // Mixing, physics and root motion carry state from one pose to the next, so they cannot wait.
    const Lanes due =
        posing_ == Posing::all || has_physics
            ? block.occupied()
            : mixed | features[Feature::root_motion] | features[Feature::pose_overrides] | features[Feature::children];
    return due & block.dirty(Dirty::pose) & ~features[Feature::parent];
  }

  void advance_physics_clocks(Block& block) const {
    std::array<double, max_lanes> seconds{};
    seconds.fill(seconds_);
    for_each_lane(block.features()[Feature::physics_speed],
                  [&](Index lane) { seconds[lane] *= block.instance(lane).physics_speed; });
    block.pose.advance_physics_clocks(seconds);
  }

  /// In the order of the blocks, whichever threads had them.
  void gather_events() const {
    std::pmr::vector<Event>& events = data_.state.events;
    for (const BlockTask& task : data_.tasks) {
      const auto first = data_.threads.scratch()[task.thread].events.begin() + task.first_event;
      if (task.event_count > 0) events.insert(events.end(), first, first + task.event_count);
    }
    // Next time, any one thread may get all the blocks.
    for (ThreadScratch& scratch : data_.threads.scratch()) scratch.events.reserve(events.capacity());
  }

  WorldData& data_;
  double seconds_;
  Posing posing_;
  std::span<const BlockRef> blocks_;
};

}  // namespace

Status World::update(double seconds, Posing posing) noexcept {
  const DefaultFloatEnvironment environment;
  if (!is_amount(seconds)) return Status::bad_argument;
  Update(*data_, seconds, posing).run();
  return Status::ok;
}

}  // namespace marrow
