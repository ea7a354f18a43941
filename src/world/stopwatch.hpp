// What the profiler measures with.
#pragma once

#include <chrono>
#include <utility>

#include "base/counting_resource.hpp"
#include "marrow/profile.hpp"

namespace marrow::world {

/// In the order of `Profile::stages`, where `slots` is called "dress" and `view` "look".
enum class Stage : std::uint8_t { advance, animate, pose, slots, view, clip, batch, write };

/// One thread's share of a profile. While it is off, each call is one untaken branch.
class Stopwatch {
 public:
  struct Total {
    double seconds = 0;
    std::uint64_t allocations = 0;
  };

  explicit Stopwatch(CountingResource& memory) : memory_(&memory) {}

  /// For a new frame.
  void reset() {
    posed = bones = 0;
    if (std::exchange(used_, false)) totals = {};
  }

  /// `also` is as for `record`. What it allocated while the profiler was off is left out.
  void start(CountingResource* also = nullptr) {
    if (!on) return;
    if (also != nullptr) also->take_count();
    since_ = Clock::now();
  }

  /// Adds the time and the allocations since the last `start` or `record` to a stage. `also` is a view's or a draw
  /// list's memory.
  void record(Stage stage, CountingResource* also = nullptr) {
    if (on) [[unlikely]] {
      const Clock::time_point now = Clock::now();
      Total& total = totals[static_cast<std::size_t>(stage)];
      total.seconds += std::chrono::duration<double>(now - std::exchange(since_, now)).count();
      total.allocations += memory_->take_count() + (also != nullptr ? also->take_count() : 0);
      used_ = true;
    }
  }

  bool on = false;
  std::size_t posed = 0;  ///< Characters.
  std::size_t bones = 0;
  std::array<Total, std::tuple_size_v<decltype(Profile::stages)>> totals{};

 private:
  using Clock = std::chrono::steady_clock;
  CountingResource* memory_;
  bool used_ = false;
  Clock::time_point since_;
};

}  // namespace marrow::world
