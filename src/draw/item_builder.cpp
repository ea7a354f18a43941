#include "draw/item_builder.hpp"

#include <algorithm>

#include "rig/packing.hpp"
#include "scene/sprite.hpp"

namespace marrow::draw {
namespace {

Material material_of(const DrawnCharacter& character, Index slot) {
  const slots::AdjustedSlot adjusted = character.posed.states.adjusted(slot);
  const std::uint32_t key = adjusted.material.value_or(character.style.material);
  const Blend blend = character.posed.rig.slot_list.items[slot].blend;
  if (adjusted.image == nullptr) return material_on(*character.posed.states.slots[slot].drawable->page, blend, key);
  return {adjusted.image->texture, key, blend, adjusted.image->premultiplied};
}

}  // namespace

void ItemBuilder::begin(const DrawOptions& options, Index block_count, SlotGeometry& geometry) {
  lists_slots_ = options.list_slots;
  has_z_ = options.layout.format.z;
  z_step_ = options.z_step;
  geometry_ = &geometry;
  batcher.begin(options);
  slot_ranges.clear();
  items.slots.clear();
  items.block_of.clear();
  items.depths.clear();
  items.blocks.clear();
  items.blocks.reserve(block_count);
  items.block_positions.assign(block_count, none);
  items.tints.clear();
  items.transients.clear();
  items.meshes.clear();
  items.most_vertices = items.most_indices = 0;
}

void ItemBuilder::finish() {
  if (items.meshes.list.empty()) return;
  // Kernels load whole vectors, so the meshes' arrays get a tail.
  const std::array<glm::vec2, max_lanes / 2> pairs{};
  constexpr std::array<std::uint16_t, 2 * max_lanes> indices{};
  items.meshes.add({pairs, pairs, indices});
}

void ItemBuilder::add(const DrawnCharacter& character, Index first, Index end) {
  for (const slots::ClippedRange& range : character.posed.states.clipped) {
    if (range.end <= first || range.first >= end) continue;
    add_unclipped(character, first, range.first);
    add_clipped(character, range.slot, std::max(first, range.first), std::min(end, range.end));
    first = range.end;
  }
  add_unclipped(character, first, end);
}

void ItemBuilder::add_unclipped(const DrawnCharacter& character, Index first, Index end) {
  if (first >= end) return;
  const slots::SlotStates& states = character.posed.states;
  const Index tint = add_tint(character);
  const bool one_by_one = lists_slots_ || states.has_own_materials();
  while (first < end) {
    const Index slot = states.drawn[first];
    const slots::AdjustedSlot adjusted = states.adjusted(slot);
    if (adjusted.image != nullptr) {
      items.meshes.add(geometry_->triangles(character.posed, slot));
      add_slot_meshes(character, first, count_of(items.meshes.list) - 1, count_of(items.meshes.list));
      ++first;
      continue;
    }
    const slots::SlotRun run = states.run_from(first, one_by_one ? first + 1 : end);
    if (has_z_) items.depths.push_back(character.depth);
    const SlotItem& item =
        add_item(character, position_of_block(character), run, std::exchange(first, first + run.count),
                 adjusted.material.value_or(character.style.material), tint);
    list_slot(character, slot, run.page->texture, item.range);
  }
}

void ItemBuilder::add_clipped(const DrawnCharacter& character, Index clipping_slot, Index first, Index end) {
  const slots::PosedInstance& posed = character.posed;
  const rig::Drawable& polygon = *posed.states.slots[clipping_slot].drawable;
  clipper_.begin(geometry_->skin(posed, polygon), {polygon.attachment->convex, polygon.attachment->inverse});

  Index whole_from = first;  // Slots that lose nothing stay in ordinary runs.
  for (Index at = first; at < end; ++at) {
    const Index slot = posed.states.drawn[at];
    const Index first_mesh = count_of(items.meshes.list);
    if (clipper_.clip(geometry_->triangles(posed, slot), items.meshes) == Cut::whole) continue;
    const Index end_mesh = count_of(items.meshes.list);
    add_unclipped(character, std::exchange(whole_from, at + 1), at);
    add_slot_meshes(character, at, first_mesh, end_mesh);
  }
  add_unclipped(character, whole_from, end);
}

void ItemBuilder::add_slot_meshes(const DrawnCharacter& character, Index at, Index first_mesh, Index end_mesh) {
  const Index slot = character.posed.states.drawn[at];
  const float z = z_of(character.depth, z_step_, at);
  const Material material = material_of(character, slot);
  for (Index mesh = first_mesh; mesh < end_mesh; ++mesh) {
    add_mesh(mesh, material, character.style, character.posed.states.slots[slot].colors, z);
    list_slot(character, slot, material.texture, items.transients.back().range);
  }
}

void ItemBuilder::add_mesh(Index mesh, const Material& material, const Style& style, slots::Colors colors, float z) {
  const TransientMeshes::Mesh& sizes = items.meshes.list[mesh];
  BatchUse use;
  const BufferRange range = batcher.add(material, sizes.vertex_count, sizes.index_count, use);
  const Tint tint{style.tint, style.flash};
  items.transients.push_back({mesh, vertex_colors(colors, Tint::is_plain(style) ? nullptr : &tint, use), range, z});
  items.most_vertices = std::max(items.most_vertices, range.vertices);
}

void ItemBuilder::add(const Sprite& sprite, bool y_down) {
  const Image& image = sprite.image;
  const Transform to_page = rig::page_map(image.packing, image.page_size);
  std::array<glm::vec2, 4> uvs = rig::kept_quad(image.packing);
  for (glm::vec2& uv : uvs) uv = to_page * glm::vec3(uv, 1);
  items.meshes.add({scene::corners_of(sprite, y_down), uvs, rig::quad_triangles});
  add_mesh(count_of(items.meshes.list) - 1, {image.texture, sprite.style.material, sprite.blend, image.premultiplied},
           sprite.style, slots::plain_colors, sprite.style.depth);
}

void ItemBuilder::list_slot(const DrawnCharacter& character, Index slot, Texture texture, const BufferRange& range) {
  if (!lists_slots_) return;
  slot_ranges.push_back({character.handle, character.posed.rig.slot_list.items[slot].id, texture,
                         count_of(batcher.batches) - 1, range.first_vertex, range.vertices, range.first_index,
                         range.indices});
}

}  // namespace marrow::draw
