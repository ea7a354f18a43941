// Paths from UTF-8. On Windows, GCC 12's library would take a narrow string for Latin-1.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace marrow::raster {

inline std::filesystem::path path_of(std::string_view text) { return std::u8string(text.begin(), text.end()); }

}  // namespace marrow::raster
