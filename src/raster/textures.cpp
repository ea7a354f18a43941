#include "raster/textures.hpp"

#include <utility>

#include "marrow/load.hpp"
#include "raster/pages.hpp"

namespace marrow::raster {

Texture Textures::add(Picture picture, const Sampling& sampling) {
  textures_.push_back({std::move(picture), sampling});
  return textures_.size();
}

Texture Textures::add_page(Picture picture, const Page& page) {
  return add(std::move(picture), {page.minify, page.magnify, page.repeat_x, page.repeat_y});
}

Result<Atlas> Textures::load_atlas(const std::filesystem::path& file) {
  Result<Atlas> atlas = marrow::load_atlas(file);
  if (!atlas) return atlas;
  for (Page& page : atlas->pages) {
    Result<PageImage> image = load_page(page, file);
    if (!image) return image.error();
    page.texture = add_page(std::move(image->picture), page);
  }
  return atlas;
}

const TextureData* Textures::find(Texture texture) const {
  return texture >= 1 && texture <= textures_.size() ? &textures_[static_cast<std::size_t>(texture - 1)] : nullptr;
}

}  // namespace marrow::raster
