#include "rig_files.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "marrow/load.hpp"
#include "text.hpp"

namespace marrow::cli {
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

Result<fs::path> find_atlas(const RigFiles& files) {
  if (!files.atlas.file.empty()) return files.atlas.file;

  const fs::path folder = files.skeleton.parent_path();
  const std::string stem = without(files.skeleton.filename().string(), {".txt", ".bytes", ".json", ".skel"});
  const std::string project = without(stem, {"-pro", "-ess"});
  for (const std::string& name : {stem, stem + "-pma", project, project + "-pma"}) {
    for (const char* ending : atlas_endings) {
      std::error_code absent;
      if (fs::path file = folder / (name + ending); fs::is_regular_file(file, absent)) return file;
    }
  }

  const std::vector<fs::path> atlases = atlases_in(folder);
  if (atlases.size() == 1) return atlases[0];
  const std::string cause = atlases.empty() ? "there is no atlas beside it" : "no atlas beside it has its name";
  return Error{files.skeleton.string() + ": " + cause + "; name one with --atlas"};
}

Result<glm::ivec2> image_size(const Page& page, const fs::path& atlas_file, const raster::PageOptions& options) {
  const Result<fs::path> image = raster::page_path(page, atlas_file, options);
  return image ? raster::read_picture_size(*image) : image.error();
}

Result<Atlas> load_sized_atlas(const fs::path& file, const raster::PageOptions& options) {
  Result<Atlas> atlas = load_atlas(file);
  if (!atlas) return atlas;
  for (Texture index = 0; Page & page : atlas->pages) {
    page.texture = index++;
    if (page.size.x != 0 && page.size.y != 0) continue;
    const Result<glm::ivec2> size = image_size(page, file, options);
    if (!size)
      return Error{"the page " + in_quotes(page.name) + " takes its size from its image: " + size.error().message};
    page.size = *size;
  }
  return atlas;
}

}  // namespace marrow::cli
