#include "draw/cpu/recolor.hpp"

#include <cstring>

namespace marrow::draw {
namespace {

void fill_word(std::uint8_t* first, const std::uint8_t* end, std::size_t stride, std::uint32_t word) {
  for (; first < end; first += stride) std::memcpy(first, &word, sizeof word);
}

}  // namespace

void recolor(const WriteJob& job, const SlotItem& item, const SlotItem& model, std::uint8_t* vertices) {
  const std::size_t stride = job.encoding.count * sizeof(float);
  const std::array<Index, 3> places = job.encoding.color_words;
  const auto fill = [&](slots::Colors colors, std::uint8_t* first, std::size_t count) {
    const VertexColors own = vertex_colors(colors, job.items.tint_of(item), item.use);
    job.note_losses(own);
    const std::array words{own.light, own.dark, own.texture};
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (places[i] != none) fill_word(first + places[i] * sizeof(float), first + count * stride, stride, words[i]);
    }
  };
  if (!item.colored) return fill(slots::plain_colors, vertices, item.range.vertices);

  const bool same_style = has_same_style(item, model);
  const slots::SlotState* const states = item.states->slots.data();
  const slots::SlotState* const model_states = model.states->slots.data();
  for (const Index slot : std::span{model.states->drawn}.subspan(model.first, model.count)) {
    const Index count = model_states[slot].drawable->mesh.vertices;
    if (!same_style || states[slot].colors != model_states[slot].colors) fill(states[slot].colors, vertices, count);
    vertices += count * stride;
  }
}

}  // namespace marrow::draw
