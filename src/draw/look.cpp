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
  drawn.reserve(rig.slots.size());
  deforms.reserve(4 * std::min<Index>(rig.needs.deforms, rig::count_of(rig.slots)));  // Two keys of two clips.
  orders.reserve(std::min<Index>(rig.needs.reorders, rig::count_of(rig.slots)));
  clipped.reserve(rig.needs.clipping ? 1 : 0);
}

const Image* Look::image(Index slot) const {
  const auto found = std::ranges::find(images, slot, &Stand::slot);
  return found != images.end() ? &found->image : nullptr;
}

void Look::summarise(const rig::RigData& rig, Orderer& orderer) {
  drawn.clear();
  clipped.clear();
  std::size_t vertex_sum = 0;
  indices = 0;
  bool uniform = true;
  const rig::Attachment* clipping = nullptr;
  const auto end_clip_at = [&](Index slot) {
    if (clipping == nullptr || clipping->end_slot != slot) return;
    clipped.back().end = rig::count_of(drawn);
    clipping = nullptr;
  };

  for (const std::uint16_t slot : orderer.order(rig, orders)) {
    if (const Shown shown = slots[slot]; shown.piece != none) {
      const rig::Piece& piece = rig.pieces[shown.piece];
      if (const rig::Attachment& attachment = rig.attachments[piece.attachment];
          piece.indices == 0 && attachment.kind == AttachmentKind::clipping) {
        if (rig.rules.clips_chain) end_clip_at(slot);
        if (clipping != nullptr) continue;
        clipping = &attachment;
        clipped.push_back({slot, rig::count_of(drawn), none});
        continue;
      }
      if (piece.indices != 0 && (shown.colors.light & opaque) != 0 &&
          (piece.paint != rig::Paint::nothing || image(slot) != nullptr)) {
        uniform = uniform && (drawn.empty() || piece.paint == paint);
        paint = piece.paint;
        drawn.push_back(slot);
        vertex_sum += piece.mesh.vertices;
        indices += piece.indices;
      }
    }
    end_clip_at(slot);
  }
  if (clipping != nullptr) end_clip_at(clipping->end_slot);

  vertices = static_cast<Index>(vertex_sum);
  if (!uniform || drawn.empty() || !clipped.empty() || !images.empty() || vertex_sum > Patches::max_vertices)
    paint = rig::Paint::nothing;
}

}  // namespace marrow::draw
