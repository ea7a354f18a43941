// Each optional technique, off and on. Those that only concern drawing time a draw without an update.
// There is no GPU here, so what a technique saves there shows in `batches` and `bytes`.
#include <algorithm>
#include <cmath>
#include <marrow/jobs.hpp>

#include "scene.hpp"

namespace marrow::bench {
namespace {

constexpr std::size_t crowd_size = 1'000;
constexpr std::size_t large_crowd_size = 10'000;

void off_and_on(benchmark::internal::Benchmark* pair) {
  pair->ArgName("on")->Arg(0)->Arg(1)->UseRealTime()->Unit(benchmark::kMicrosecond);
}

bool is_on(const benchmark::State& state) { return state.range(0) != 0; }

void time_draws(benchmark::State& state, World& world, const DrawOptions& options) {
  DrawList list;
  time_frames(state, world, [&] { require(world.draw(list, options)); });
  report_output(state, list);
}

void time_heroes(benchmark::State& state, World& world, const Rig& rig) {
  spawn_crowd(world, rig, crowd_size);
  DrawList list;
  time_frames(state, world, [&] { update_and_draw(world, list); });
}

// Neighbours use eight different textures.
void several_textures(benchmark::State& state) {
  constexpr std::uint32_t textures = 8;
  std::vector<Rig> rigs;
  while (rigs.size() < textures) rigs.push_back(load_sample("mob", rigs.size()));
  World world = make_world();
  spawn_crowd(world, rigs, crowd_size);
  require(world.update(frame_seconds));
  const DrawOptions on{.layout = packed_layout({.texture_index = true}), .textures_per_batch = textures};
  time_draws(state, world, is_on(state) ? on : DrawOptions{});
}
BENCHMARK(several_textures)->Apply(off_and_on);

// The hero's attack shows an additive slash.
void merged_additive(benchmark::State& state) {
  World world = make_world();
  spawn_crowd(world, load_sample("hero"), crowd_size, "attack");
  require(world.update(frame_seconds));
  time_draws(state, world, {.merge_additive = is_on(state)});
}
BENCHMARK(merged_additive)->Apply(off_and_on);

void layout(benchmark::State& state, const VertexFormat& format) {
  World world = make_world();
  spawn_crowd(world, load_sample("hero"), crowd_size);
  require(world.update(frame_seconds));
  time_draws(state, world, {.layout = packed_layout(format), .unit = 0.25F});
}
BENCHMARK_CAPTURE(layout, two_colors, {.colors = 2})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(layout, one_color, {.colors = 1})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(layout, no_color, {.colors = 0})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(layout, short_uv, {.short_uv = true})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(layout, eight_bytes, {.colors = 0, .short_position = true, .short_uv = true})
    ->Unit(benchmark::kMicrosecond);

// Trees stand among a crowd that is sorted by y. Off, they have a material of their own, and so break batches as
// they would if the game drew them itself.
void shared_sprites(benchmark::State& state) {
  const Rig rig = load_sample("mob");
  World world = make_world();
  spawn_crowd(world, rig, crowd_size);
  require(world.update(frame_seconds));

  const Image image{.premultiplied = rig.pages().front().premultiplied.value_or(false)};
  std::vector<Sprite> trees(crowd_size, {.image = image, .style = {.material = is_on(state) ? 0U : 1U}});
  for (std::size_t index = 0; index < trees.size(); ++index) {
    trees[index].position = place_in_crowd(index, trees.size()) + glm::vec2(0, spacing * scatter(index));
  }
  View view;
  require(world.look(view, {.sprites = trees, .y_sorted_layers = all_layers}));
  time_draws(state, world, {.view = &view});
}
BENCHMARK(shared_sprites)->Apply(off_and_on);

// Spawns a large crowd that can be culled, and returns an area that shows about a twentieth of it.
Box spawn_beyond_view(World& world, std::uint32_t layers) {
  const Rig rig = load_sample("mob");
  const RigBounds bounds = measure_bounds(rig);
  require(world.set_bounds(rig, bounds));
  std::uint32_t index = 0;
  for (const Character character : spawn_crowd(world, rig, large_crowd_size)) {
    require(character.set_style({.layer = index++ % layers}));
  }
  // A character shows when its box meets the area, so the area leaves room for one box.
  const float side = spacing * std::sqrt(float{large_crowd_size});
  const glm::vec2 size = side * std::sqrt(0.05F) - (bounds.setup.max - bounds.setup.min) - 2 * bounds.margin;
  return {.min = (side - size) / 2.0F, .max = (side + size) / 2.0F};
}

void culling(benchmark::State& state) {
  World world = make_world();
  const Box area = spawn_beyond_view(world, 1);
  View view;
  DrawList list;
  const auto culled_frame = [&] {
    require(world.update(frame_seconds, Posing::on_demand));
    require(world.look(view, {.area = area}));
    require(world.draw(list, {.view = &view}));
  };
  time_frames(state, world, [&] { is_on(state) ? culled_frame() : update_and_draw(world, list); });
  state.counters["posed"] = static_cast<double>(world.profile().posed);
  report_output(state, list);
}
BENCHMARK(culling)->Apply(off_and_on);

// Four layers are drawn in four passes. Off, each pass culls for itself.
void shared_view(benchmark::State& state) {
  constexpr std::uint32_t layers = 4;
  World world = make_world();
  const Box area = spawn_beyond_view(world, layers);
  require(world.update(frame_seconds));
  View view;
  std::vector<DrawList> lists(layers);
  time_frames(state, world, [&] {
    for (std::uint32_t layer = 0; layer < layers; ++layer) {
      if (layer == 0 || !is_on(state)) require(world.look(view, {.area = area}));
      require(world.draw(lists[layer], {.view = &view, .layers = 1U << layer}));
    }
  });
}
BENCHMARK(shared_view)->Apply(off_and_on);

void two_threads(benchmark::State& state) {
  ThreadPool pool(2);
  World world = make_world(is_on(state) ? &pool : nullptr);
  time_heroes(state, world, load_sample("hero"));
}
BENCHMARK(two_threads)->Apply(off_and_on);

// What a second thread gives on this processor to plain arithmetic that touches no memory.
void two_threads_on_arithmetic(benchmark::State& state) {
  const auto half_of_the_work = [](void* /*context*/, std::uint32_t /*index*/) {
    std::array<float, 48> values{};
    benchmark::DoNotOptimize(values);
    for (int round = 0; round < 100'000; ++round) {
      for (float& value : values) value = value * 0.999F + 1;
    }
    benchmark::DoNotOptimize(values);
  };
  const Executor::Task task{half_of_the_work, nullptr};
  ThreadPool pool(2);
  for ([[maybe_unused]] const auto iteration : state) {
    if (is_on(state)) {
      pool.run(2, task);
    } else {
      task(0);
      task(1);
    }
  }
}
BENCHMARK(two_threads_on_arithmetic)->Apply(off_and_on);

// Spawns a large crowd in one frame, or in half a millisecond of each. `stall_us` is the longest that a frame gave to
// it, averaged over the repeats.
void frame_budget(benchmark::State& state) {
  const double budget = is_on(state) ? 0.0005 : 60;
  const Rig rig = load_sample("hero");
  const auto on_spawn = [](Character character, std::size_t index) { set_going(character, index); };
  double stalls = 0;
  double frames = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    World world = make_world();
    JobQueue jobs;
    jobs.add(spawn_job(world, rig, std::vector<SpawnOptions>(large_crowd_size), on_spawn));
    double stall = 0;
    for (; jobs.size() > 0; ++frames) stall = std::max(stall, jobs.run(budget));
    stalls += stall;
  }
  state.counters["stall_us"] = {1e6 * stalls, benchmark::Counter::kAvgIterations};
  state.counters["frames"] = {frames, benchmark::Counter::kAvgIterations};
}
BENCHMARK(frame_budget)->Apply(off_and_on);

void profiler(benchmark::State& state) {
  World world = make_world();
  world.set_profiling(is_on(state));
  time_heroes(state, world, load_sample("hero"));
}
BENCHMARK(profiler)->Apply(off_and_on);

void short_keys(benchmark::State& state) {
  const Rig rig = load_sample("hero", 0, {.short_keys = is_on(state)});
  World world = make_world();
  time_heroes(state, world, rig);
  state.counters["key_bytes"] = static_cast<double>(rig.bytes().keys);
}
BENCHMARK(short_keys)->Apply(off_and_on);

}  // namespace
}  // namespace marrow::bench
