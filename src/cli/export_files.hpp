// Finds the exports in a folder, for `marrow check`.
#pragma once

#include <filesystem>
#include <vector>

#include "marrow/result.hpp"

namespace marrow::cli {

/// The skeletons and atlases in the folder and below it, sorted. It leaves out names that start with a full stop, links
/// to folders, and valid JSON that is no skeleton. Finding nothing is an error, as is a folder that cannot be read.
Result<std::vector<std::filesystem::path>> exports_in(const std::filesystem::path& folder);

}  // namespace marrow::cli
