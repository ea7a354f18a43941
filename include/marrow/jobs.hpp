// A frame budget: long work, such as a path search or spawning a crowd, is cut into steps and spread over frames.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "marrow/character.hpp"
#include "marrow/rig.hpp"
#include "marrow/world.hpp"

namespace marrow {

enum class JobState : std::uint8_t { unfinished, finished };

/// Each call does one short step, and keeps in its captures what the next step needs. It must not throw.
/// It may call its own queue's `add`, `cancel` and `clear`, and so may the destructors of its captures.
using Job = std::function<JobState()>;

/// A job in one queue, which never gives the same id twice. A default id names nothing and tests false.
struct JobId {
  std::uint64_t value = 0;

  explicit operator bool() const noexcept { return value != 0; }
  friend bool operator==(JobId, JobId) = default;
};

struct JobQueueOptions {
  /// Seconds since any fixed moment. Empty means `std::chrono::steady_clock`.
  std::function<double()> clock{};
};

/// Runs jobs in the order that they were added, each to its end, on the thread that calls `run`.
/// One thread at a time may use it. Only `add` allocates, from the heap.
class JobQueue {
 public:
  explicit JobQueue(JobQueueOptions options = {}) noexcept;
  /// Jobs go with the move. The old queue may only be assigned to or destroyed.
  JobQueue(JobQueue&&) noexcept;
  JobQueue& operator=(JobQueue&&) noexcept;
  ~JobQueue();

  /// Gives an empty id for an empty job.
  JobId add(Job job) noexcept;
  /// The job takes no further step. False if it had already finished or been cancelled.
  bool cancel(JobId job) noexcept;
  /// Cancels every job.
  void clear() noexcept;

  /// Whether the job has yet to finish.
  [[nodiscard]] bool contains(JobId job) const noexcept;
  /// The number of unfinished jobs.
  [[nodiscard]] std::size_t size() const noexcept;

  /// Takes steps for at most `seconds`, and returns the time that they took. Call it once a frame.
  /// It stops when a step as long as the last would not fit, so only a longer step can overrun the budget.
  /// Any budget above 0 allows one step, so that work always advances. Called from a job, it does nothing.
  double run(double seconds) noexcept;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

/// A job that spawns one character a step, one for each element of `crowd`, and hands it to `on_spawn` with that
/// element's index. The handle tests false if `World::spawn` refused the options. Cancelling the job keeps those
/// already spawned. The world must not be moved or destroyed while the job can still run.
[[nodiscard]] Job spawn_job(World& world, const Rig& rig, std::vector<SpawnOptions> crowd,
                            std::function<void(Character, std::size_t)> on_spawn = {}) noexcept;

}  // namespace marrow
