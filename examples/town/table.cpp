#include "table.hpp"

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include "common/require.hpp"
#include "common/timing.hpp"
#include "town.hpp"

namespace town {
namespace {

constexpr std::size_t bell_share = 10;  ///< One citizen in this many answers the bell.

/// Plays the town as a game would, up to filled vertex and index buffers.
class Run {
 public:
  Run(samples::Assets& assets, std::size_t population, const Techniques& techniques)
      : town(assets, population, techniques) {
    town.settle();
    play_frame();
  }

  void play_frame() {
    draw_calls = bytes = 0;
    clock_ += frame_seconds;
    town.update(frame_seconds);
    town.draw(area_around(tour(clock_)), [this](marrow::World& world, const marrow::DrawOptions& options) {
      samples::require(world.draw(list_, options));
      draw_calls += list_.batches().size();
      bytes += list_.vertex_bytes() + list_.index_bytes();
    });
  }

  Town town;
  std::size_t draw_calls = 0;  ///< Of the latest frame, as are the bytes.
  std::size_t bytes = 0;

 private:
  marrow::DrawList list_;
  float clock_ = 0;
};

void print_row(const std::string& label, Run run, int frames) {
  std::vector<double> times;
  double draw_calls = 0;
  double bytes = 0;
  for (int frame = 0; frame < frames; ++frame) {
    if (frame == frames / 2) run.town.citizens().ring_bell(run.town.world().size() / bell_share);
    times.push_back(samples::seconds_for([&run] { run.play_frame(); }));
    draw_calls += static_cast<double>(run.draw_calls);
    bytes += static_cast<double>(run.bytes);
  }
  std::printf("%-32s %9.2f %9.2f %11.1f %10.0f %11zu %8zu\n", label.c_str(), samples::median(times) * 1e3,
              std::ranges::max(times) * 1e3, draw_calls / frames, bytes / frames / 1000, run.town.sprite_bytes() / 1000,
              run.town.rig_bytes() / 1000);
  std::fflush(stdout);
}

}  // namespace

void print_techniques(samples::Assets& assets, std::size_t population, int frames) {
  std::printf("%zu characters, %d frames a row. Halfway, a bell sends one in %zu on a new path at once.\n", population,
              frames, bell_share);
  std::puts("Frame is the median. Draw calls and buffers (vertices and indices) are means for a frame.\n");
  std::printf("%-32s %9s %9s %11s %10s %11s %8s\n", "", "frame ms", "worst ms", "draw calls", "buffers kB",
              "sprites kB", "rigs kB");
  print_row("everything on", {assets, population, {}}, frames);
  Techniques none;
  for (const Switch& technique : switches) {
    Techniques others;
    others.*technique.on = none.*technique.on = false;
    print_row(std::string("  without ") + technique.name, {assets, population, others}, frames);
  }
  print_row("everything off", {assets, population, none}, frames);
}

void print_stages(samples::Assets& assets, std::size_t population, int frames) {
  Run run(assets, population, {});
  run.town.world().set_profiling(true);
  marrow::Profile total;
  for (int frame = 0; frame < frames; ++frame) {
    run.play_frame();
    const marrow::Profile profile = run.town.world().profile();
    total.seconds += profile.seconds;
    for (std::size_t i = 0; i < total.stages.size(); ++i) total.stages[i].seconds += profile.stages[i].seconds;
  }
  std::printf("\nEverything on, with %zu characters and %zu sprites in view. Marrow's time by stage:\n",
              run.town.view().character_count(), run.town.view().sprite_count());
  for (const marrow::StageProfile& stage : total.stages) {
    std::printf("  %s %.0f%%", std::string(stage.name).c_str(), 100 * stage.seconds / total.seconds);
  }
  std::puts("");
}

}  // namespace town
