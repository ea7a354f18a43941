#include "common/assets.hpp"

#include <filesystem>
#include <vector>

#include "common/require.hpp"
#include "raster/file.hpp"

namespace samples {
namespace {

// As in assets/source/props.py.
constexpr float foot_pixels = 16;
constexpr float units_per_pixel = 2;

std::filesystem::path asset(const std::string& name) { return std::filesystem::path(MARROW_ASSETS) / name; }

}  // namespace

void require_not_asset(const std::filesystem::path& output) {
  const std::vector<std::filesystem::path> files(std::filesystem::recursive_directory_iterator(MARROW_ASSETS), {});
  require(marrow::raster::check_not_input(output, files));
}

marrow::Rig Assets::rig(const std::string& name, const std::string& atlas_name, const marrow::LoadOptions& options) {
  return require(marrow::load_rig(asset(name + ".json"), &atlas(atlas_name), options));
}

marrow::Image Assets::image(const std::string& atlas_name, std::string_view region) {
  const std::optional<marrow::Image> found = atlas(atlas_name).image(region);
  if (!found) throw std::runtime_error(atlas_name + ".atlas: no region named \"" + std::string(region) + '"');
  return *found;
}

marrow::Sprite Assets::prop(std::string_view name) {
  const marrow::Image picture =
      image(atlas("scenery/plants").image(name) ? "scenery/plants" : "scenery/buildings", name);
  const glm::vec2 pixels = picture.packing.original_size;
  return {.image = picture, .size = pixels * units_per_pixel, .pivot = {0.5F, foot_pixels / pixels.y}};
}

const marrow::Atlas& Assets::atlas(const std::string& name) {
  if (const auto known = atlases_.find(name); known != atlases_.end()) return known->second;
  marrow::Atlas loaded = require(textures_.load_atlas(asset(name + ".atlas")));
  if (upload_) {
    for (marrow::Page& page : loaded.pages) page.texture = upload_(textures_.find(page.texture)->picture, page);
  }
  return atlases_.emplace(name, std::move(loaded)).first->second;
}

}  // namespace samples
