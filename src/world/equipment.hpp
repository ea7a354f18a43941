// What follows from a character's skins and slot overrides: the attachments that are pinned, and the adjustments.
#pragma once

#include "world/data.hpp"

namespace marrow::world {

/// Whether an override has any part in `WornSkins::pinned`.
inline bool pins(const SlotOverride& values, const SlotOverrideNames& names) {
  return values.attachment_id || values.quad || names.attachment.owner;
}

/// Whether an override has a `slots::SlotAdjustment`.
inline bool adjusts(const SlotOverride& values) {
  return values.hidden || values.material || values.image || values.dark;
}

/// Each works its list out afresh.
void find_pinned(const rig::RigData& rig, const OverrideLists& overrides, rig::WornSkins& skins);
void find_adjustments(const OverrideLists& overrides, CompactVector<slots::SlotAdjustment>& adjustments);

/// Brings a character up to date after a change to its slot overrides. The attachments that they choose and their
/// colours wait for the next pose. The rest needs none, and so shows at once.
void refresh_equipment(const InstanceRef& ref);

}  // namespace marrow::world
