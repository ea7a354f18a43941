#include "draw/look.hpp"

#include <algorithm>
#include <numeric>

#include "draw/patches.hpp"

namespace marrow::draw {

void Orderer::reserve(const rig::RigData& rig) {
  order_.reserve(rig.slots.size());
  moved_.reserve(rig.slots.size());
  taken_.reserve(rig.slots.size());
}

std::span<const std::uint16_t> Orderer::order(const rig::RigData& rig, std::span<const rig::OrderKey* const> keys) {
  order_.resize(rig.slots.size());
  std::iota(order_.begin(), order_.end(), std::uint16_t{0});
  for (const rig::OrderKey* key : keys) apply(*key);
  return order_;
}

void Orderer::apply(const rig::OrderKey& key) {
  const std::size_t count = key.folder.empty() ? order_.size() : key.folder.size();
  moved_.assign(count, none);
  taken_.assign(count, false);
  for (const auto [item, offset] : key.offsets) {
    moved_[item + static_cast<Index>(offset)] = item;
    taken_[item] = true;
  }
  Index unmoved = 0;
  for (Index& item : moved_) {
    if (item != none) continue;
    while (taken_[unmoved]) ++unmoved;
    item = unmoved++;
  }

  // A folder's slots take, in their new order, the places that they hold between them.
  taken_.assign(order_.size(), key.folder.empty());
  for (const Index slot : key.folder) taken_[slot] = true;
  auto next = moved_.begin();
  for (std::uint16_t& slot : order_) {
    if (taken_[slot]) slot = static_cast<std::uint16_t>(key.folder.empty() ? *next++ : key.folder[*next++]);
  }
}

void Look::reset(const rig::RigData& rig) {
  slots.assign(rig.slots.size(), {});
  deforms.clear();
  orders.clear();
  images.clear();
  others.reserve(rig.needs.paint_changes);
  drawn.reserve(rig.slots.size());
  deforms.reserve(2 * std::min<Index>(rig.needs.deforms, rig::count_of(rig.slots)));  // For a crossfade.
  orders.reserve(std::min<Index>(rig.needs.reorders, rig::count_of(rig.slots)));
  clipped.reserve(rig.needs.clipping ? 1 : 0);
}

const Image* Look::image(Index slot) const {
  const auto found = std::ranges::find(images, slot, &Stand::slot);
  return found != images.end() ? &found->image : nullptr;
}

Stretch Look::stretch(const rig::RigData& rig, Index first, Index end) const {
  constexpr std::uint64_t golden = 0x9E37'79B9'7F4A'7C15;
  const rig::Piece* const pieces = rig.pieces.data();
  const rig::Paint paint = pieces[slots[drawn[first]].piece].paint;
  std::uint64_t signature = golden;
  Index vertices = 0;
  Index indices = 0;
  Index at = first;
  for (; at < end; ++at) {
    const Shown& shown = slots[drawn[at]];
    const rig::Piece& piece = pieces[shown.piece];
    if (piece.paint != paint || (vertices + piece.mesh.vertices > Patches::max_vertices && at > first)) break;
    signature = (std::rotl(signature, 29) + (2 * shown.piece + (shown.colors == plain_colors ? 0 : 1))) * golden;
    vertices += piece.mesh.vertices;
    indices += piece.indices;
  }
  return {
      signature, vertices, indices, paint, static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(at - first)};
}

void Look::summarise(const rig::RigData& rig, Orderer& orderer, Face& face) {
  drawn.clear();
  clipped.clear();
  const rig::Attachment* clipping = nullptr;
  const auto end_clip_at = [&](Index slot) {
    if (clipping == nullptr || clipping->end_slot != slot) return;
    clipped.back().end = rig::count_of(drawn);
    clipping = nullptr;
  };

  for (const std::uint16_t slot : orderer.order(rig, orders)) {
    if (const Shown shown = slots[slot]; shown.piece != none) {
      const rig::Piece& piece = rig.pieces[shown.piece];
      if (piece.indices == 0 && rig.attachments[piece.attachment].kind == AttachmentKind::clipping) {
        if (rig.rules.clips_chain) end_clip_at(slot);
        if (clipping != nullptr) continue;
        clipping = &rig.attachments[piece.attachment];
        clipped.push_back({slot, rig::count_of(drawn), none});
        continue;
      }
      if (piece.indices != 0 && (shown.colors.light & opaque) != 0 &&
          (piece.paint != rig::Paint::nothing || image(slot) != nullptr))
        drawn.push_back(slot);
    }
    end_clip_at(slot);
  }
  if (clipping != nullptr) end_clip_at(clipping->end_slot);

  others.clear();
  face.simple = !drawn.empty() && clipped.empty() && images.empty();
  if (!face.simple) return;
  const Index end = rig::count_of(drawn);
  face.front = stretch(rig, 0, end);
  for (Index first = face.front.count; first < end; first += others.back().count)
    others.push_back(stretch(rig, first, end));
  face.has_others = !others.empty();
}

}  // namespace marrow::draw
