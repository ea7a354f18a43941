#pragma once

#include <optional>
#include <string_view>

#include "format/description.hpp"

namespace marrow::format {

/// The format that an editor version writes, or nothing unless the text starts with two numbers, as in `4.2.22`.
/// Throws for a version that Marrow does not read.
std::optional<Version> parse_version(std::string_view text);

/// Throws a message that gives the version found, those supported and what to do.
[[noreturn]] void refuse_version(std::string_view text);

}  // namespace marrow::format
