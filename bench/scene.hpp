// What the benchmarks share: rigs, crowds and the timing of frames.
// MARROW_BENCH_RIG and MARROW_BENCH_ATLAS put another rig in the place of both samples.
// MARROW_BENCH_SIMD forces an instruction set.
#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstddef>
#include <functional>
#include <marrow/marrow.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace marrow::bench {

inline constexpr double frame_seconds = 1.0 / 60;
/// Between neighbours in a crowd, in world units.
inline constexpr float spacing = 100;

/// Ends the program: a benchmark that went wrong must not report a time.
[[noreturn]] void fail(std::string_view why);
void require(Status status);

template <class Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Spreads evenly over 0..1 as the index grows.
double scatter(std::size_t index);

World make_world(Executor* executor = nullptr);

/// `sample` is "hero" or "mob". All its pages get the same `texture`.
Rig load_sample(const std::string& sample, Texture texture = 0, const LoadOptions& options = {});

/// The place of one of `count` characters that stand in a square.
glm::vec2 place_in_crowd(std::size_t index, std::size_t count);

/// Sets a skin and loops `clip`, or the first clip if the rig has no such one. Each index has its own
/// phase and speed.
void set_going(Character character, std::size_t index, std::string_view clip = "walk");

/// The characters take turns among the rigs.
std::vector<Character> spawn_crowd(World& world, std::span<const Rig> rigs, std::size_t count,
                                   std::string_view clip = "walk");
std::vector<Character> spawn_crowd(World& world, const Rig& rig, std::size_t count, std::string_view clip = "walk");

void update_and_draw(World& world, DrawList& list);

/// Warms up, then times `frame`. Reports the median and worst frame, and the median's share for a character.
void time_frames(benchmark::State& state, const World& world, const std::function<void()>& frame);

/// Reports the draw calls and the bytes of a frame.
void report_output(benchmark::State& state, const DrawList& list);

}  // namespace marrow::bench
