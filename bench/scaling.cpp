// Jobs that could cost the square of their size, each at one size and at ten times that.
#include <array>
#include <cmath>
#include <numbers>

#include "scene.hpp"

namespace marrow::bench {
namespace {

template <int Size>
void one_and_ten_times(benchmark::internal::Benchmark* pair) {
  pair->Arg(Size)->Arg(10 * Size)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);
}

/// `job(size)` sets itself up, and returns the seconds that the work took.
void scaling(benchmark::State& state, double (*job)(std::size_t)) {
  while (state.KeepRunning()) state.SetIterationTime(job(static_cast<std::size_t>(state.range(0))));
}

/// One quad on one bone, with more slots, attachments, skins and clips.
Rig quad_rig(const std::string& slots, const std::string& attachments, const std::string& skins,
             const std::string& clips) {
  const std::string json = R"({"skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}], "slots": [)" + slots +
                           R"({"name": "s", "bone": "root", "attachment": "a"}], "skins": [)" + skins +
                           R"({"name": "default", "attachments": {)" + attachments +
                           R"("s": {"a": {"width": 60, "height": 60}}}}], "animations": {)" + clips +
                           R"("still": {}}})";
  const Atlas atlas{.pages = {{.name = "page", .size = {1, 1}}}, .regions = {{.name = "a"}}, .warnings = {}};
  const Result<Rig> rig = load_rig(MemoryFile{std::as_bytes(std::span{json}), "quad"}, &atlas);
  if (!rig) fail(rig.error().message);
  return *rig;
}

double cancel_jobs(std::size_t count) {
  JobQueue jobs;
  std::vector<JobId> ids(count);
  for (JobId& id : ids) id = jobs.add([] { return JobState::finished; });
  return seconds_of([&] {
    for (std::size_t i = 0; i < count; i += 2) jobs.cancel(ids[i]);
  });
}

double queue_and_play_clips(std::size_t count) {
  World world = make_world();
  const Character one = world.spawn(quad_rig("", "", "", ""));
  return seconds_of([&] {
    for (std::size_t i = 0; i < count; ++i) require(one.queue("still"));
    while (one.track()->queued > 0) require(world.update(frame_seconds));
  });
}

double attach_and_update_chain(std::size_t count) {
  World world = make_world();
  const std::vector<Character> chain = spawn_crowd(world, load_sample("mob"), count);
  return seconds_of([&] {
    for (std::size_t i = 1; i < count; ++i) require(chain[i].attach(chain[i - 1], "root"));
    require(world.update(frame_seconds));
  });
}

double despawn_riders(std::size_t count) {
  World world = make_world();
  const Rig rig = load_sample("mob");
  const Character ship = world.spawn(rig);
  const std::vector<Character> riders = spawn_crowd(world, rig, count);
  for (const Character rider : riders) require(rider.attach(ship, "root"));
  return seconds_of([&] {
    for (const Character rider : riders) require(rider.despawn());
  });
}

/// The polygon's corners lie at 25 and at `Inner` from the centre, in turn.
template <int Inner>
double clip_by_star(std::size_t corners) {
  std::string points;
  for (std::size_t i = 0; i < corners; ++i) {
    const double radius = std::array<double, 2>{Inner, 25}[i % 2];
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(corners);
    points += (i > 0 ? ", " : "") + std::to_string(radius * std::cos(angle));
    points += ", " + std::to_string(radius * std::sin(angle));
  }
  World world = make_world();
  world.spawn(quad_rig(R"({"name": "c", "bone": "root", "attachment": "c"}, )",
                       R"("c": {"c": {"type": "clipping", "end": "s", "vertexCount": )" + std::to_string(corners) +
                           R"(, "vertices": [)" + points + "]}}, ",
                       "", ""));
  DrawList list;
  return seconds_of([&] { require(world.draw(list)); });
}

double measure_skins_and_clips(std::size_t count) {
  std::string skins;
  std::string clips;
  for (std::size_t i = 0; i < count; ++i) {
    skins += R"({"name": ")" + std::to_string(i) + R"(", "attachments": {"s": {"a": {"width": 9, "height": 9}}}}, )";
    clips += '"' + std::to_string(i) + R"(": {"bones": {"root": {"rotate": [{}, {"time": 1, "value": 90}]}}}, )";
  }
  const Rig rig = quad_rig("", "", skins, clips);
  return seconds_of([&] { benchmark::DoNotOptimize(measure_bounds(rig)); });
}

BENCHMARK_CAPTURE(scaling, cancel_jobs, cancel_jobs)->Apply(one_and_ten_times<3000>);
BENCHMARK_CAPTURE(scaling, queue_clips, queue_and_play_clips)->Apply(one_and_ten_times<2000>);
BENCHMARK_CAPTURE(scaling, rider_chain, attach_and_update_chain)->Apply(one_and_ten_times<1000>);
BENCHMARK_CAPTURE(scaling, despawn_riders, despawn_riders)->Apply(one_and_ten_times<1000>);
BENCHMARK_CAPTURE(scaling, clip_by_star, clip_by_star<5>)->Apply(one_and_ten_times<1000>);
BENCHMARK_CAPTURE(scaling, clip_by_circle, clip_by_star<25>)->Apply(one_and_ten_times<1000>);
BENCHMARK_CAPTURE(scaling, measure_bounds, measure_skins_and_clips)->Apply(one_and_ten_times<15>);

}  // namespace
}  // namespace marrow::bench
