#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <stdexcept>

#include "marrow/marrow.hpp"

namespace marrow::fuzz {

inline void expect(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

/// Choices that are the same with every standard library, unlike those of its distributions.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t below(std::size_t size) { return static_cast<std::uint32_t>(engine_() % size); }
  bool one_in(std::size_t times) { return below(times) == 0; }

  template <class T>
  const T& pick(std::span<const T> items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937 engine_;
};

/// Spawns a small crowd, then commands, updates, queries and draws it. Returns the number of vertices drawn.
std::size_t exercise(const Rig& rig, std::span<const Sprite> sprites, Dice& dice);

}  // namespace marrow::fuzz
