// An A* search that can stop after any step and go on in a later frame.
#pragma once

#include <cstdint>
#include <marrow/jobs.hpp>
#include <vector>

#include "map.hpp"

namespace town {

/// The cost of a step to one of the eight neighbours, which is lower on streets and squares. 0 means that the step
/// is barred: its end is blocked, or it would cut a blocked corner.
int step_cost(const Map& map, Coord from, Coord to);

/// It holds one search at a time. That is enough for a `marrow::JobQueue`, which ends each job before the next.
class PathSearch {
 public:
  /// The map must outlive it.
  explicit PathSearch(const Map& map);

  void start(Coord from, Coord goal);
  /// Visits a few dozen cells at most.
  marrow::JobState step();
  /// Once finished: the cheapest path, from the goal back to the first step. Empty if there is none.
  void path(std::vector<Coord>& cells) const;

 private:
  struct Node {
    std::uint32_t search = 0;  ///< Nodes of earlier searches count as unvisited, so nothing needs clearing.
    int cost = 0;
    Coord previous{};
  };

  struct Candidate {
    int estimate;
    int cost;
    Coord at;

    /// The heap's top is its greatest element.
    bool operator<(const Candidate& other) const { return estimate > other.estimate; }
  };

  void reach(Coord at, Coord previous, int cost);
  void expand(const Candidate& candidate);

  const Map& map_;
  std::vector<Node> nodes_;
  std::vector<Candidate> open_;
  std::uint32_t search_ = 0;
  Coord from_{};
  Coord goal_{};
};

}  // namespace town
