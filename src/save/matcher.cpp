#include "save/matcher.hpp"

#include <algorithm>
#include <string>

#include "rig/skin_data.hpp"
#include "save/names.hpp"

namespace marrow::save {

Matcher::Matcher(const SaveNames& names) : names_(names), eases_(all_eases(names)) {}

void Matcher::report(const Rig* rig, MissingKind kind, Name name) {
  if (!reported_.emplace(rig != nullptr ? rig::data_of(*rig).tag : 0, kind, name).second) return;
  missing_.push_back({kind, std::string(name), rig != nullptr ? std::optional{*rig} : std::nullopt});
}

const Rig* Matcher::rig(Name name) {
  const Rig* const found = value_in(names_.rigs, name);
  if (found == nullptr) report(nullptr, MissingKind::rig, name);
  return found;
}

BoneId Matcher::bone(const Rig& rig, Name name) { return reporting(rig.find_bone(name), rig, MissingKind::bone, name); }
SlotId Matcher::slot(const Rig& rig, Name name) { return reporting(rig.find_slot(name), rig, MissingKind::slot, name); }
ClipId Matcher::clip(const Rig& rig, Name name) { return reporting(rig.find_clip(name), rig, MissingKind::clip, name); }

ConstraintId Matcher::constraint(const Rig& rig, Name name, ConstraintKind kind) {
  const rig::Catalog<ConstraintInfo>& list = rig::data_of(rig).constraint_list;
  const auto name_of = [&list](Index index) { return list.items[index].name; };
  for (auto at = std::ranges::lower_bound(list.by_name, name, {}, name_of);
       at != list.by_name.end() && name_of(*at) == name; ++at) {
    if (list.items[*at].kind == kind) return list.items[*at].id;
  }
  report(&rig, MissingKind::constraint, name);
  return {};
}

AttachmentId Matcher::attachment(const Rig& rig, SlotId slot, const SavedAttachment& saved) {
  const rig::RigData& data = rig::data_of(rig);
  const SkinId skin = rig.find_skin(saved.skin);
  for (Index after = data.name_id(slot.index, saved.name); after != 0 && after <= data.by_name.size(); ++after) {
    const AttachmentInfo& info = data.attachment_list[data.by_name[after - 1]];
    if (info.slot != slot || info.name != saved.name) break;
    if (info.skin == skin) return info.id;
  }
  report(&rig, MissingKind::attachment, saved.name);
  return {};
}

std::optional<SkinRef> Matcher::skin(const Rig& rig, const SavedSkin& saved) {
  if (saved.made) {
    for (const Skin& skin : names_.skins) {
      const bool fits = rig::data_of(detail::Access::data(skin)->rig).tag == rig::data_of(rig).tag;
      if (fits && skin.name() == saved.name) return skin.operator SkinRef();
    }
  } else if (const SkinId id = rig.find_skin(saved.name)) {
    return SkinRef(id);
  }
  report(&rig, MissingKind::skin, saved.name);
  return std::nullopt;
}

std::optional<Texture> Matcher::texture(const Rig& rig, const SavedImage& saved) {
  if (saved.is_page) {
    const std::span<const Page> pages = rig.pages();
    const auto page = std::ranges::find(pages, saved.texture, &Page::name);
    if (page != pages.end()) return page->texture;
  } else if (const Texture* const texture = value_in(names_.textures, saved.texture)) {
    return *texture;
  }
  report(&rig, MissingKind::texture, saved.texture);
  return std::nullopt;
}

Ease Matcher::ease(const Rig& rig, Name name) {
  const Ease* const found = reporting(value_in(eases_, name), rig, MissingKind::ease, name);
  return found != nullptr ? *found : nullptr;
}

}  // namespace marrow::save
