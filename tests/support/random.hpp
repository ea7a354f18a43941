// Seeded choices that are the same with every standard library, which the standard distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <random>

namespace marrow::test {

class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(engine_() % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(below(4097)) / 4096; }
  glm::vec2 point(float reach) { return {between(-reach, reach), between(-reach, reach)}; }

  template <class Range>
  auto among(const Range& choices) {
    return choices[below(choices.size())];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace marrow::test
