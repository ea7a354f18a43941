#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

namespace samples {

/// Gives the same numbers on every platform, which the standard's distributions do not.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  int below(int count) { return static_cast<int>(engine_() % static_cast<std::uint32_t>(count)); }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(below(1024)) / 1024; }
  bool one_in(int count) { return below(count) == 0; }

  template <class List>
  const auto& pick(const List& list) {
    return list[engine_() % std::size(list)];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace samples
