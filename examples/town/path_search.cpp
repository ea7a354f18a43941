#include "path_search.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace town {
namespace {

constexpr int straight_cost = 10;
constexpr int diagonal_cost = 14;
constexpr int grass_factor = 2;
constexpr int cells_per_step = 32;

/// The cost if the whole way were street, so it never overestimates.
int least_cost(Coord from, Coord to) {
  const Coord span = glm::abs(to - from);
  return straight_cost * std::max(span.x, span.y) + (diagonal_cost - straight_cost) * std::min(span.x, span.y);
}

}  // namespace

int step_cost(const Map& map, Coord from, Coord to) {
  if (!map.walkable(to) || !map.walkable({from.x, to.y}) || !map.walkable({to.x, from.y})) return 0;
  return least_cost(from, to) * (map[to].surface == Surface::grass ? grass_factor : 1);
}

PathSearch::PathSearch(const Map& map) : map_(map), nodes_(std::size_t{map_cells} * map_cells) {}

void PathSearch::start(Coord from, Coord goal) {
  ++search_;
  from_ = from;
  goal_ = goal;
  open_.clear();
  if (map_.walkable(from) && map_.walkable(goal)) reach(from, from, 0);
}

marrow::JobState PathSearch::step() {
  for (int i = 0; i < cells_per_step; ++i) {
    if (open_.empty() || open_.front().at == goal_) return marrow::JobState::finished;
    std::pop_heap(open_.begin(), open_.end());
    const Candidate best = open_.back();
    open_.pop_back();
    const bool superseded = best.cost > nodes_[index_of(best.at)].cost;
    if (!superseded) expand(best);
  }
  return marrow::JobState::unfinished;
}

void PathSearch::path(std::vector<Coord>& cells) const {
  cells.clear();
  if (open_.empty()) return;
  for (Coord at = goal_; at != from_; at = nodes_[index_of(at)].previous) cells.push_back(at);
}

void PathSearch::reach(Coord at, Coord previous, int cost) {
  Node& node = nodes_[index_of(at)];
  if (node.search == search_ && node.cost <= cost) return;
  node = {search_, cost, previous};
  open_.push_back({cost + least_cost(at, goal_), cost, at});
  std::push_heap(open_.begin(), open_.end());
}

void PathSearch::expand(const Candidate& candidate) {
  for (const int y : {-1, 0, 1}) {
    for (const int x : {-1, 0, 1}) {
      const Coord next = candidate.at + Coord{x, y};
      if (const int cost = step_cost(map_, candidate.at, next)) reach(next, candidate.at, candidate.cost + cost);
    }
  }
}

}  // namespace town
