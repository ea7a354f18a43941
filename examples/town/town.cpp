#include "town.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <thread>

#include "common/require.hpp"

namespace town {
namespace {

using samples::require;

constexpr double job_budget = 0.0005;
constexpr double no_budget = std::numeric_limits<double>::max();
const marrow::Box whole_map{{0, 0}, {map_size, map_size}};

std::uint32_t thread_count(const Techniques& techniques) {
  return techniques.threads ? std::clamp(std::thread::hardware_concurrency(), 1U, 4U) : 1;
}

}  // namespace

glm::vec2 tour(float seconds) {
  const float angle = seconds / 6;
  return map_size * (0.5F + 0.25F * glm::vec2{std::sin(angle), std::cos(angle)});
}

Town::Town(samples::Assets& assets, std::size_t population, const Techniques& techniques)
    : techniques_(techniques),
      map_(build_town(1)),
      scenery_(map_, assets, techniques.batched_sprites ? 0 : 1),
      pool_(thread_count(techniques)),
      world_({.executor = techniques.threads ? &pool_ : nullptr}),
      citizens_(world_, map_) {
  const auto invite = [&](const std::string& name, std::size_t count, float walking_speed) {
    // The skeletons are the usual ones. Their atlases are drawn smaller, to suit the distance.
    const marrow::Rig rig = assets.rig(name, "scenery/small-" + name, {.short_keys = techniques.short_keys});
    require(world_.set_bounds(rig, marrow::measure_bounds(rig)));
    citizens_.invite(rig, count, walking_speed);
    rig_bytes_ += rig.bytes().total;
  };
  const std::size_t mobs = population / 4;
  invite("hero", population - mobs, 90);
  invite("mob", mobs, 70);
  if (!techniques.regions) scenery_.cover(whole_map);
}

void Town::update(float seconds) { update(seconds, techniques_.frame_budget ? job_budget : no_budget); }

void Town::settle() {
  for (int step = 0; step < 60; ++step) update(0.1F, no_budget);
}

void Town::update(float seconds, double budget) {
  citizens_.update(seconds, budget);
  require(world_.update(seconds, techniques_.culling ? marrow::Posing::on_demand : marrow::Posing::all));
}

void Town::draw(const marrow::Box& area, const Pass& pass) {
  if (techniques_.regions) scenery_.cover(area);
  marrow::ViewOptions camera{.sprites = scenery_.sprites(), .y_sorted_layers = 1U << prop_layer};
  if (techniques_.culling) camera.area = area;

  marrow::DrawOptions options = draw_options();
  const auto draw_layers = [&](std::uint32_t layers) {
    require(world_.look(view_, camera));
    options.layers = layers;
    pass(world_, options);
  };
  if (techniques_.shared_view) return draw_layers(marrow::all_layers);
  for (std::uint32_t layer = 0; layer < layer_count; ++layer) draw_layers(1U << layer);
}

marrow::DrawOptions Town::draw_options() const {
  return {.view = &view_,
          .layout = marrow::packed_layout({.short_position = techniques_.compact_vertices,
                                           .short_uv = techniques_.compact_vertices,
                                           .texture_index = techniques_.several_textures}),
          .textures_per_batch = techniques_.several_textures ? 8U : 1U,
          .merge_additive = techniques_.merged_additive,
          // In steps of half a unit from the map's middle, 16 bits reach well past its edges, so no position overflows.
          .origin = glm::vec2(map_size / 2),
          .unit = 0.5F};
}

}  // namespace town
