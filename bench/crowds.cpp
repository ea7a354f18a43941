// Whole frames, updated and drawn, of the scenes that are hardest on blocks of characters.
#include <random>

#include "scene.hpp"

namespace marrow::bench {
namespace {

// A character should cost little more when its crowd has outgrown the caches.
void crowd(benchmark::State& state) {
  World world = make_world();
  spawn_crowd(world, load_sample("mob"), static_cast<std::size_t>(state.range(0)));
  DrawList list;
  time_frames(state, world, [&] { update_and_draw(world, list); });
  report_output(state, list);
}
BENCHMARK(crowd)->ArgName("mobs")->Arg(1'000)->Arg(100'000)->Unit(benchmark::kMicrosecond);

// Random characters are replaced in every frame. The timing includes that, and starts ten seconds into it.
void churn(benchmark::State& state) {
  constexpr std::size_t count = 10'000;
  const double replaced_in_a_frame = count * frame_seconds * static_cast<double>(state.range(0)) / 100;
  const Rig rig = load_sample("mob");
  World world = make_world();
  std::vector<Character> crowd = spawn_crowd(world, rig, count);

  std::mt19937 random;
  double due = 0;
  const auto replace_some = [&] {
    due += replaced_in_a_frame;
    while (due >= 1) {
      due -= 1;
      const std::size_t index = random() % count;
      require(crowd[index].despawn());
      crowd[index] = world.spawn(rig, {.position = place_in_crowd(index, count)});
      set_going(crowd[index], index);
    }
  };
  for (int frame = 0; frame < 600; ++frame) {
    replace_some();
    require(world.update(frame_seconds));
  }

  DrawList list;
  time_frames(state, world, [&] {
    replace_some();
    update_and_draw(world, list);
  });
}
BENCHMARK(churn)->ArgName("percent_a_second")->Arg(0)->Arg(10)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace marrow::bench
