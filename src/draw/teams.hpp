// Characters that show the same meshes are written together, so that they share the walk through slots and meshes.
#pragma once

#include <algorithm>
#include <cstring>

#include "draw/write.hpp"

namespace marrow::draw {

/// Whether two runs show the same meshes in the same order, none of them deformed.
inline bool are_alike(const Run& a, const Run& b) {
  if (a.place.indices != b.place.indices || a.first != b.first || a.count != b.count) return false;
  const Look& one = *a.look;
  const Look& other = *b.look;
  if (!one.deforms.empty() || !other.deforms.empty()) return false;
  const bool whole = one.paint != rig::Paint::nothing && other.paint != rig::Paint::nothing;
  if (whole && one.orders == other.orders &&
      std::memcmp(one.slots.data(), other.slots.data(), std::span{one.slots}.size_bytes()) == 0)
    return true;
  for (std::size_t at = a.first; at < std::size_t{a.first} + a.count; ++at) {
    if (one.slots[one.drawn[at]].piece != other.slots[other.drawn[at]].piece) return false;
  }
  return true;
}

/// Calls `meet` with each run in turn, and some time later `write` with it: in an array of `Size` that are alike, or
/// else in an array of one.
template <std::size_t Size, class Meet, class Write>
void for_each_team(std::span<const Run> runs, const Group& group, Meet meet, Write write) {
  struct Team {
    std::array<const Run*, Size> members;
    std::size_t size;
  };
  std::array<Team, 2 * rig::max_lanes> forming;
  Team* end = forming.data();

  for (Index at = group.first_run; at != none; at = runs[at].next) {
    const Run* const run = &runs[at];
    meet(*run);
    Team* const team =
        std::find_if(forming.data(), end, [run](const Team& each) { return are_alike(*each.members[0], *run); });
    if (team == end && (Size == 1 || !run->look->deforms.empty() || end == forming.data() + forming.size())) {
      write(std::array{run});
      continue;
    }
    if (team == end) end++->size = 0;
    team->members[team->size++] = run;
    if (team->size < Size) continue;
    write(team->members);
    *team = *--end;
  }
  // A team costs less than two runs alone, so one that is short repeats a member.
  for (Team& team : std::span{forming.data(), end}) {
    std::fill(team.members.begin() + team.size, team.members.end(), team.members[0]);
    team.size > 1 ? write(team.members) : write(std::array{team.members[0]});
  }
}

}  // namespace marrow::draw
