#include "scene.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>

namespace marrow::bench {
namespace {

std::string setting(const char* variable, const std::string& otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : otherwise;
}

Simd chosen_simd() {
  const std::string name = setting("MARROW_BENCH_SIMD", "best");
  for (const Simd simd : {Simd::best, Simd::avx512, Simd::avx2, Simd::sse4, Simd::neon, Simd::scalar}) {
    if (name_of(simd) == name && is_supported(simd)) return simd;
  }
  fail("this processor has no instruction set named " + name);
}

}  // namespace

void fail(std::string_view why) {
  std::cerr << "marrow-bench: " << why << '\n';
  std::exit(EXIT_FAILURE);
}

void require(Status status) {
  if (status != Status::ok) fail(describe(status));
}

double scatter(std::size_t index) { return std::fmod(0.6180339887 * static_cast<double>(index), 1); }

World make_world(Executor* executor) { return World({.simd = chosen_simd(), .executor = executor}); }

Rig load_sample(const std::string& sample, Texture texture, const LoadOptions& options) {
  const std::filesystem::path skeleton = setting("MARROW_BENCH_RIG", MARROW_ASSETS "/" + sample + ".json");
  const std::string beside = std::filesystem::path(skeleton).replace_extension(".atlas").string();
  Result<Atlas> atlas = load_atlas(setting("MARROW_BENCH_ATLAS", beside));
  if (!atlas) fail(atlas.error().message);
  for (Page& page : atlas->pages) page.texture = texture;
  const Result<Rig> rig = load_rig(skeleton, &*atlas, options);
  if (!rig) fail(rig.error().message);
  if (rig->clips().empty()) fail(skeleton.string() + " has no animation");
  return *rig;
}

glm::vec2 place_in_crowd(std::size_t index, std::size_t count) {
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
  return spacing * glm::vec2(index % columns, index / columns);
}

void set_going(Character character, std::size_t index, std::string_view clip) {
  const Query<Rig> rig = character.rig();
  require(rig.error());
  const ClipInfo& info = rig->clips()[rig->find_clip(clip).index];
  if (!rig->skins().empty()) require(character.set_skins({rig->skins().back().id}));
  require(character.play(info.id, {.loop = true, .time = scatter(index) * info.duration}));
  require(character.set_speed(0.8 + 0.4 * scatter(7 * index)));
}

std::vector<Character> spawn_crowd(World& world, std::span<const Rig> rigs, std::size_t count, std::string_view clip) {
  std::vector<Character> crowd(count);
  for (std::size_t index = 0; index < count; ++index) {
    crowd[index] = world.spawn(rigs[index % rigs.size()], {.position = place_in_crowd(index, count)});
    set_going(crowd[index], index, clip);
  }
  return crowd;
}

std::vector<Character> spawn_crowd(World& world, const Rig& rig, std::size_t count, std::string_view clip) {
  return spawn_crowd(world, {&rig, 1}, count, clip);
}

void update_and_draw(World& world, DrawList& list) {
  require(world.update(frame_seconds));
  require(world.draw(list));
}

void time_frames(benchmark::State& state, const World& world, const std::function<void()>& frame) {
  constexpr int warm_up_frames = 30;
  for (int count = 0; count < warm_up_frames; ++count) frame();

  std::vector<double> times;
  times.reserve(static_cast<std::size_t>(state.max_iterations));
  for ([[maybe_unused]] const auto iteration : state) times.push_back(seconds_of(frame));

  std::sort(times.begin(), times.end());
  const double median = times[times.size() / 2];
  state.counters["median_us"] = 1e6 * median;
  state.counters["worst_us"] = 1e6 * times.back();
  state.counters["character_ns"] = 1e9 * median / static_cast<double>(world.size());
}

void report_output(benchmark::State& state, const DrawList& list) {
  state.counters["batches"] = static_cast<double>(list.batches().size());
  state.counters["bytes"] = static_cast<double>(list.vertex_bytes() + list.index_bytes());
}

}  // namespace marrow::bench
