// All that a character is, besides what its block keeps side by side.
#pragma once

#include <glm/mat2x2.hpp>

#include "animate/mixer.hpp"
#include "draw/look.hpp"
#include "marrow/character.hpp"
#include "world/pool.hpp"

namespace marrow::world {

/// A placement in world terms. Bones are posed at the origin and scale, and then turned about the origin.
struct Stance {
  glm::vec2 origin{0};
  glm::vec2 scale{1};  ///< With y negated for y-down.
  glm::mat2 turn{1};

  [[nodiscard]] bool turned() const { return turn != glm::mat2{1}; }
  [[nodiscard]] glm::mat2 axes() const { return {turn[0] * scale.x, turn[1] * scale.y}; }
};

/// Characters are named by their numbers in the roster.
struct Ties {
  Index carrier = none;
  Index bone = none;
  Index first_rider = none;
  Index next_rider = none;  ///< Of the same carrier.
};

struct RootMotion : animate::Travel {
  RootMotionOptions axes;
};

/// Most frames do not read it.
struct Actor {
  explicit Actor(std::pmr::memory_resource* memory) : player(memory), look(memory), worn(memory), overrides(memory) {}

  /// Makes it a new character of that rig, and keeps its memory.
  void reset(const rig::RigData& rig) {
    player.reset(rig);
    look.reset(rig);
    worn.clear();
    overrides.clear();
    dressed_for = nullptr;
    reskinned = restyled = true;
    ties = {};
    root_motion = {};
  }

  const rig::Clip* dressed_for = nullptr;  ///< The one clip that its look shows, or null if it was mixed.
  bool plain = true;                       ///< Its pose follows from its tracks alone, and nothing else needs it.
  bool turned = false;
  bool reskinned = false;  ///< Its switches are out of date.
  bool restyled = false;   ///< Any slot may be out of date, keyed or not.
  animate::Player player;  ///< Out of date while its lane cruises.

  Character handle;
  std::uint64_t user = 0;
  draw::Look look;
  Stance stance;
  std::pmr::vector<Index> worn;
  std::uint64_t astray = 0;  ///< The keyed slots that may not have their setup values, by place modulo 64.
  Placement placement;
  Stance posed_stance;  ///< While its lane is unsure.
  Ties ties;
  RootMotion root_motion;
  std::pmr::vector<rig::Constant> overrides;
};

}  // namespace marrow::world
