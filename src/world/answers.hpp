// The memory behind what a world's queries return.
#pragma once

#include <memory_resource>
#include <vector>

#include "base/index.hpp"
#include "marrow/character.hpp"

namespace marrow::world {

/// One character's channels, of its bones, slots and constraints. Posing keeps these only in a thread's scratch memory,
/// so a query works them out again. They are then kept, since a game that reads one bone often reads them all.
struct ChannelValues {
  explicit ChannelValues(std::pmr::memory_resource* memory) : animated(memory), overridden(memory) {}

  Index id = none;  ///< Whose they are. `WorldData::note` sets it to none.
  std::pmr::vector<float> animated;
  std::pmr::vector<float> overridden;
};

/// Each list is filled by the query of the same name.
struct Answers {
  explicit Answers(std::pmr::memory_resource* memory)
      : characters(memory), skins(memory), draw_order(memory), channels(memory) {}

  std::pmr::vector<Character> characters;
  std::pmr::vector<SkinRef> skins;
  std::pmr::vector<SlotId> draw_order;
  ChannelValues channels;
};

}  // namespace marrow::world
