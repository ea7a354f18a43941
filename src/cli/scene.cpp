#include "scene.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "failure.hpp"
#include "marrow/world.hpp"
#include "raster/buffers.hpp"
#include "workload.hpp"

namespace marrow::cli {
namespace {

/// Physics depends on earlier frames, so time advances in steps of a game's frame. Of a long wait only this many
/// seconds at the end do, and the rest is one step.
constexpr double longest_simulated_wait = 10;

void advance(World& world, double seconds) {
  const double simulated = std::min(seconds, longest_simulated_wait);
  require(world.update(seconds - simulated));
  const int steps = static_cast<int>(std::ceil(simulated / frame_seconds));
  // The last step makes up the sum exactly, so that a key at the very time asked for has been reached.
  double passed = seconds - simulated;
  for (int step = 1; step <= steps; ++step) {
    const double length = step < steps ? simulated / steps : seconds - passed;
    require(world.update(length));
    passed += length;
  }
}

void spawn(World& world, const Scene& scene) {
  for (int i = 0; i < scene.count; ++i) {
    const glm::vec2 cell(i % scene.columns, -(i / scene.columns));
    const Character character = world.spawn(scene.rig, {.position = cell * scene.spacing});
    require(character.set_skins(scene.skins));
    const double lead = spread(static_cast<std::size_t>(i), golden_step) * longest_duration(scene);
    for (std::uint32_t track = 0; track < scene.clips.size(); ++track) {
      require(character.play(scene.clips[track].id, {.track = track, .loop = true, .time = lead}));
    }
  }
}

}  // namespace

double longest_duration(const Scene& scene) {
  return scene.clips.empty() ? 0 : std::ranges::max(scene.clips, {}, &ClipInfo::duration).duration;
}

void play(const Scene& scene, const std::function<void(const DrawList&)>& show) {
  World world;
  DrawList list;
  spawn(world, scene);
  for (int frame = 0; frame < scene.frames; ++frame) {
    advance(world, frame == 0 ? scene.start : scene.interval);
    require(world.draw(list, {.layout = packed_layout({.colors = 2})}));
    show(list);
  }
}

Box bounds_of(const Scene& scene) {
  Box bounds;
  play(scene, [&](const DrawList& list) {
    const raster::Buffers buffers = raster::buffers_of(list);
    for (std::size_t i = 0; i < list.vertex_count(); ++i) bounds.add(buffers.vertex(i).position);
  });
  return bounds;
}

void arrange(Scene& scene, float aspect) {
  constexpr int samples = 16;
  const double interval = longest_duration(scene) / samples;
  const Box room = bounds_of(
      {.rig = scene.rig, .clips = scene.clips, .skins = scene.skins, .interval = interval, .frames = samples});
  scene.spacing = room.empty() ? glm::vec2(1) : room.max - room.min;
  const auto count = static_cast<float>(scene.count);
  const float columns = std::round(std::sqrt(count * aspect * scene.spacing.y / scene.spacing.x));
  scene.columns = columns > 1 ? static_cast<int>(std::min(columns, count)) : 1;
}

}  // namespace marrow::cli
