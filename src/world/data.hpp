// The inside of a world.
#pragma once

#include "marrow/world.hpp"
#include "world/everyone.hpp"
#include "world/roster.hpp"
#include "world/worker.hpp"

namespace marrow::world {

/// All that a snapshot holds. Assignment copies it.
struct State {
  explicit State(std::pmr::memory_resource* memory) : herds(memory), roster(memory), pending(memory), events(memory) {}

  Pool<Herd> herds;
  Roster roster;
  Index riders = 0;
  std::pmr::vector<Event> pending;
  std::pmr::vector<Event> events;
};

/// Where a character sits, until the next spawn or despawn. It tests false for a stale handle.
struct Seat {
  explicit operator bool() const { return block != nullptr; }
  Actor& operator*() const { return block->actors[lane]; }
  Actor* operator->() const { return &block->actors[lane]; }
  [[nodiscard]] const rig::RigData& rig() const { return *block->rig; }
  [[nodiscard]] draw::Face& face() const { return block->faces[lane]; }
  [[nodiscard]] bool is_posed() const { return (block->unposed & lane_bit(lane)) == 0; }

  /// Where it will be drawn.
  [[nodiscard]] const Stance& shown_stance() const {
    return (block->unsure & lane_bit(lane)) != 0 && is_posed() ? (*this)->posed_stance : (*this)->stance;
  }

  /// Call it after a change of stance, ties, skins, overrides or root motion.
  void review() const {
    Actor& actor = **this;
    actor.plain = actor.overrides.empty() && actor.root_motion.bone == none && actor.ties.carrier == none &&
                  actor.ties.first_rider == none;
    actor.turned = actor.stance.turned();
    if (!actor.plain || actor.turned || actor.restyled) block->wake(lane);
  }

  detail::WorldData* world = nullptr;
  Herd* herd = nullptr;
  Block* block = nullptr;
  Index lane = 0;
};

/// The counts of a frame's draws.
struct Drawn {
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  std::size_t batches = 0;
  BatchBreaks breaks;
};

struct alignas(64) Share {
  std::atomic<std::size_t> next = 0;
};

inline Index number_of(const Character& character) { return std::get<1>(detail::Access::fields(character)); }

/// Moves some of a herd's characters next to others that play the same clip. All must be posed again before use.
void regroup(detail::WorldData& data, Herd& herd);

}  // namespace marrow::world

namespace marrow::detail {

struct WorldData {
  using Index = rig::Index;

  explicit WorldData(const WorldOptions& chosen);

  /// Makes the herd if there is none.
  world::Herd& herd_of(const Rig& rig);

  [[nodiscard]] world::Seat seat(Index number) {
    const world::Roster::Record& record = state.roster[number];
    world::Herd& herd = state.herds[record.herd];
    return {this, &herd, &herd.blocks[record.block], record.lane};
  }

  /// The worker of the calling thread, outside `share_out`.
  [[nodiscard]] world::Worker& worker() { return workers.front(); }

  /// Poses one character, with no time passing.
  void pose(const world::Seat& seat) {
    worker().stopwatch.start();
    worker().pose(*seat.herd, *seat.block, world::lane_bit(seat.lane), false);
  }

  /// Poses the lanes that a view shows and the latest update left out.
  void pose_seen(const ViewData& view);

  /// Calls `work(worker, index)` for each index below `count`, on all the threads.
  template <class Work>
  void share_out(std::size_t count, Work work);

  /// Characters have come or gone.
  void reseated() {
    ++scene.version;
    ++poses.version;
  }

  WorldOptions options;
  world::Meter memory;
  world::State state;
  std::pmr::vector<world::Worker> workers;
  std::pmr::vector<world::Share> shares;  ///< One for each worker.
  std::pmr::vector<world::Chore> chores;
  std::pmr::vector<Index> cursors;  ///< Scratch for regrouping, as is the next.
  std::pmr::vector<Index> ends;
  animate::Notices notices;  ///< Of the command in hand.
  world::Drawn drawn;

  world::Stamp scene;  ///< Changes when views go out of date.
  world::Stamp poses;  ///< And draw lists.
  world::Everyone everyone;
};

template <class Work>
void WorldData::share_out(std::size_t count, Work work) {
  const auto tasks = static_cast<std::uint32_t>(std::min(workers.size(), count));
  if (tasks <= 1) {
    worker().stopwatch.start();
    for (std::size_t index = 0; index < count; ++index) work(worker(), index);
    return;
  }
  // Each task starts on a share of its own, which its cache may still hold, and then helps with the others'.
  const auto start_of = [=](std::size_t number) { return count * number / tasks; };
  for (std::uint32_t number = 0; number < tasks; ++number)
    shares[number].next.store(start_of(number), std::memory_order_relaxed);
  auto task = [&](std::uint32_t number) {
    world::Worker& own = workers[number];
    own.stopwatch.start();
    for (std::uint32_t turn = 0; turn < tasks; ++turn) {
      const std::uint32_t share = (number + turn) % tasks;
      for (std::size_t index = 0;
           (index = shares[share].next.fetch_add(1, std::memory_order_relaxed)) < start_of(share + 1);)
        work(own, index);
    }
  };
  options.executor->run(
      tasks, {[](void* context, std::uint32_t number) { (*static_cast<decltype(task)*>(context))(number); }, &task});
}

}  // namespace marrow::detail

namespace marrow::world {

inline Seat seat_of(const Character& character) {
  const auto [world, number, generation] = detail::Access::fields(character);
  return world != nullptr && world->state.roster.has(number, generation) ? world->seat(number) : Seat{};
}

/// The same, for the use of its player.
inline Seat woken_seat_of(const Character& character) {
  const Seat seat = seat_of(character);
  if (seat) seat.block->wake(seat.lane);
  return seat;
}

/// The same, posed if the latest update left it out.
inline Seat posed_seat_of(const Character& character) {
  const Seat seat = seat_of(character);
  if (seat && !seat.is_posed()) seat.world->pose(seat);
  return seat;
}

}  // namespace marrow::world
