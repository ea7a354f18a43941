// The other characters of `marrow trace --crowd`. They get random commands, to show that the traced character's
// results do not depend on its neighbours.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "marrow/world.hpp"

namespace marrow::cli {

/// The same seed gives the same crowd on every platform.
class BackgroundCrowd {
 public:
  BackgroundCrowd(World& world, const Rig& rig, std::uint32_t seed) : world_(world), rig_(rig), random_(seed) {}

  void spawn(std::uint32_t count);
  /// Makes a few of them move, change skins, start or stop a clip, or despawn and spawn again.
  void randomise_some();

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(below(1000)) / 1000; }

  Character spawn_random();
  void move(Character character);
  void set_random_skins(Character character);
  void play(Character character, std::uint32_t track);

  World& world_;
  const Rig& rig_;
  std::mt19937 random_;
  std::vector<Character> characters_;
};

}  // namespace marrow::cli
