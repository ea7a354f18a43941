// What `marrow bench` found, and the two ways to print it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>

#include "marrow/world.hpp"

namespace marrow::cli {

/// Of one piece of work done several times, in seconds.
struct Timing {
  double median = 0;
  double worst = 0;
};

struct BenchReport {
  Simd simd = Simd::best;
  std::uint32_t threads = 1;
  std::uint32_t count = 0;
  Timing frame{};
  Timing update{};
  Timing load{};
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  std::size_t draw_calls = 0;
  double frame_bytes = 0;  ///< What a renderer would upload for one character.
  double reach = 0;
  std::size_t character_bytes = 0;
  std::size_t rig_bytes = 0;
  /// Times are means for a frame, allocations are totals, and counts are the last frame's.
  std::optional<Profile> profile{};
};

void print_text(std::ostream& out, const BenchReport& report);
void print_json(std::ostream& out, const BenchReport& report);

}  // namespace marrow::cli
