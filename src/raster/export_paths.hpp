// Finds the other files of an export from the path of one of them.
#pragma once

#include <filesystem>

#include "marrow/atlas.hpp"
#include "marrow/result.hpp"

namespace marrow::raster {

[[nodiscard]] bool has_atlas_name(const std::filesystem::path& file);

/// For `hero-pro.json`, the first of `hero-pro`, `hero-pro-pma`, `hero` and `hero-pma` that has an atlas, and
/// failing that the folder's only one.
Result<std::filesystem::path> atlas_beside(const std::filesystem::path& skeleton);

/// The path of a page's image. Only its name is tested for leaving the atlas's folder; a link there may lead anywhere.
Result<std::filesystem::path> page_path(const Page& page, const std::filesystem::path& atlas_file,
                                        bool allow_outside = false);

}  // namespace marrow::raster
