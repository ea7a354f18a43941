// The town as a grid of cells: what covers each, and what stands on it. It knows nothing of drawing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <string_view>
#include <vector>

namespace town {

inline constexpr int map_cells = 128;  ///< Along each side.
inline constexpr float cell_size = 128;
inline constexpr float map_size = map_cells * cell_size;

/// A cell's column and row, from the bottom left.
using Coord = glm::ivec2;

constexpr bool on_map(Coord at) { return at.x >= 0 && at.y >= 0 && at.x < map_cells && at.y < map_cells; }
constexpr std::size_t index_of(Coord at) {
  return static_cast<std::size_t>(at.y) * map_cells + static_cast<std::size_t>(at.x);
}
inline glm::vec2 centre_of(Coord at) { return (glm::vec2(at) + 0.5F) * cell_size; }

/// What lies over the grass. A deck is a road that crosses water.
enum class Surface : std::uint8_t { grass, water, road, paving, field, deck };

struct Cell {
  Surface surface = Surface::grass;
  std::string_view litter{};  ///< A flat thing that is walked over, or nothing.
  std::string_view prop{};    ///< A standing thing, or nothing.
  bool blocked = false;       ///< Also set where the streets cannot be reached from.
};

class Map {
 public:
  /// Open grass.
  Map() : cells_(std::size_t{map_cells} * map_cells) {}

  /// Cells off the map stand for the nearest one on it.
  [[nodiscard]] const Cell& operator[](Coord at) const;
  [[nodiscard]] Cell& operator[](Coord at);

  [[nodiscard]] bool walkable(Coord at) const { return on_map(at) && !cells_[index_of(at)].blocked; }

 private:
  std::vector<Cell> cells_;
};

/// Streets, a river, and blocks of houses, markets, farms and groves. Every walkable cell can reach every other.
Map build_town(std::uint32_t seed);

}  // namespace town
