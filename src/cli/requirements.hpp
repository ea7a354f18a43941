// The names that a game's code uses, which `marrow check` can require of exports.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "marrow/result.hpp"
#include "marrow/rig.hpp"

namespace marrow::cli {

struct Requirement {
  enum class Kind : std::uint8_t { bone, slot, skin, animation, event, constraint, attachment, region };
  static constexpr auto kind_names = std::to_array<std::string_view>(
      {"bone", "slot", "skin", "animation", "event", "constraint", "attachment", "region"});

  Kind kind = Kind::bone;
  std::string name{};
  std::string skeleton{};  ///< The name of the file that it is for, without a folder. Empty means every skeleton.
};

/// From `KIND:NAME`.
Result<Requirement> parse_requirement(std::string_view text);

/// From a file with one `KIND:NAME` to a line. Throws `Failure` if it cannot be read, or has a line of another form.
[[nodiscard]] std::vector<Requirement> read_requirements(const std::filesystem::path& file);

/// `atlas` is the rig's, or null.
[[nodiscard]] bool is_met(const Requirement& requirement, const Rig& rig, const Atlas* atlas);

/// Such as `bone "hand"`.
[[nodiscard]] std::string subject_of(const Requirement& requirement);

}  // namespace marrow::cli
