// What the profiler measures with.
#pragma once

#include <atomic>
#include <chrono>
#include <memory_resource>
#include <mutex>
#include <utility>

#include "marrow/profile.hpp"

namespace marrow::world {

/// In the order of `Profile::stages`.
enum class Stage : std::uint8_t { advance, animate, pose, dress, look, clip, batch, write };

/// Counts allocations, and lets one thread at a time through to the caller's resource.
class Meter final : public std::pmr::memory_resource {
 public:
  explicit Meter(std::pmr::memory_resource* upstream)
      : upstream_(upstream != nullptr ? upstream : std::pmr::new_delete_resource()) {}

  /// The allocations since the last call.
  std::uint64_t take() { return count_.exchange(0, std::memory_order_relaxed); }

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    const std::lock_guard lock(mutex_);
    count_.fetch_add(1, std::memory_order_relaxed);
    return upstream_->allocate(bytes, alignment);
  }
  void do_deallocate(void* pointer, std::size_t bytes, std::size_t alignment) override {
    const std::lock_guard lock(mutex_);
    upstream_->deallocate(pointer, bytes, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::pmr::memory_resource* upstream_;
  std::mutex mutex_;
  std::atomic<std::uint64_t> count_ = 0;
};

/// One thread's share of a profile.
class Stopwatch {
 public:
  struct Lap {
    double seconds = 0;
    std::uint64_t allocations = 0;
  };

  explicit Stopwatch(Meter& meter) : meter_(&meter) {}

  /// For a new frame.
  void reset() {
    posed = bones = 0;
    if (std::exchange(used_, false)) laps = {};
  }

  void start() {
    if (on) since_ = Clock::now();
  }

  /// Puts the time and the allocations since the start or the last lap down to a stage.
  void lap(Stage stage, Meter* also = nullptr) {
    if (on) [[unlikely]] {
      const Clock::time_point now = Clock::now();
      Lap& sum = laps[static_cast<std::size_t>(stage)];
      sum.seconds += std::chrono::duration<double>(now - std::exchange(since_, now)).count();
      sum.allocations += meter_->take() + (also != nullptr ? also->take() : 0);
      used_ = true;
    }
  }

  bool on = false;
  std::size_t posed = 0;
  std::size_t bones = 0;
  std::array<Lap, std::tuple_size_v<decltype(Profile::stages)>> laps{};

 private:
  using Clock = std::chrono::steady_clock;
  Meter* meter_;
  bool used_ = false;
  Clock::time_point since_;
};

}  // namespace marrow::world
