// The program's commands and their options. The help text in program.cpp says what each option means.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "program.hpp"
#include "raster/picture.hpp"
#include "requirements.hpp"
#include "rig_files.hpp"
#include "world_factory.hpp"

namespace marrow::cli {

inline constexpr int max_characters = 1'000'000;
inline constexpr int max_frames = 100'000;

struct InfoOptions {
  RigFiles files;
  bool json = false;
};

enum class WarningKind : std::uint8_t { skeleton, atlas, image, page_size, alpha, unused_region };
inline constexpr auto warning_kind_names =
    std::to_array<std::string_view>({"skeleton", "atlas", "image", "page-size", "alpha", "unused-region"});

struct CheckOptions {
  std::vector<std::filesystem::path> files;
  AtlasChoice atlas;
  std::vector<Requirement> requirements;
  std::vector<std::filesystem::path> requirement_files;
  bool strict = false;
  std::set<WarningKind> fail_on;
  std::set<WarningKind> allow;
  bool json = false;
};

struct RenderOptions {
  RigFiles files;
  std::filesystem::path out;
  std::vector<std::string> animations;
  std::vector<std::string> skins;
  double time = 0;
  int count = 1;
  std::optional<int> frames;
  std::optional<double> duration;
  int fps = 25;
  std::optional<int> width;
  std::optional<int> height;
  std::optional<double> scale;
  std::optional<glm::dvec2> origin;
  int supersample = 2;
  raster::Pixel background{0x30, 0x34, 0x40, 0xff};
};

struct TraceOptions {
  std::filesystem::path script;
  raster::PageFileOptions pages;
  std::uint32_t crowd = 0;
  WorldSettings world;
};

struct BenchOptions {
  RigFiles files;
  std::vector<std::string> animations;
  std::vector<std::string> skins;
  std::vector<std::string> wardrobe;
  std::uint32_t count = 1000;
  std::uint32_t frames = 120;
  std::uint32_t switch_every = 0;
  WorldSettings world;
  bool gpu = false;
  bool profile = false;
  bool json = false;
};

void info(const InfoOptions& options, const Console& console);
/// Whether the files passed.
[[nodiscard]] bool check(const CheckOptions& options, const Console& console);
void render(const RenderOptions& options, const Console& console);
void trace(const TraceOptions& options, const Console& console);
void bench(const BenchOptions& options, const Console& console);

}  // namespace marrow::cli
