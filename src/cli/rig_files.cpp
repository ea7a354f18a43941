#include "rig_files.hpp"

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

Result<glm::ivec2> image_size(const Page& page, const fs::path& atlas_file, const raster::PageOptions& options) {
  const Result<fs::path> image = raster::page_path(page, atlas_file, options.allow_outside);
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
