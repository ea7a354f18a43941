#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>
#include <utility>

#include "bench_report.hpp"
#include "commands.hpp"
#include "heap.hpp"
#include "marrow/load.hpp"
#include "workload.hpp"

namespace marrow::cli {
namespace {

constexpr std::uint32_t untimed_frames = 30;
constexpr std::uint32_t loads = 5;

/// `before` is not timed.
Timing time_each(
    std::uint32_t times, const std::function<void()>& work, const std::function<void()>& before = [] {}) {
  std::vector<double> seconds(times);
  for (double& taken : seconds) {
    before();
    const auto start = std::chrono::steady_clock::now();
    work();
    taken = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(seconds);
  return {.median = seconds[seconds.size() / 2], .worst = seconds.back()};
}

/// Stands in for a mapped GPU buffer, and is aligned as one would be.
class OutputBuffer {
 public:
  std::span<std::byte> room_for(std::size_t bytes) {
    const std::size_t needed = bytes / sizeof(CacheLine) + 1;
    if (lines_.size() < needed) lines_ = std::vector<CacheLine>(needed + needed / 4);
    return std::as_writable_bytes(std::span(lines_));
  }

 private:
  struct alignas(64) CacheLine {
    std::array<std::byte, 64> bytes;
  };

  std::vector<CacheLine> lines_;
};

Profile profile_frames(World& world, std::uint32_t frames, auto frame) {
  world.set_profiling(true);
  Profile sum;
  for (std::uint32_t i = 0; i < frames; ++i) {
    frame();
    const Profile before = std::exchange(sum, world.profile());
    sum.seconds += before.seconds;
    for (std::size_t stage = 0; stage < sum.stages.size(); ++stage) {
      sum.stages[stage].seconds += before.stages[stage].seconds;
      sum.stages[stage].allocations += before.stages[stage].allocations;
    }
  }
  for (StageProfile& stage : sum.stages) {
    stage.share = stage.seconds / sum.seconds;
    stage.seconds /= frames;
  }
  sum.seconds /= frames;
  return sum;
}

BenchReport run_crowd(const Rig& rig, const BenchOptions& options) {
  WorldFactory factory(options.world);
  Workload workload(rig, options);

  const std::size_t without_world = heap_bytes();
  World world = factory.make();
  DrawList list;
  OutputBuffer vertices;
  OutputBuffer indices;
  std::size_t output_bytes = 0;
  const auto update = [&] { workload.advance(world); };
  const auto frame = [&] {
    update();
    require(world.prepare(list, {.gpu_skinning = options.gpu}));
    const std::size_t before = heap_bytes();
    const std::span vertex_room = vertices.room_for(list.vertex_bytes());
    const std::span index_room = indices.room_for(list.index_bytes());
    output_bytes += heap_bytes() - before;
    require(world.write(list, vertex_room, index_room));
  };

  workload.spawn(world);
  for (std::uint32_t i = 0; i < untimed_frames; ++i) frame();
  BenchReport report{.simd = world.simd(), .threads = options.world.threads, .count = options.count};
  report.character_bytes = (heap_bytes() - without_world - output_bytes) / options.count;

  report.frame = time_each(options.frames, frame);
  report.vertices = list.vertex_count();
  report.triangles = world.profile().triangles;
  report.draw_calls = list.batches().size();
  report.frame_bytes = static_cast<double>(list.vertex_bytes() + list.index_bytes()) / options.count;
  report.reach = workload.reach();
  report.update = time_each(options.frames, update);
  if (options.profile) report.profile = profile_frames(world, options.frames, frame);
  return report;
}

}  // namespace

void bench(const BenchOptions& options, const Console& console) {
  const Atlas atlas = load_sized_atlas(require(find_atlas(options.files)), options.files);
  std::optional<Rig> rig;
  const Timing load = time_each(
      loads, [&] { rig = require(load_rig(options.files.skeleton, &atlas)); }, [&] { rig.reset(); });
  warn(console, rig->warnings());

  BenchReport report = run_crowd(*rig, options);
  report.load = load;
  const std::size_t with_rig = heap_bytes();
  rig.reset();
  report.rig_bytes = with_rig - heap_bytes();

  (options.json ? print_json : print_text)(console.out, report);
}

}  // namespace marrow::cli
