// The scripts that `marrow trace` plays. docs/program.md gives the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "marrow/tracks.hpp"

namespace marrow::cli::script {

struct Skin {
  std::vector<std::string> names;
};

/// An empty member leaves that value unchanged.
struct Place {
  std::optional<float> x, y, scale_x, scale_y;
};

struct Play {
  std::string animation;
  PlayOptions options;
  bool queued = false;
};

struct FadeOut {
  std::uint32_t track = 0;
  double seconds = 0;
};

struct Clear {
  std::uint32_t track = 0;
};

struct Step {
  double seconds = 0;
  std::uint32_t frames = 1;
};

struct Sample {};

using Command = std::variant<Skin, Place, Play, FadeOut, Clear, Step, Sample>;
using Run = std::vector<Command>;

struct Script {
  std::filesystem::path skeleton;
  std::filesystem::path atlas;  ///< Empty if the script names none.
  float scale = 1;
  std::vector<Run> runs;
};

/// Paths come back relative to the working directory. Throws `Failure`.
[[nodiscard]] Script read(const std::filesystem::path& file);

/// For messages.
[[nodiscard]] std::string place_of(std::size_t run, std::size_t command);

}  // namespace marrow::cli::script
