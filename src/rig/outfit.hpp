// Which bones and steps a set of skins turns on.
//
// A rig has one list of steps, made as if everything were active. A character has a *switch* for each bone and
// then one for each step, so that characters in different outfits can share a block.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "rig/data.hpp"

namespace marrow::rig {

inline constexpr Index row_switches = 32;

inline Index step_switch(const RigData& rig, Index step) { return count_of(rig.bones) + step; }
inline Index switch_rows(const RigData& rig) {
  return (step_switch(rig, count_of(rig.steps)) + row_switches - 1) / row_switches;
}

/// Follows which bones' world transforms are up to date along a list of steps.
class Settling {
 public:
  enum class State : std::uint8_t { inactive, pending, settled };

  explicit Settling(std::pmr::memory_resource* memory) : states(memory), stack_(memory), walked_(memory) {}

  /// Accounts for a constraint's step. With `parents_first`, a bone below a pending one stays pending.
  void pass(const RigData& rig, const Step& step, bool parents_first);

  std::pmr::vector<State> states;

 private:
  void disturb_below(const RigData& rig, Index top);

  std::pmr::vector<Index> stack_;
  std::pmr::vector<bool> walked_;
};

/// Works out switches, and keeps its memory from one outfit to the next.
class Outfitter {
 public:
  explicit Outfitter(std::pmr::memory_resource* memory) : settling_(memory), listed_(memory), switches_(memory) {}

  /// One word for each of the rig's `switch_rows`. The span lasts until the next call.
  std::span<const std::uint32_t> switches(const RigData& rig, std::span<const Index> worn);

 private:
  Settling settling_;
  std::pmr::vector<bool> listed_;
  std::pmr::vector<std::uint32_t> switches_;
};

}  // namespace marrow::rig
