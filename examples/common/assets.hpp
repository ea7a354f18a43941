// The sample art in examples/assets, loaded by name.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <marrow/load.hpp>
#include <marrow/view.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "raster/textures.hpp"

namespace samples {

/// Throws if writing `output` would replace one of the files in examples/assets.
void require_not_asset(const std::filesystem::path& output);

/// Each atlas is read once, when it is first needed. What is missing or damaged throws.
class Assets {
 public:
  /// Hands a prepared page to a graphics API. Without it, the handles are those of `textures()`.
  using Upload = std::function<marrow::Texture(const marrow::raster::Picture&, const marrow::Page&)>;

  explicit Assets(Upload upload = {}) : upload_(std::move(upload)) {}

  /// Names are relative to examples/assets, and have no extension.
  marrow::Rig rig(const std::string& name, const std::string& atlas_name, const marrow::LoadOptions& options = {});
  marrow::Image image(const std::string& atlas_name, std::string_view region);
  /// A plant or a building, at the size that suits the hero, with its pivot at its foot.
  marrow::Sprite prop(std::string_view name);

  [[nodiscard]] const marrow::raster::Textures& textures() const { return textures_; }

 private:
  const marrow::Atlas& atlas(const std::string& name);

  Upload upload_;
  marrow::raster::Textures textures_;
  std::map<std::string, marrow::Atlas> atlases_;
};

}  // namespace samples
