#include "draw/cpu/recolor.hpp"

#include <hwy/base.h>

#include <cstring>

namespace marrow::draw {
namespace {

void fill_word(std::uint8_t* first, const std::uint8_t* end, std::size_t stride, std::uint32_t word) {
  HWY_UNROLL(4)
  for (; first < end; first += stride) std::memcpy(first, &word, sizeof word);
}

}  // namespace

void recolor(const WriteJob& job, const SlotItem& item, const SlotItem& model, std::uint8_t* vertices) {
  const std::size_t stride = job.encoding.count * sizeof(float);
  const std::array<Index, 3> places = job.encoding.color_words;
  const auto fill = [&](slots::Colors colors, std::uint8_t* end, std::size_t count) {
    const VertexColors own = vertex_colors(colors, job.items.tint_of(item), item.use);
    job.note_losses(own);
    const std::array words{own.light, own.dark, own.texture};
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (places[i] != none) fill_word(end - count * stride + places[i] * sizeof(float), end, stride, words[i]);
    }
  };

  // Slots in a row that need the same colours are filled together.
  const bool same_style = has_same_style(item, model);
  const slots::SlotState* const states = item.colored ? item.states->slots.data() : nullptr;
  const slots::SlotState* const model_states = model.states->slots.data();
  slots::Colors waiting_colors;
  std::size_t waiting = 0;
  for (const Index slot : std::span{model.states->drawn}.subspan(model.first, model.count)) {
    const slots::SlotState& written = model_states[slot];
    const slots::Colors colors = item.colored ? states[slot].colors : written.setup_colors();
    const bool right = same_style && colors == written.colors;
    if (waiting > 0 && (right || colors != waiting_colors)) fill(waiting_colors, vertices, std::exchange(waiting, 0));
    vertices += written.drawable->mesh.vertices * stride;
    if (right) continue;
    waiting_colors = colors;
    waiting += written.drawable->mesh.vertices;
  }
  if (waiting > 0) fill(waiting_colors, vertices, waiting);
}

}  // namespace marrow::draw
