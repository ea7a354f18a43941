#include "rig_files.hpp"

#include <map>
#include <string>

#include "failure.hpp"
#include "marrow/load.hpp"
#include "raster/export_paths.hpp"
#include "text.hpp"

namespace marrow::cli {

namespace fs = std::filesystem;

Result<fs::path> find_atlas(const RigFiles& files) {
  if (!files.atlas.file.empty()) return files.atlas.file;
  Result<fs::path> found = raster::atlas_beside(files.skeleton);
  return found ? found : Error{found.error().message + "; name one with --atlas"};
}

Atlas load_sized_atlas(const fs::path& file, const RigFiles& files) {
  Atlas atlas = require(load_atlas(file));
  std::map<std::size_t, std::string> failures;
  for (std::size_t index = 0; index < atlas.pages.size(); ++index) {
    Page& page = atlas.pages[index];
    page.texture = index;
    if (page.size.x != 0 && page.size.y != 0) continue;
    const Result<fs::path> image = raster::page_path(page, file, files.atlas.pages.allow_outside);
    const Result<glm::ivec2> size = image ? raster::read_picture_size(*image) : image.error();
    if (size) {
      page.size = *size;
    } else {
      failures[index] = "the page " + in_quotes(page.name) + " takes its size from its image: " + size.error().message;
    }
  }
  if (failures.empty()) return atlas;
  for (const std::size_t index : require(raster::used_pages(files.skeleton, atlas))) {
    if (failures.contains(index)) throw Failure(failures[index]);
  }
  return atlas;
}

}  // namespace marrow::cli
