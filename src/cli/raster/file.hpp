#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string_view>
#include <system_error>

#include "marrow/result.hpp"

namespace marrow::raster {

/// Gives the reason if it fails.
[[nodiscard]] inline std::optional<Error> write_file(const std::filesystem::path& file, std::string_view bytes) {
  std::ofstream out(file, std::ios::binary);
  if (out << bytes << std::flush) return std::nullopt;
  return Error{file.string() + ": cannot write it: " + std::generic_category().message(errno)};
}

}  // namespace marrow::raster
