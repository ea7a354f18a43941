// Writing files without losing what was there.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "marrow/result.hpp"

namespace marrow::raster {

/// Writes a new file beside `file` and renames it into place, so a failure leaves the old contents whole.
/// A symbolic link stays, and its target is replaced. A device or a pipe is written directly.
/// Returns the reason if it fails.
[[nodiscard]] std::optional<Error> write_file(const std::filesystem::path& file, std::string_view bytes);

/// Returns an error if `output` is the same file as one of `inputs`, however either path is spelt or linked.
[[nodiscard]] std::optional<Error> check_not_input(const std::filesystem::path& output,
                                                   std::span<const std::filesystem::path> inputs);

}  // namespace marrow::raster
