// Turns the map into sprites, one square region at a time, as regions come into view.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <marrow/view.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "common/assets.hpp"
#include "map.hpp"

namespace town {

/// Four layers of tiles and two of objects. Characters walk in the last, which is sorted by y.
enum Layer : std::uint32_t { grass_layer, water_layer, road_layer, floor_layer, litter_layer, prop_layer, layer_count };

class Scenery {
 public:
  /// The map and the assets must outlive it. Every sprite gets `material`.
  Scenery(const Map& map, samples::Assets& assets, std::uint32_t material);

  /// Prepares the regions that reach into the area and drops the others. It does nothing while they are the same.
  void cover(const marrow::Box& area);

  [[nodiscard]] std::span<const marrow::Sprite> sprites() const { return sprites_; }
  [[nodiscard]] std::size_t bytes() const { return sprites_.capacity() * sizeof(marrow::Sprite); }

 private:
  struct Region {
    Coord at;
    std::size_t sprite_count;  ///< Its sprites follow those of the region before.
  };

  /// One picture for each way that a surface can cover the four cells around a tile's centre.
  struct TileSet {
    Layer layer;
    Surface surface;
    std::array<marrow::Image, 16> images;
  };

  void drop_outside(Coord first, Coord last);
  void prepare(Coord region);
  void add_tiles(Coord at);
  void add_object(std::string_view name, glm::vec2 foot, Layer layer);

  const Map& map_;
  samples::Assets& assets_;
  std::uint32_t material_;
  std::vector<marrow::Image> grass_;
  std::vector<TileSet> tile_sets_;
  std::map<std::string_view, marrow::Sprite> objects_;
  std::vector<Region> regions_;
  std::vector<marrow::Sprite> sprites_;
};

}  // namespace town
