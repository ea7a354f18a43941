// Compares what `marrow trace` prints with what the official runtime gave. README.md describes both.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace marrow::test {

/// A sentence about the first thing that differs, or nothing.
using Difference = std::optional<std::string>;

/// Throws if `traced` lacks a member that every sample has.
[[nodiscard]] Difference compare_sample(const nlohmann::json& expected, const nlohmann::json& traced);

}  // namespace marrow::test
