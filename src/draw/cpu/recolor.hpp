// Items that show the same meshes are all written in the colours of one of them, the *model*, since most have the same.
// This corrects the others.
#pragma once

#include "draw/cpu/kernels.hpp"

namespace marrow::draw {

inline bool has_same_style(const SlotItem& item, const SlotItem& model) {
  return item.tint == model.tint && item.use == model.use;
}

inline bool may_differ_in_color(const SlotItem& item, const SlotItem& model) {
  return &item != &model && (item.colored || model.colored || !has_same_style(item, model));
}

/// `vertices` are the item's, as `WriteJob::encoding` packs them.
void recolor(const WriteJob& job, const SlotItem& item, const SlotItem& model, std::uint8_t* vertices);

}  // namespace marrow::draw
