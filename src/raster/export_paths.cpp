#include "raster/export_paths.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "raster/utf8_path.hpp"

namespace marrow::raster {
namespace {

namespace fs = std::filesystem;

// Unity takes only the extensions that it knows, so exports for it get a second one.
constexpr std::array atlas_endings{".atlas", ".atlas.txt", ".atlas.bytes"};

std::string without(std::string name, std::initializer_list<std::string_view> endings) {
  for (const std::string_view ending : endings) {
    if (name.ends_with(ending)) name.resize(name.size() - ending.size());
  }
  return name;
}

std::vector<fs::path> atlases_in(const fs::path& folder) {
  std::vector<fs::path> atlases;
  std::error_code unreadable;
  for (const fs::path& file : fs::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
    if (has_atlas_name(file)) atlases.push_back(folder / file.filename());
  }
  return atlases;
}

}  // namespace

bool has_atlas_name(const fs::path& file) {
  return std::ranges::any_of(atlas_endings, [&](const char* ending) { return file.string().ends_with(ending); });
}

Result<fs::path> atlas_beside(const fs::path& skeleton) {
  const fs::path folder = skeleton.parent_path();
  const std::string stem = without(skeleton.filename().string(), {".txt", ".bytes", ".json", ".skel"});
  const std::string project = without(stem, {"-pro", "-ess"});
  for (const std::string& name : {stem, stem + "-pma", project, project + "-pma"}) {
    for (const char* ending : atlas_endings) {
      std::error_code absent;
      if (fs::path file = folder / path_of(name + ending); fs::is_regular_file(file, absent)) return file;
    }
  }

  const std::vector<fs::path> atlases = atlases_in(folder);
  if (atlases.size() == 1) return atlases[0];
  const std::string cause = atlases.empty() ? "there is no atlas beside it" : "no atlas beside it has its name";
  return Error{skeleton.string() + ": " + cause};
}

Result<fs::path> page_path(const Page& page, const fs::path& atlas_file, bool allow_outside) {
  const auto name = path_of(page.name).lexically_normal();
  const bool outside = name.has_root_path() || (!name.empty() && *name.begin() == "..");
  if (outside && !allow_outside) {
    return Error{atlas_file.string() + ": the page \"" + page.name + "\" is outside the atlas's folder"};
  }
  return atlas_file.parent_path() / name;
}

}  // namespace marrow::raster
