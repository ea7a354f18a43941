// Finds the attachment that a slot shows, given the name that is set on it and the skins that are worn.
#pragma once

#include <algorithm>
#include <memory_resource>

#include "base/compact_vector.hpp"
#include "rig/skin_data.hpp"

namespace marrow::rig {

/// One of the rig's skins, or one that was made later.
struct WornSkin {
  friend bool operator==(const WornSkin&, const WornSkin&) = default;

  [[nodiscard]] const Skin& activates(const RigData& rig) const { return made ? made->activates : rig.skins[index]; }

  Index index = none;
  std::shared_ptr<const SkinData> made{};
};

/// An attachment that a slot shows whatever its name and the skins say, because an override has chosen it.
struct PinnedAttachment {
  Index slot = none;
  const Attachment* attachment = nullptr;
  std::shared_ptr<const SkinData> owner{};  ///< Null unless it belongs to a skin that was made later.
};

/// What one character wears over the default skin.
struct WornSkins {
  explicit WornSkins(std::pmr::memory_resource* memory) : skins(memory), pinned(memory), last_posed(memory) {}

  void clear() {
    skins.clear();
    pinned.clear();
    last_posed.clear();
  }

  /// `name` is a `RigData::name_id`. Null if neither these skins nor the default skin have it.
  [[nodiscard]] const Attachment* find(const RigData& rig, Index name) const;

  /// The same for a name that only a skin made later can have. It also gives that skin.
  [[nodiscard]] PinnedAttachment find_made(Index slot, std::string_view name) const;

  /// The same as `find`, but a pinned attachment wins.
  [[nodiscard]] const Attachment* shown(const RigData& rig, Index slot, Index name) const {
    for (const PinnedAttachment& pin : pinned) {
      if (pin.slot == slot) return pin.attachment;
    }
    return find(rig, name);
  }

  /// Whether `shown` is sure to give the same for both.
  [[nodiscard]] bool shows_same_as(const WornSkins& other) const {
    return pinned.empty() && other.pinned.empty() && std::ranges::equal(skins, other.skins);
  }

  CompactVector<WornSkin> skins;           ///< Later ones win.
  CompactVector<PinnedAttachment> pinned;  ///< At most one for each slot.
  /// The made skins of the last pose before a change. Slots point into them until the next pose.
  CompactVector<std::shared_ptr<const SkinData>> last_posed;
};

}  // namespace marrow::rig
