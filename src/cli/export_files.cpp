#include "export_files.hpp"

#include <algorithm>
#include <fstream>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "raster/export_paths.hpp"

namespace marrow::cli {
namespace {

namespace fs = std::filesystem;

/// A file that does not parse may be a damaged skeleton, so it does not count.
bool is_other_json(const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  const auto json = nlohmann::json::parse(in, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  if (json.is_discarded()) return false;
  // In a script for `marrow trace`, "skeleton" is a path.
  const bool has_header = json.contains("skeleton") && json["skeleton"].is_object();
  return !has_header && !json.contains("bones");
}

bool is_export(const fs::path& file) {
  std::string name = file.filename().string();
  std::ranges::transform(name, name.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  const auto ends_with = [&name](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&name](std::string_view ending) { return name.ends_with(ending); });
  };
  if (raster::has_atlas_name(file) || ends_with({".skel", ".skel.bytes"})) return true;
  return ends_with({".json", ".json.txt", ".json.bytes"}) && !is_other_json(file);
}

}  // namespace

Result<std::vector<fs::path>> exports_in(const fs::path& folder) {
  std::vector<fs::path> files;
  try {
    for (fs::recursive_directory_iterator entry(folder); entry != fs::recursive_directory_iterator(); ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if ((entry->is_regular_file() || !entry->exists()) && is_export(entry->path())) {
        files.push_back(entry->path());  // A broken link is kept, so that it is reported.
      }
    }
  } catch (const fs::filesystem_error& error) {
    return Error{"the folder, or one in it, cannot be read: " + error.code().message()};
  }
  if (files.empty()) return Error{"there is no skeleton or atlas in this folder"};
  std::ranges::sort(files);
  return files;
}

}  // namespace marrow::cli
