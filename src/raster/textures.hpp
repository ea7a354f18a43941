// The pictures behind the texture handles of a draw list.
#pragma once

#include <deque>
#include <filesystem>

#include "marrow/atlas.hpp"
#include "marrow/result.hpp"
#include "raster/picture.hpp"

namespace marrow::raster {

/// There are no mipmaps: a mipmap filter reads the full-size picture, as `nearest` or `linear` by its first word.
struct Sampling {
  Filter minify = Filter::linear;
  Filter magnify = Filter::linear;
  bool repeat_x = false;
  bool repeat_y = false;
};

struct TextureData {
  Picture picture;
  Sampling sampling;
};

/// Handles count from 1, in the order that pictures are added.
class Textures {
 public:
  /// The picture must not be empty.
  Texture add(Picture picture, const Sampling& sampling = {});
  /// Samples it as the page says.
  Texture add_page(Picture picture, const Page& page);

  /// Loads an atlas and all its images. Each page comes back prepared, and with its handle.
  Result<Atlas> load_atlas(const std::filesystem::path& file);

  /// Null for a handle from elsewhere.
  [[nodiscard]] const TextureData* find(Texture texture) const;

 private:
  std::deque<TextureData> textures_;
};

}  // namespace marrow::raster
