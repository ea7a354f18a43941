// The pictures behind the texture handles of a draw list.
#pragma once

#include <deque>
#include <filesystem>
#include <optional>

#include "marrow/atlas.hpp"
#include "marrow/result.hpp"
#include "raster/picture.hpp"

namespace marrow::raster {

/// There are no mipmaps: such a filter reads the full picture, in the way that the first word of its name says.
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

struct PageOptions {
  bool allow_outside = false;  ///< Follows a page's name even out of the atlas's folder.
  bool premultiply = false;    ///< Converts straight pages, and marks them so in the atlas.
};

/// Handles count from 1, in the order that pictures are added.
class Textures {
 public:
  /// The picture must not be empty.
  Texture add(Picture picture, const Sampling& sampling = {});

  /// Loads an atlas and its images. Each page comes back with its handle, and with a size if it had none.
  Result<Atlas> load_atlas(const std::filesystem::path& file, const PageOptions& options = {});

  /// Null for a handle from elsewhere.
  [[nodiscard]] const TextureData* find(Texture texture) const;

 private:
  std::deque<TextureData> textures_;
};

}  // namespace marrow::raster
