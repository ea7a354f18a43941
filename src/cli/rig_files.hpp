// Finding and loading the files of an export.
#pragma once

#include <filesystem>

#include "marrow/atlas.hpp"
#include "marrow/result.hpp"
#include "raster/pages.hpp"

namespace marrow::cli {

struct AtlasChoice {
  std::filesystem::path file;  ///< Empty means the one beside the rig.
  raster::PageFileOptions pages;
};

struct RigFiles {
  std::filesystem::path skeleton;
  AtlasChoice atlas;
};

/// The one that was named, or else the one beside the rig.
Result<std::filesystem::path> find_atlas(const RigFiles& files);

/// Loads an atlas for a command that draws nothing, and throws `Failure` if it cannot. It reads an image only for a
/// page that has no size, and needs that only if the skeleton uses the page. A page's texture handle is its index.
[[nodiscard]] Atlas load_sized_atlas(const std::filesystem::path& file, const RigFiles& files);

}  // namespace marrow::cli
