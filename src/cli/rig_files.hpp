// Finding and loading the files of an export.
#pragma once

#include <filesystem>

#include "marrow/atlas.hpp"
#include "marrow/result.hpp"
#include "raster/textures.hpp"

namespace marrow::cli {

struct AtlasChoice {
  std::filesystem::path file;  ///< Empty means the one beside the rig.
  raster::PageOptions pages;
};

struct RigFiles {
  std::filesystem::path skeleton;
  AtlasChoice atlas;
};

/// The one that was named, or else the one beside the rig.
Result<std::filesystem::path> find_atlas(const RigFiles& files);

Result<glm::ivec2> image_size(const Page& page, const std::filesystem::path& atlas_file,
                              const raster::PageOptions& options);

/// Reads an image only for a page that has no size. A page's texture handle is its index.
Result<Atlas> load_sized_atlas(const std::filesystem::path& file, const raster::PageOptions& options);

}  // namespace marrow::cli
