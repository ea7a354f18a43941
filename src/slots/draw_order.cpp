#include "slots/draw_order.hpp"

#include <numeric>

namespace marrow::slots {

void DrawOrderSolver::reserve(const rig::RigData& rig) {
  order_.reserve(rig.slots.size());
  moved_.reserve(rig.slots.size());
  taken_.reserve(rig.slots.size());
  in_folder_.reserve(rig.slots.size());
}

std::span<const std::uint16_t> DrawOrderSolver::solve(const rig::RigData& rig,
                                                      std::span<const rig::DrawOrderKey* const> keys) {
  order_.resize(rig.slots.size());
  std::iota(order_.begin(), order_.end(), std::uint16_t{0});
  for (const rig::DrawOrderKey* key : keys) apply(*key);
  return order_;
}

void DrawOrderSolver::apply(const rig::DrawOrderKey& key) {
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
  in_folder_.assign(order_.size(), key.folder.empty());
  for (const Index slot : key.folder) in_folder_[slot] = true;
  auto next = moved_.begin();
  for (std::uint16_t& slot : order_) {
    if (in_folder_[slot]) slot = static_cast<std::uint16_t>(key.folder.empty() ? *next++ : key.folder[*next++]);
  }
}

}  // namespace marrow::slots
