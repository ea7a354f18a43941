#include "rig/worn_skins.hpp"

namespace marrow::rig {

const Attachment* WornSkins::find(const RigData& rig, Index name) const {
  if (name == 0) return nullptr;
  const Attachment* best = nullptr;
  std::size_t best_rank = 0;
  for (const Index candidate : rig.by_name.subspan(name - 1)) {
    const Attachment& attachment = rig.attachments[candidate];
    if (attachment.name != name) break;
    std::size_t rank = attachment.skin == rig.default_skin ? 1 : 0;
    for (std::size_t i = 0; i < skins.size(); ++i) {
      if (skins[i] == attachment.skin) rank = i + 2;
    }
    if (rank > 0 && rank >= best_rank) {
      best = &attachment;
      best_rank = rank;
    }
  }
  return best;
}

}  // namespace marrow::rig
