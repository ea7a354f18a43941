// For tests: checks everything that a world keeps for speed against what it was derived from.
#pragma once

#include <string_view>

#include "marrow/world.hpp"

namespace marrow::world {

/// Describes the first thing that is wrong, or gives the empty text. It may be called between any two public calls, and
/// changes no result.
std::string_view validate(World& world);

/// Turns off fast clocks, single-clip sampling, unwritten channels, regrouping, partial updates of slots, summaries,
/// culling by clip, the kept default view, and writing in groups. Call it before anything is spawned.
void turn_off_shortcuts(World& world);

}  // namespace marrow::world
