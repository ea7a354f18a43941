// Lays out a `SkinData` from copies of attachments.
#pragma once

#include <cstddef>
#include <map>
#include <memory_resource>
#include <optional>
#include <set>
#include <span>
#include <string_view>

#include "rig/skin_data.hpp"

namespace marrow::compile {

/// Null if that skin of the rig has no such attachment.
const rig::Attachment* find_attachment(const rig::RigData& rig, Index skin, rig::SlotName name);

/// One attachment of the skin, as a copy of another with some changes. Numbers are those of the skin's rig.
struct SkinPart {
  const rig::Attachment* from = nullptr;
  bool in_rig = false;  ///< The skin's rig holds `from`, so its arrays can be shared.
  Index source = none;  ///< See `Attachment::source`.
  Index end_slot = none;
  std::optional<Image> image{};
  glm::vec4 tint{1};
};

struct SkinPlan {
  std::string_view name{};
  std::map<rig::SlotName, SkinPart> parts{};
  std::set<Index> bones{};  ///< With `constraints`, what wearing the skin activates.
  std::set<Index> constraints{};
  /// From the bone numbers in the parts' meshes to the rig's. Empty if they are the same.
  std::span<const Index> bone_numbers{};
};

/// Throws `std::runtime_error` for a path that the rig cannot follow, and for a skin of more than `budget` bytes.
marrow::Skin build_skin(const Rig& rig, const SkinPlan& plan, std::pmr::memory_resource* memory, std::size_t budget);

}  // namespace marrow::compile
