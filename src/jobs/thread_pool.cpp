#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "marrow/threads.hpp"

namespace marrow {
namespace jobs {

/// A frame runs several short stages back to back, and waking a sleeping thread takes tens of microseconds.
/// This bridges the gap between two stages, but not that between two frames.
constexpr std::chrono::microseconds spin_time{100};

/// Lets threads wait for a condition on atomics: they spin at first, and then sleep.
class Signal {
 public:
  template <class Condition>
  void wait(Condition holds) {
    const auto deadline = std::chrono::steady_clock::now() + spin_time;
    while (!holds()) {
      if (std::chrono::steady_clock::now() >= deadline) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, holds);
        return;
      }
      std::this_thread::yield();
    }
  }

  /// Call it after making the condition true.
  void notify() {
    // Passing through the lock means that no waiter is between its last test and its sleep.
    mutex_.lock();
    mutex_.unlock();
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace jobs

// The caller always runs task 0, whose data its cache may still hold. The other tasks are claimed, not assigned, so the
// caller never waits for a thread that has yet to wake.
struct ThreadPool::Data {
  /// Runs tasks until none is left to claim. A claim keeps `run` from returning, and so keeps `task` valid.
  void help() {
    std::uint32_t left = unclaimed.load();
    while (left != 0) {
      if (!unclaimed.compare_exchange_weak(left, left - 1)) continue;
      task(count - left);
      if (unfinished.fetch_sub(1) == 1) finished.notify();
      left = unclaimed.load();
    }
  }

  void work() {
    while (!stopping) {
      help();
      started.wait([this] { return unclaimed != 0 || stopping; });
    }
  }

  Task task{};
  std::uint32_t count = 0;
  std::atomic<std::uint32_t> unclaimed = 0;
  std::atomic<std::uint32_t> unfinished = 0;
  std::atomic<bool> stopping = false;
  jobs::Signal started;
  jobs::Signal finished;
  std::vector<std::thread> threads;
};

ThreadPool::ThreadPool(std::uint32_t threads) noexcept : data_(std::make_unique<Data>()) {
  try {
    while (concurrency() < threads) data_->threads.emplace_back(&Data::work, data_.get());
  } catch (const std::exception&) {
    return;  // The system allows no more. `concurrency` says how many there are.
  }
}

ThreadPool::~ThreadPool() {
  data_->stopping = true;
  data_->started.notify();
  for (std::thread& thread : data_->threads) thread.join();
}

std::uint32_t ThreadPool::concurrency() const noexcept { return static_cast<std::uint32_t>(data_->threads.size()) + 1; }

void ThreadPool::run(std::uint32_t count, Task task) noexcept {
  if (count == 0) return;
  if (count == 1) return task(0);
  data_->task = task;
  data_->count = count;
  data_->unfinished = count - 1;
  data_->unclaimed = count - 1;
  data_->started.notify();
  task(0);
  data_->help();
  data_->finished.wait([this] { return data_->unfinished == 0; });
}

}  // namespace marrow
