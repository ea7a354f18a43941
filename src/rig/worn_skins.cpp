#include "rig/worn_skins.hpp"

namespace marrow::rig {

const Attachment* WornSkins::find(const RigData& rig, Index name) const {
  if (name == 0) return nullptr;
  const Attachment* best = nullptr;
  std::size_t best_rank = 0;  // The default skin's is 1, and those of the skins worn go up from 2.
  for (const Index candidate : rig.by_name.subspan(std::min(name - 1, count_of(rig.by_name)))) {
    const Attachment& attachment = rig.attachments[candidate];
    if (attachment.name != name) break;
    std::size_t rank = attachment.skin == rig.default_skin ? 1 : 0;
    for (std::size_t i = 0; i < skins.size(); ++i) {
      if (skins[i].index == attachment.skin) rank = i + 2;
    }
    if (rank > 0 && rank >= best_rank) {
      best = &attachment;
      best_rank = rank;
    }
  }
  for (std::size_t i = skins.size(); i-- > 0 && i + 2 > best_rank;) {
    if (const Attachment* const made = skins[i].made ? skins[i].made->find(name) : nullptr) return made;
  }
  return best;
}

PinnedAttachment WornSkins::find_made(Index slot, std::string_view name) const {
  for (std::size_t at = skins.size(); at-- > 0;) {
    const std::shared_ptr<const SkinData>& made = skins[at].made;
    if (const Attachment* const found = made ? made->find(slot, name) : nullptr) return {slot, found, made};
  }
  return {};
}

}  // namespace marrow::rig
