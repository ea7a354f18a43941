#include "world/everyone.hpp"

namespace marrow::world {
namespace {

constexpr std::size_t items_to_a_gap = 16;  // At least.

}  // namespace

const detail::ViewData& Everyone::view(detail::WorldData& data) {
  if (std::exchange(known_, true)) return view_;
  fill_view(data, view_, {});
  const std::size_t spare = view_.items.size() / items_to_a_gap;
  if (view_.items.capacity() < view_.items.size() + spare) view_.items.reserve(view_.items.size() + 2 * spare);
  view_.unsorted.reserve(view_.items.capacity());
  view_.ranks.reserve(view_.items.capacity());
  if (!view_.spare_ranks.empty()) view_.spare_ranks.reserve(view_.items.capacity());
  gaps_ = 0;
  last_ = {0, INT32_MIN};
  for (const detail::ViewData::Item& item : view_.items) {
    draw::Face& face = item.block->faces[item.index];
    face.item = static_cast<Index>(&item - view_.items.data());
    last_ = {face.style.layer, face.style.order};
  }
  return view_;
}

void Everyone::spawned(Block& block, Index lane) {
  draw::Face& face = block.faces[lane];
  if (!known_ || !face.style.visible) return;
  const std::pair rank{face.style.layer, face.style.order};
  if (rank < std::exchange(last_, rank) || view_.items.size() == view_.items.capacity()) return forget();
  face.item = rig::count_of(view_.items);
  view_.items.push_back({.block = &block, .index = lane, .layer = face.style.layer});
}

void Everyone::moved(Block& block, Index lane) {
  const draw::Face& face = block.faces[lane];
  if (known_ && face.style.visible)
    view_.items[face.item] = {.block = &block, .index = lane, .layer = face.style.layer};
}

void Everyone::despawning(const Block& block, Index lane) {
  const draw::Face& face = block.faces[lane];
  if (!known_ || !face.style.visible) return;
  view_.items[face.item] = {.layer = max_layers};
  if (++gaps_ * items_to_a_gap > view_.items.size()) forget();
}

}  // namespace marrow::world
