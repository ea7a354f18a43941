#include "map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>

#include "common/random.hpp"

namespace town {
namespace {

constexpr int street_width = 2;
constexpr Coord block_pitch{16, 10};
constexpr Coord block_size{block_pitch.x - street_width, block_pitch.y - street_width};

constexpr std::array houses{"red-house", "red-house", "blue-house", "thatched-house"};
constexpr std::array trees{"oak", "oak", "oak", "pine", "pine", "cherry", "maple", "bush", "rock"};
constexpr std::array weeds{"tuft", "tuft", "daisies", "poppies"};

template <class Visit>
void each_cell(Coord corner, Coord size, const Visit& visit) {
  for (Coord at = corner; at.y < corner.y + size.y; ++at.y) {
    for (at.x = corner.x; at.x < corner.x + size.x; ++at.x) visit(at);
  }
}

class Builder {
 public:
  explicit Builder(std::uint32_t seed) : rng_(seed) {}

  Map build() && {
    each_cell({0, 0}, Coord(map_cells), [this](Coord at) { lay_ground(at); });
    each_cell({0, 0}, Coord(map_cells) / block_pitch + 1,
              [this](Coord at) { fill_block(at * block_pitch + street_width); });
    each_cell({0, 0}, Coord(map_cells), [this](Coord at) { scatter(at); });
    block_unreachable();
    return std::move(map_);
  }

 private:
  void lay_ground(Coord at) {
    const glm::vec2 point = at;
    const bool river = std::abs(point.x - 74 - 3 * std::sin(point.y / 6)) < 2;
    const bool street = at.x % block_pitch.x < street_width || at.y % block_pitch.y < street_width;
    if (street) map_[at].surface = river ? Surface::deck : Surface::road;
    if (river && !street) map_[at] = {.surface = Surface::water, .blocked = true};
  }

  void fill_block(Coord corner) {
    const bool dry = is_free(corner, block_size);
    switch (dry ? rng_.below(7) : 0) {
      case 0: return grove(corner);
      case 1: return farm(corner);
      case 2:
      case 3: return market(corner);
      default: return terraces(corner);
    }
  }

  void terraces(Coord corner) {
    for (const int y : {0, 4}) {
      for (int x = 1 + rng_.below(2); x < block_size.x; x += 3 + rng_.below(3)) {
        stand(rng_.pick(houses), corner + Coord{x, y}, {3, 2});
        if (rng_.one_in(3)) stand("barrel", corner + Coord{x + 2, y});
      }
    }
  }

  void market(Coord corner) {
    cover(corner + 1, block_size - 2, Surface::paving);
    stand("well", corner + Coord{6, 3});
    stand("tower", corner + Coord{11, 5}, {3, 2});
    for (const Coord at : {Coord{2, 5}, Coord{5, 6}, Coord{8, 5}, Coord{3, 2}, Coord{10, 2}}) {
      stand(rng_.one_in(2) ? "red-stall" : "blue-stall", corner + at);
    }
    for (const int x : {1, block_size.x - 2}) stand("lamp", corner + Coord{x, 1});
  }

  void farm(Coord corner) {
    stand("thatched-house", corner + Coord{2, 1}, {3, 2});
    cover(corner + Coord{5, 1}, {8, 6}, Surface::field);
  }

  void grove(Coord corner) {
    each_cell(corner + 1, block_size - 2, [this](Coord at) {
      if (rng_.one_in(6) && map_[at].surface == Surface::grass) stand(rng_.pick(trees), at);
    });
  }

  void scatter(Coord at) {
    Cell& cell = map_[at];
    if (cell.surface == Surface::water && rng_.one_in(9)) cell.litter = "lily";
    if (cell.surface != Surface::grass || cell.blocked) return;
    if (rng_.one_in(4)) cell.litter = rng_.pick(weeds);
    if (rng_.one_in(30)) stand(rng_.pick(trees), at);
  }

  void cover(Coord corner, Coord size, Surface surface) {
    each_cell(corner, size, [&](Coord at) { map_[at] = {.surface = surface, .blocked = surface == Surface::field}; });
  }

  /// `foot` is the middle of the footprint's lowest row. Nothing is built where there is no room.
  void stand(std::string_view prop, Coord foot, Coord footprint = {1, 1}) {
    const Coord corner{foot.x - footprint.x / 2, foot.y};
    if (!is_free(corner, footprint)) return;
    each_cell(corner, footprint, [this](Coord at) { map_[at].blocked = true; });
    map_[foot].prop = prop;
  }

  [[nodiscard]] bool is_free(Coord corner, Coord size) const {
    bool free = true;
    each_cell(corner, size, [&](Coord at) {
      free = free && map_.walkable(at) && (map_[at].surface == Surface::grass || map_[at].surface == Surface::paving);
    });
    return free;
  }

  void block_unreachable() {
    Map unvisited = map_;
    for (std::vector<Coord> pending{{0, 0}}; !pending.empty();) {
      const Coord at = pending.back();
      pending.pop_back();
      if (!unvisited.walkable(at)) continue;
      unvisited[at].blocked = true;
      for (const Coord step : {Coord{1, 0}, Coord{0, 1}, Coord{-1, 0}, Coord{0, -1}}) pending.push_back(at + step);
    }
    each_cell({0, 0}, Coord(map_cells), [&](Coord at) { map_[at].blocked |= unvisited.walkable(at); });
  }

  samples::Random rng_;
  Map map_;
};

}  // namespace

const Cell& Map::operator[](Coord at) const { return cells_[index_of(glm::clamp(at, 0, map_cells - 1))]; }
Cell& Map::operator[](Coord at) { return cells_[index_of(glm::clamp(at, 0, map_cells - 1))]; }

Map build_town(std::uint32_t seed) { return Builder(seed).build(); }

}  // namespace town
