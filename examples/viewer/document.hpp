// An export, loaded and on the GPU.
#pragma once

#include <filesystem>
#include <marrow/rig.hpp>
#include <optional>
#include <string>
#include <vector>

#include "file_watch.hpp"
#include "gl_renderer.hpp"

namespace viewer {

struct Source {
  std::filesystem::path skeleton{};
  std::filesystem::path atlas{};        ///< Empty means the one beside the skeleton.
  std::optional<bool> premultiplied{};  ///< Empty lets the atlas and the pixels decide.
};

struct Document {
  Source source;
  marrow::Rig rig;
  std::vector<renderers::GlTexture> textures;
  std::vector<std::string> warnings;
  bool premultiplied = false;  ///< Whether any image file was taken as premultiplied.
};

/// A missing atlas, image or region is only a warning, since the rest is still worth seeing.
/// Every file that it tries goes into `watch`, even if the load fails.
marrow::Result<Document> load_document(const Source& source, bool allow_outside_pages, FileWatch& watch);

}  // namespace viewer
