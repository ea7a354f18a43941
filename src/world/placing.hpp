// Where characters stand, alone or on one another.
#pragma once

#include "world/data.hpp"

namespace marrow::world {

/// Works out a character's stance from its placement and its carrier's pose.
void stand(const Seat& seat, Motion motion);

/// The placement that comes nearest to its stance with no carrier.
Placement placement_in_world(const Seat& seat);

/// Ends a ride, and leaves the rider where it is.
void dismount(const Seat& seat);

/// Visits a character and all that it carries, each before its riders.
template <class Visit>
void for_each_carried(const Seat& top, Visit visit) {
  detail::WorldData& data = *top.world;
  for (Seat at = top;;) {
    visit(at);
    if (at->ties.first_rider != none) {
      at = data.seat(at->ties.first_rider);
      continue;
    }
    while (&*at != &*top && at->ties.next_rider == none) at = data.seat(at->ties.carrier);
    if (&*at == &*top) return;
    at = data.seat(at->ties.next_rider);
  }
}

}  // namespace marrow::world
