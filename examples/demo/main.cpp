// Animates a small battle with no display, writes its picture, and says how long the work took.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <filesystem>
#include <vector>

#include "backdrop.hpp"
#include "battle.hpp"
#include "common/require.hpp"
#include "common/timing.hpp"
#include "naive_comparison.hpp"
#include "raster/gif.hpp"
#include "raster/rasteriser.hpp"

namespace demo {
namespace {

namespace raster = marrow::raster;

/// Five rounds, and on to the moment after the nearest knight's blow.
constexpr int timed_frames = 5 * frames_per_round + 26;

void time_frames(Battle& battle) {
  std::vector<double> times(timed_frames);
  for (double& time : times) time = samples::seconds_for([&battle] { battle.step(); });
  const double median = samples::median(times);
  std::printf("%zu characters with IK, springs and crossfades, on one thread with %s\n", battle.world().size(),
              name_of(battle.world().simd()).data());
  std::printf("  a frame, from commands to vertices: %.1f us, %.2f%% of a frame at 60 Hz (median of %d)\n",
              median * 1e6, median * frames_per_second * 100, timed_frames);
  std::printf("  vertices: %zu, draw calls: %zu, scenery included\n\n", battle.list().vertex_count(),
              battle.list().batches().size());
}

void time_world_transforms() {
  std::puts("World transforms alone, against the naive path (heap nodes, sinf and cosf) on the same plain skeletons");
  for (const std::size_t characters : {50U, 1000U}) {
    const Comparison result = compare_with_naive(characters);
    std::printf("  %4zu of %zu bones: %.2f ns a bone against %.2f, %.1f times as fast; positions agree to %.1g\n",
                characters, result.bones, result.marrow * 1e9, result.naive * 1e9, result.naive / result.marrow,
                static_cast<double>(result.largest_gap));
  }
}

raster::Picture render_picture(const Battle& battle, const samples::Assets& assets, int width) {
  const int oversampling = width > 1000 ? 2 : 3;
  const glm::ivec2 size = scene_size * static_cast<float>(width) / scene_size.x;
  raster::Picture picture(size * oversampling, {0, 0, 0, 255});
  raster::draw(picture, battle.list(), assets.textures(), {.area = {{0, 0}, scene_size}});
  return raster::shrunk(picture, oversampling);
}

raster::Gif render_gif(Battle& battle, const samples::Assets& assets, int width) {
  constexpr int frames_per_picture = 4;
  raster::Gif gif;
  for (int frame = 0; frame < frames_per_round; ++frame, battle.step()) {
    if (frame % frames_per_picture != 0) continue;
    gif.add(render_picture(battle, assets, width), double{frames_per_picture} / frames_per_second);
  }
  return gif;
}

void run(const std::filesystem::path& file, int width) {
  samples::require_not_asset(file);
  samples::Assets assets;
  Battle battle(assets);
  time_frames(battle);
  time_world_transforms();
  samples::require(file.extension() == ".gif" ? render_gif(battle, assets, width).write(file)
                                              : write_png(render_picture(battle, assets, width), file));
  std::printf("\nWrote %s\n", file.string().c_str());
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) try {
  CLI::App app("Animates fifty characters, writes their picture and prints timings.");
  std::filesystem::path file = "build/demo.png";
  int width = 1600;
  app.add_option("out", file, "A PNG file, or a GIF for one round of the battle")->capture_default_str();
  app.add_option("--width", width, "In pixels")->check(CLI::Range(16, 4096))->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  demo::run(file, width);
} catch (const std::exception& error) {
  std::fprintf(stderr, "marrow-demo: %s\n", error.what());
  return 1;
}
