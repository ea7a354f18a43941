#include "scenery.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <string>

namespace town {
namespace {

constexpr int region_cells = 8;
/// Tiles are centred on the corners of cells, so there is one more row and column of them than of cells.
constexpr int last_region = map_cells / region_cells;
/// No object reaches further than this from its cell.
constexpr float object_reach = 5 * cell_size;

/// The cells around a tile's centre, in the order of the bits of its number.
constexpr std::array around{Coord{-1, -1}, Coord{0, -1}, Coord{0, 0}, Coord{-1, 0}};

Coord region_at(glm::vec2 point) {
  return glm::clamp(point / (region_cells * cell_size), 0.0F, static_cast<float>(last_region));
}

bool shows(Surface cell, Surface surface) {
  return cell == surface || (cell == Surface::deck && surface == Surface::water);
}

/// A number from 0 to 63 that looks random but depends only on the cell, for varying tiles and props.
std::size_t scramble(Coord at) { return (index_of(at) * index_of(at) * 2654435761U >> 16U) % 64; }

}  // namespace

Scenery::Scenery(const Map& map, samples::Assets& assets, std::uint32_t material)
    : map_(map), assets_(assets), material_(material) {
  const auto tile = [&assets](const std::string& name, std::size_t number) {
    return assets.image("scenery/tiles", name + '-' + std::to_string(number));
  };
  const auto add_set = [&](Layer layer, Surface surface, const std::string& name) {
    TileSet& set = tile_sets_.emplace_back(TileSet{layer, surface, {}});
    for (std::size_t corners = 1; corners < set.images.size(); ++corners) set.images[corners] = tile(name, corners);
  };
  grass_ = {tile("grass", 0), tile("grass", 1), tile("grass", 2), tile("grass", 3)};
  add_set(water_layer, Surface::water, "water");
  add_set(road_layer, Surface::road, "road");
  add_set(floor_layer, Surface::paving, "paving");
  add_set(floor_layer, Surface::field, "field");
  add_set(floor_layer, Surface::deck, "deck");
}

void Scenery::cover(const marrow::Box& area) {
  const Coord first = region_at(area.min - object_reach);
  const Coord last = region_at(area.max + object_reach);
  drop_outside(first, last);
  for (Coord at = first; at.y <= last.y; ++at.y) {
    for (at.x = first.x; at.x <= last.x; ++at.x) {
      if (std::ranges::find(regions_, at, &Region::at) == regions_.end()) prepare(at);
    }
  }
}

void Scenery::drop_outside(Coord first, Coord last) {
  const auto outside = [&](const Region& region) { return glm::clamp(region.at, first, last) != region.at; };
  auto read = sprites_.begin();
  auto write = read;
  for (const Region& region : regions_) {
    const auto end = read + static_cast<std::ptrdiff_t>(region.sprite_count);
    if (!outside(region)) write = write == read ? end : std::copy(read, end, write);
    read = end;
  }
  sprites_.erase(write, sprites_.end());
  std::erase_if(regions_, outside);
}

void Scenery::prepare(Coord region) {
  const std::size_t before = sprites_.size();
  for (int i = 0; i < region_cells * region_cells; ++i) {
    const Coord at = region * region_cells + Coord{i % region_cells, i / region_cells};
    if (at.x <= map_cells && at.y <= map_cells) add_tiles(at);
    if (!on_map(at)) continue;
    // No two props in a row stand at the same height, so the order of preparing cannot show in the picture.
    const float lift = static_cast<float>(at.x % 8) * 4 - 40;
    add_object(map_[at].litter, centre_of(at) + static_cast<float>(scramble(at)) / 2 - 16.0F, litter_layer);
    add_object(map_[at].prop, centre_of(at) + glm::vec2{0, lift}, prop_layer);
  }
  regions_.push_back({region, sprites_.size() - before});
}

void Scenery::add_tiles(Coord at) {
  const auto add = [&](const marrow::Image& image, Layer layer) {
    sprites_.push_back({.image = image,
                        .position = glm::vec2(at) * cell_size,
                        .size = glm::vec2(cell_size),
                        .pivot = glm::vec2(0.5F),
                        .style = {.layer = layer, .material = material_}});
  };
  add(grass_[scramble(at) % grass_.size()], grass_layer);
  for (const TileSet& set : tile_sets_) {
    std::size_t corners = 0;
    for (std::size_t bit = 0; bit < around.size(); ++bit) {
      if (shows(map_[at + around[bit]].surface, set.surface)) corners |= std::size_t{1} << bit;
    }
    if (corners != 0) add(set.images[corners], set.layer);
  }
}

void Scenery::add_object(std::string_view name, glm::vec2 foot, Layer layer) {
  if (name.empty()) return;
  const auto [known, is_new] = objects_.try_emplace(name);
  if (is_new) known->second = assets_.prop(name);
  marrow::Sprite& sprite = sprites_.emplace_back(known->second);
  sprite.position = foot;
  sprite.style = {.layer = layer, .material = material_};
}

}  // namespace town
