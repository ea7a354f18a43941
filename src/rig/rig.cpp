#include "marrow/rig.hpp"

#include <algorithm>
#include <utility>

#include "rig/data.hpp"
#include "rig/packing.hpp"

namespace marrow {

Index detail::RigData::name_id(Index slot, std::string_view name) const {
  const auto key_of = [this](Index index) {
    return std::pair{attachment_list[index].slot.index, attachment_list[index].name};
  };
  const auto found = std::ranges::lower_bound(by_name, std::pair{slot, name}, {}, key_of);
  if (found != by_name.end() && key_of(*found) == std::pair{slot, name}) return attachments[*found].name;
  const auto unfilled = std::ranges::lower_bound(unfilled_names, rig::SlotName{slot, name});
  if (unfilled == unfilled_names.end() || *unfilled != rig::SlotName{slot, name}) return 0;
  return count_of(by_name) + 1 + static_cast<Index>(unfilled - unfilled_names.begin());
}

std::string_view detail::RigData::name_of(Index name_id) const {
  if (name_id == 0) return "";
  return name_id <= by_name.size() ? attachment_list[by_name[name_id - 1]].name
                                   : unfilled_names[name_id - 1 - by_name.size()].name;
}

const rig::Attachment& rig::quad_attachment() {
  struct Pair {
    Attachment attachment{.frames = {&drawable, 1}, .reach = {}, .lengths = {}, .made_name = ""};
    Drawable drawable{
        .mesh = {.vertices = 4}, .triangles = quad_triangles.data(), .indices = 6, .attachment = &attachment};
  };
  static const Pair quad;
  return quad.attachment;
}

std::string_view Rig::version() const noexcept { return data_->version; }
const ExportInfo& Rig::export_info() const noexcept { return data_->export_info; }

std::span<const BoneInfo> Rig::bones() const noexcept { return data_->bone_list.items; }
std::span<const SlotInfo> Rig::slots() const noexcept { return data_->slot_list.items; }
std::span<const SkinInfo> Rig::skins() const noexcept { return data_->skin_list.items; }
std::span<const ClipInfo> Rig::clips() const noexcept { return data_->clip_list.items; }
std::span<const EventInfo> Rig::events() const noexcept { return data_->event_list.items; }
std::span<const ConstraintInfo> Rig::constraints() const noexcept { return data_->constraint_list.items; }
std::span<const AttachmentInfo> Rig::attachments() const noexcept { return data_->attachment_list; }
std::span<const Page> Rig::pages() const noexcept { return data_->pages; }

BoneId Rig::find_bone(std::string_view name) const noexcept { return data_->bone_list.find(name); }
SlotId Rig::find_slot(std::string_view name) const noexcept { return data_->slot_list.find(name); }
SkinId Rig::find_skin(std::string_view name) const noexcept { return data_->skin_list.find(name); }
ClipId Rig::find_clip(std::string_view name) const noexcept { return data_->clip_list.find(name); }
EventId Rig::find_event(std::string_view name) const noexcept { return data_->event_list.find(name); }
ConstraintId Rig::find_constraint(std::string_view name) const noexcept { return data_->constraint_list.find(name); }

std::vector<BoneId> Rig::subtree(BoneRef bone) const noexcept {
  const Query<Index> top = resolve(data_->bone_list, bone);
  if (!top) return {};
  std::vector<BoneId> found{bones()[*top].id};
  for (const BoneInfo& next : bones().subspan(*top + 1)) {
    if (next.parent && std::ranges::binary_search(found, next.parent.index, {}, &BoneId::index))
      found.push_back(next.id);
  }
  return found;
}

std::span<const std::uint32_t> Rig::used_regions() const noexcept { return data_->used_regions; }
std::span<const std::string> Rig::warnings() const noexcept { return data_->warnings; }
RigBytes Rig::bytes() const noexcept { return data_->bytes; }

}  // namespace marrow
