// Finds the attachment that a name stands for under some skins.
#pragma once

#include <memory_resource>
#include <vector>

#include "rig/data.hpp"

namespace marrow::rig {

/// The skins that one character wears over the default skin.
struct WornSkins {
  explicit WornSkins(std::pmr::memory_resource* memory) : skins(memory) {}

  /// `name` is a `RigData::name_id`. Null if neither these skins nor the default skin have it.
  [[nodiscard]] const Attachment* find(const RigData& rig, Index name) const;

  std::pmr::vector<Index> skins;  ///< Later ones win.
};

}  // namespace marrow::rig
