// Spreads a world's tasks over the threads of its executor.
#pragma once

#include <algorithm>
#include <atomic>

#include "base/float_environment.hpp"
#include "marrow/world.hpp"
#include "world/scratch.hpp"

namespace marrow::world {

class Threads {
 public:
  /// `options.simd` is one that is supported.
  Threads(const WorldOptions& options, CountingResource& memory)
      : executor_(options.executor),
        cursors_(executor_ != nullptr ? std::max(executor_->concurrency(), 1U) : 1, &memory),
        scratch_(&memory) {
    scratch_.reserve(cursors_.size());
    while (scratch_.size() < cursors_.size()) scratch_.emplace_back(options.simd, memory);
  }

  /// One for each thread.
  [[nodiscard]] std::span<ThreadScratch> scratch() { return scratch_; }
  /// The calling thread's, outside `run`.
  [[nodiscard]] ThreadScratch& main() { return scratch_.front(); }

  /// Calls `task(scratch, index)` for each index below `count`, and returns when all have finished.
  template <class Task>
  void run(std::size_t count, Task task);

 private:
  /// The next index in one thread's range of tasks.
  struct alignas(cache_line_bytes) Cursor {
    std::atomic<std::size_t> next = 0;
  };

  Executor* executor_;
  std::pmr::vector<Cursor> cursors_;
  std::pmr::vector<ThreadScratch> scratch_;
};

template <class Task>
void Threads::run(std::size_t count, Task task) {
  const auto threads = static_cast<std::uint32_t>(std::min(scratch_.size(), count));
  if (threads <= 1) {
    main().stopwatch.start();
    for (std::size_t index = 0; index < count; ++index) task(main(), index);
    return;
  }
  // Each thread starts on a range of its own, which its cache may still hold, and then helps with the others'.
  const auto start_of = [=](std::size_t range) { return count * range / threads; };
  for (std::uint32_t range = 0; range < threads; ++range)
    cursors_[range].next.store(start_of(range), std::memory_order_relaxed);
  auto work = [&](std::uint32_t thread) {
    const DefaultFloatEnvironment environment;
    ThreadScratch& own = scratch_[thread];
    own.stopwatch.start();
    for (std::uint32_t visited = 0; visited < threads; ++visited) {
      const std::uint32_t range = (thread + visited) % threads;
      for (std::size_t index = 0;
           (index = cursors_[range].next.fetch_add(1, std::memory_order_relaxed)) < start_of(range + 1);)
        task(own, index);
    }
  };
  executor_->run(
      threads, {[](void* context, std::uint32_t thread) { (*static_cast<decltype(work)*>(context))(thread); }, &work});
}

}  // namespace marrow::world
