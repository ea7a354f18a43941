#include "world/equipment.hpp"

namespace marrow {

using namespace world;

void world::find_pinned(const rig::RigData& rig, const OverrideLists& overrides, rig::WornSkins& skins) {
  skins.pinned.clear();
  for (std::size_t at = 0; at < overrides.slots.size(); ++at) {
    const auto& [part, values] = overrides.slots[at];
    const Index slot = part.index;
    if (!chooses_attachment(values)) continue;
    if (!skins.pinned.empty() && skins.pinned.back().slot == slot) skins.pinned.pop_back();
    rig::PinnedAttachment pin;
    if (values.quad) pin = {slot, &rig::quad_attachment()};
    if (values.attachment_id) pin = {slot, &rig.attachments[values.attachment_id.index]};
    if (overrides.slot_names[at].attachment.owner) pin = skins.find_made(slot, *values.attachment);
    if (pin.attachment != nullptr) skins.pinned.push_back(std::move(pin));
  }
}

void world::find_adjustments(const OverrideLists& overrides, CompactVector<slots::SlotAdjustment>& adjustments) {
  adjustments.clear();
  for (std::size_t at = 0; at < overrides.slots.size(); ++at) {
    const auto& [part, values] = overrides.slots[at];
    if (!adjusts(values)) continue;
    adjustments.push_back({part.index, values.hidden, values.dark.has_value(), values.material, values.image,
                           values.quad, values.image_for.value_or(""), overrides.slot_names[at].image_for.id});
  }
}

void world::refresh_equipment(const InstanceRef& ref) {
  const OverrideLists& overrides = ref.instance().overrides;
  find_pinned(ref.rig(), overrides, ref.block->edit_skins(ref.lane));

  slots::SlotStates& states = ref.block->slot_states[ref.lane];
  const auto shows_at_once = [&states] {
    return states.has_own_materials() || std::ranges::any_of(states.adjustments, &slots::SlotAdjustment::hidden);
  };
  const bool showed = shows_at_once();
  find_adjustments(overrides, states.adjustments);
  if (!showed && !shows_at_once()) return;
  states.summarise(ref.rig(), ref.world->threads.main().draw_order, ref.block->draw_headers[ref.lane].summary);
  ref.world->note(Change::pose);
}

Status Character::set_skins(std::span<const SkinRef> skins) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const rig::RigData& rig = ref.rig();
  for (const SkinRef& skin : skins) {
    if (skin.made != nullptr) {
      if (rig::data_of(skin.made->rig).tag != rig.tag) return Status::wrong_rig;
    } else if (const Query<Index> found = resolve(rig.skin_list, skin); !found) {
      return found.error();
    }
  }

  // The old skins go last, since they may be all that keeps the new ones alive.
  rig::WornSkins& worn = ref.block->edit_skins(ref.lane);
  const auto old_count = std::ssize(worn.skins);
  for (const SkinRef& skin : skins) {
    if (skin.made != nullptr) ref.world->reserve_scratch(skin.made->scratch_sizes);
    worn.skins.push_back(skin.made != nullptr ? rig::WornSkin{none, skin.made->shared_from_this()}
                                              : rig::WornSkin{*resolve(rig.skin_list, skin)});
  }
  worn.skins.erase(worn.skins.begin(), worn.skins.begin() + old_count);
  find_pinned(rig, ref.instance().overrides, worn);
  ref.world->note(Change::command);
  return Status::ok;
}

Query<std::span<const SkinRef>> Character::skins() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  std::pmr::vector<SkinRef>& list = ref.world->answers.skins;
  list.clear();
  for (const rig::WornSkin& skin : ref.skins().skins) {
    SkinRef& listed = list.emplace_back(skin.made ? skin.made->name : ref.rig().skin_list.items[skin.index].name);
    listed.made = skin.made.get();
    if (!skin.made) listed.id = ref.rig().skin_list.items[skin.index].id;
  }
  return std::span<const SkinRef>{list};
}

}  // namespace marrow
