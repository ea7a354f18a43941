// A scrolling town full of walking characters: a picture and a table of timings, or a window.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <filesystem>

#include "common/require.hpp"
#include "live.hpp"
#include "render_picture.hpp"
#include "table.hpp"
#include "town.hpp"

namespace {

struct Options {
  std::filesystem::path file = "town.png";
  std::size_t population = 2000;
  int frames = 0;
  int width = 1440;
  bool window = false;
};

void run_headless(const Options& options) {
  samples::require_not_asset(options.file);
  samples::Assets assets;
  town::Town scene(assets, options.population, {});
  scene.settle();
  const marrow::raster::Picture picture = town::render_picture(scene, assets, 2 * options.width);
  samples::require(write_png(shrunk(picture, 2), options.file));
  std::printf("Wrote %s\n\n", options.file.string().c_str());

  const int frames = options.frames > 0 ? options.frames : 240;
  town::print_techniques(assets, options.population, frames);
  town::print_stages(assets, options.population, frames);
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app("Writes a picture of a busy town, and measures its frames with each technique off and on.");
  Options options;
  app.add_option("out", options.file, "The PNG file to write")->capture_default_str();
  app.add_option("--count", options.population, "Characters")->check(CLI::Range(0, 100'000))->capture_default_str();
  app.add_option("--frames", options.frames, "For each row of the table (240), or until the window closes")
      ->check(CLI::Range(1, 1'000'000));
  app.add_option("--width", options.width, "Of the picture, in pixels")
      ->check(CLI::Range(16, 4096))
      ->capture_default_str();
  app.add_flag("--window", options.window, "Shows the town in a window instead");
  CLI11_PARSE(app, argc, argv);
  if (!options.window) {
    run_headless(options);
    return 0;
  }
#ifdef TOWN_HAS_WINDOW
  town::show_window(options.population, options.frames);
#else
  throw std::runtime_error("this build has no window: it needs SDL2 and OpenGL");
#endif
} catch (const std::exception& error) {
  std::fprintf(stderr, "marrow-town: %s\n", error.what());
  return 1;
}
