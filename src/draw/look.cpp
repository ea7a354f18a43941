#include "draw/look.hpp"

#include <algorithm>
#include <numeric>

#include "draw/patches.hpp"

namespace marrow::draw {
namespace {

std::uint64_t scramble(std::uint64_t bits) {
  constexpr std::uint64_t golden = 0x9E37'79B9'7F4A'7C15;
  bits *= golden;
  bits = (bits ^ bits >> 29U) * golden;
  return bits ^ bits >> 32U;
}

/// A signature is the sum of these and a hash of the order, so that one slot's can be traded for another.
std::uint64_t share_of(const Look::Shown& shown) {
  return scramble(2 * std::uint64_t{shown.piece} + (shown.colors == plain_colors ? 1 : 2));
}

bool is_drawn(const Look::Shown& shown) { return shown.piece != none && (shown.colors.light & opaque) != 0; }

}  // namespace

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
  const rig::Piece* const pieces = rig.pieces.data();
  const rig::Paint paint = pieces[slots[drawn[first]].piece].paint;
  constexpr std::uint64_t odd = 0xD134'2543'DE82'EF95;
  std::uint64_t order = 1;
  std::uint64_t shares = 0;
  Index vertices = 0;
  Index indices = 0;
  Index at = first;
  for (; at < end; ++at) {
    const Shown& shown = slots[drawn[at]];
    const rig::Piece& piece = pieces[shown.piece];
    if (piece.paint != paint || (vertices + piece.mesh.vertices > Patches::max_vertices && at > first)) break;
    order = (std::rotl(order, 29) + drawn[at]) * odd;
    shares += share_of(shown);
    vertices += piece.mesh.vertices;
    indices += piece.indices;
  }
  return {order + shares,
          vertices,
          indices,
          paint,
          static_cast<std::uint16_t>(first),
          static_cast<std::uint16_t>(at - first)};
}

bool Look::show(const rig::RigData& rig, Index slot, Shown shown, Face& face) {
  const Shown old = std::exchange(slots[slot], shown);
  if (old.piece == shown.piece && is_drawn(old) == is_drawn(shown) && share_of(old) == share_of(shown)) return true;
  if (!face.simple || !is_drawn(old) || !is_drawn(shown)) return false;
  const rig::Piece& a = rig.pieces[old.piece];
  const rig::Piece& b = rig.pieces[shown.piece];
  if (a.indices != b.indices || a.mesh.vertices != b.mesh.vertices || a.paint != b.paint) return false;

  const auto place = std::ranges::find(drawn, slot) - drawn.begin();
  if (place == std::ssize(drawn)) return false;
  const auto holds = [place](const Stretch& stretch) { return place < stretch.first + stretch.count; };
  (holds(face.front) ? face.front : *std::ranges::find_if(others, holds)).signature += share_of(shown) - share_of(old);
  return true;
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
      if (piece.indices != 0 && is_drawn(shown) && (piece.paint != rig::Paint::nothing || image(slot) != nullptr))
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
