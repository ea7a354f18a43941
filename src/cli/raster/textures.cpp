#include "raster/textures.hpp"

#include <utility>

#include "marrow/load.hpp"
#include "raster/export_paths.hpp"

namespace marrow::raster {

Texture Textures::add(Picture picture, const Sampling& sampling) {
  textures_.push_back({std::move(picture), sampling});
  return textures_.size();
}

Result<Atlas> Textures::load_atlas(const std::filesystem::path& file, const PageOptions& options) {
  Result<Atlas> atlas = marrow::load_atlas(file);
  if (!atlas) return atlas;
  for (Page& page : atlas->pages) {
    const Result<std::filesystem::path> path = page_path(page, file, options.allow_outside);
    if (!path) return path.error();
    Result<Picture> picture = read_picture(*path);
    if (!picture) return picture.error();
    if (page.size.x == 0 || page.size.y == 0) page.size = picture->size();
    if (options.premultiply && !page.premultiplied.value_or(false)) {
      *picture = premultiplied(std::move(*picture));
      page.premultiplied = true;
    }
    page.texture = add(std::move(*picture), {page.minify, page.magnify, page.repeat_x, page.repeat_y});
  }
  return atlas;
}

const TextureData* Textures::find(Texture texture) const {
  return texture >= 1 && texture <= textures_.size() ? &textures_[texture - 1] : nullptr;
}

}  // namespace marrow::raster
