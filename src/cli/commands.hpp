// The program's commands and their options. The help text in program.cpp says what each option means.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "program.hpp"
#include "raster/picture.hpp"
#include "rig_files.hpp"
#include "world_factory.hpp"

namespace marrow::cli {

inline constexpr int max_characters = 1'000'000;
inline constexpr int max_frames = 100'000;

struct InfoOptions {
  RigFiles files;
  bool json = false;
};

struct CheckOptions {
  std::vector<std::filesystem::path> files;
  AtlasChoice atlas;
  bool strict = false;
  bool json = false;
};

struct RenderOptions {
  RigFiles files;
  std::filesystem::path out;
  std::optional<std::string> animation;
  std::vector<std::string> skins;
  double time = 0;
  int count = 1;
  std::optional<int> frames;
  std::optional<double> duration;
  int fps = 25;
  std::optional<int> width;
  std::optional<int> height;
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
