#include "town/town.hpp"

#include <glm/common.hpp>
#include <limits>
#include <queue>
#include <vector>

#include "support/catch.hpp"
#include "town/render_picture.hpp"

namespace town {
namespace {

std::vector<Coord> find_path(PathSearch& search, Coord from, Coord goal) {
  search.start(from, goal);
  while (search.step() == marrow::JobState::unfinished) {
  }
  std::vector<Coord> path;
  search.path(path);
  return path;
}

/// The cheapest cost of every cell, by relaxing until nothing changes.
std::vector<int> flood(const Map& map, Coord from) {
  std::vector<int> costs(std::size_t{map_cells} * map_cells, std::numeric_limits<int>::max());
  costs[index_of(from)] = 0;
  std::queue<Coord> pending;
  for (pending.push(from); !pending.empty(); pending.pop()) {
    const Coord at = pending.front();
    for (int i = 0; i < 9; ++i) {
      const Coord next = at + Coord{i % 3 - 1, i / 3 - 1};
      const int step = step_cost(map, at, next);
      if (step == 0 || costs[index_of(at)] + step >= costs[index_of(next)]) continue;
      costs[index_of(next)] = costs[index_of(at)] + step;
      pending.push(next);
    }
  }
  return costs;
}

TEST_CASE("the examples refuse to write over their assets") {
  CHECK_THROWS(samples::require_not_asset(MARROW_ASSETS "/scenery/../mob.png"));
  CHECK_NOTHROW(samples::require_not_asset(MARROW_ASSETS "/no-such-file.png"));
}

TEST_CASE("a path goes round a corner, and there is none into a walled cell") {
  Map map;
  map[{1, 0}].blocked = true;
  PathSearch search(map);
  CHECK(find_path(search, {0, 0}, {2, 0}) == std::vector<Coord>{{2, 0}, {2, 1}, {1, 1}, {0, 1}});
  CHECK(find_path(search, {5, 5}, {5, 5}).empty());
  CHECK(find_path(search, {5, 5}, {-1, 5}).empty());
  map[{0, 1}].blocked = true;
  CHECK(find_path(search, {5, 5}, {0, 0}).empty());
}

TEST_CASE("every open cell of the town is reached by the cheapest path") {
  const Map map = build_town(7);
  const Coord from{64, 60};
  const std::vector<int> cheapest = flood(map, from);
  PathSearch search(map);
  samples::Random rng(2);
  for (int i = 0; i < 60; ++i) {
    const Coord goal{rng.below(map_cells), rng.below(map_cells)};
    if (!map.walkable(goal)) continue;
    int cost = 0;
    Coord at = from;
    for (std::vector<Coord> path = find_path(search, from, goal); !path.empty(); path.pop_back()) {
      REQUIRE(glm::clamp(path.back(), at - 1, at + 1) == path.back());
      REQUIRE(step_cost(map, at, path.back()) > 0);
      cost += step_cost(map, at, path.back());
      at = path.back();
    }
    CHECK(at == goal);
    CHECK(cost == cheapest[index_of(goal)]);
  }
}

marrow::raster::Picture picture_with(samples::Assets& assets, const Techniques& techniques) {
  Town town(assets, 300, techniques);
  town.settle();
  // Regions prepared for another view must not show in this one.
  town.draw(area_around(tour(3)), [](marrow::World&, const marrow::DrawOptions&) {});
  return render_picture(town, assets, 320);
}

TEST_CASE("no exact technique changes a pixel of the town") {
  samples::Assets assets;
  const Techniques exact{.compact_vertices = false, .short_keys = false};
  Techniques none;
  for (const Switch& technique : switches) none.*technique.on = false;
  CHECK(compare(picture_with(assets, exact), picture_with(assets, none)).largest == 0);
}

TEST_CASE("the town's six layers and its crowd are one draw call") {
  samples::Assets assets;
  Town town(assets, 300, {});
  town.settle();
  marrow::DrawList list;
  town.draw(area_around(tour(0)), [&list](marrow::World& world, const marrow::DrawOptions& options) {
    REQUIRE(world.draw(list, options) == marrow::Status::ok);
  });
  CHECK(town.world().size() == 300);
  CHECK(town.view().character_count() > 0);
  CHECK(town.view().character_count() < 60);
  REQUIRE(list.batches().size() == 1);
  CHECK(list.batches()[0].texture_count == 5);
}

}  // namespace
}  // namespace town
