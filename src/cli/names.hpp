// Names of a rig's parts and of their kinds, as the program reads and prints them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "marrow/rig.hpp"

namespace marrow::cli {

/// For an unknown name, these throw a `Failure` that lists the known ones.
[[nodiscard]] const ClipInfo& clip_named(const Rig& rig, std::string_view name);
[[nodiscard]] std::vector<SkinRef> skins_named(const Rig& rig, std::span<const std::string> names);

[[nodiscard]] std::string_view name_of(Blend blend);
[[nodiscard]] std::string_view name_of(ConstraintKind kind);
[[nodiscard]] std::string_view name_of(AttachmentKind kind);

}  // namespace marrow::cli
