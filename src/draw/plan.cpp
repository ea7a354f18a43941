#include "draw/plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "rig/picture.hpp"
#include "simd/prefetch.hpp"

namespace marrow::draw {
namespace {

Material material_of(const Subject& subject, rig::Paint paint) {
  const Page& page = subject.figure.rig.pages[page_of(paint)];
  return {page.texture, subject.face.style.material, blend_of(paint), page.premultiplied.value_or(false)};
}

/// Null for white. Comparing bits takes two branches, where floats take eight.
const glm::vec4* tint_of(const Style& style) {
  using Bits = std::array<std::uint64_t, 2>;
  constexpr auto plain = std::bit_cast<Bits>(std::array{1.F, 1.F, 1.F, 1.F});
  const auto tint = std::bit_cast<Bits>(std::array{style.tint.x, style.tint.y, style.tint.z, style.tint.w});
  return tint[0] != plain[0] || tint[1] != plain[1] ? &style.tint : nullptr;
}

const rig::Piece& piece_in(const Figure& figure, Index slot) {
  return figure.rig.pieces[figure.look.slots[slot].piece];
}

std::span<const glm::vec2> uvs_of(const rig::Piece& piece) {
  return {reinterpret_cast<const glm::vec2*>(piece.uvs), piece.mesh.vertices};
}

}  // namespace

std::array<glm::vec2, 4> corners_of(const Sprite& sprite, bool y_down) {
  const float angle = glm::radians(sprite.rotation);
  const glm::vec2 across = angle == 0 ? glm::vec2{1, 0} : glm::vec2{std::cos(angle), std::sin(angle)};
  const glm::vec2 up = glm::vec2{-across.y, across.x} * (y_down ? -1.F : 1.F);
  std::array<glm::vec2, 4> corners = rig::kept_quad(sprite.image.packing);
  for (glm::vec2& corner : corners) {
    const glm::vec2 local = (glm::vec2{corner.x, 1 - corner.y} - sprite.pivot) * sprite.size;
    corner = sprite.position + across * local.x + up * local.y;
  }
  return corners;
}

Plan::Plan(std::pmr::memory_resource* memory)
    : batcher(memory),
      groups(memory),
      patch_runs(memory),
      patches(memory),
      slots(memory),
      runs_(memory),
      group_of_(memory),
      by_group_(memory),
      clipper_(memory),
      uvs_(memory) {}

void Plan::begin(const DrawOptions& chosen, bool y_down, Skinner& skinner) {
  if (chosen.layout != options.layout) encoding = Encoding(chosen.layout);
  options = chosen;
  options.view = nullptr;
  y_down_ = y_down;
  skinner_ = &skinner;
  batcher.begin(options);
  groups.clear();
  runs_.clear();
  group_of_.clear();
  by_group_.clear();
  patch_runs.clear();
  patches.clear();
  slots.clear();
  most_vertices = most_indices = 0;
}

void Plan::sort_by_group() {
  Index end = 0;
  for (Group& group : groups) group.first = end += group.count;
  Index* const sorted = by_group_.extend(end);
  for (Index run = end; run-- > 0;) sorted[--groups[group_of_[run]].first] = run;
}

void Plan::finish() {
  sort_by_group();
  if (patches.list.empty()) return;
  // Kernels load whole vectors, so the patches' arrays get a tail.
  const std::array<glm::vec2, rig::cell_vertices> pairs{};
  constexpr std::array<std::uint16_t, 2 * rig::max_lanes> indices{};
  patches.add({pairs, pairs, indices});
}

void Plan::add(const Subject& subject, Index first, Index end) {
  for (const Look::Clipped& range : subject.figure.look.clipped) {
    if (range.end <= first || range.first >= end) continue;
    add_plain(subject, first, range.first);
    add_clipped(subject, range.slot, std::max(first, range.first), std::min(end, range.end));
    first = range.end;
  }
  add_plain(subject, first, end);
}

void Plan::add_plain(const Subject& subject, Index first, Index end) {
  const Look& look = subject.figure.look;
  const bool one_by_one = options.list_slots || !look.images.empty();
  while (first < end) {
    const Index slot = look.drawn[first];
    if (const Image* const image = one_by_one ? look.image(slot) : nullptr) {
      add_stand_in(subject, slot, *image, false);
      ++first;
      continue;
    }
    const Stretch stretch = look.stretch(subject.figure.rig, first, one_by_one ? first + 1 : end);
    first += stretch.count;
    add_run(subject, stretch);
    list_slot(subject, slot, material_of(subject, stretch.paint).texture, runs_.end()[-1].place);
  }
}

void Plan::add_run(const Subject& subject, const Stretch& stretch) {
  const Figure& figure = subject.figure;
  Run& run = *runs_.extend(1);
  simd::prefetch(&run, 16 * sizeof(Run));
  run.look = &figure.look;
  run.signature = stretch.signature;
  run.ink.tint = tint_of(subject.face.style);
  run.place = batcher.place(material_of(subject, stretch.paint), stretch.vertices, stretch.indices, run.ink);
  run.first = stretch.first;
  run.count = stretch.count;
  run.lane = static_cast<std::uint8_t>(figure.lane);
  run.deformed = subject.face.deformed;
  most_vertices = std::max(most_vertices, stretch.vertices);
  most_indices = std::max(most_indices, stretch.indices);

  if (subject.group >= groups.size() || groups[subject.group].bones != figure.bones) {
    subject.group = rig::count_of(groups);
    groups.push_back({&figure.rig, figure.bones});
  }
  ++groups[subject.group].count;
  group_of_.push_back(subject.group);
}

void Plan::add_clipped(const Subject& subject, Index clipping_slot, Index first, Index end) {
  const Figure& figure = subject.figure;
  const rig::Piece& polygon = piece_in(figure, clipping_slot);
  const rig::Attachment& clipping = figure.rig.attachments[polygon.attachment];
  clipper_.begin(skinner_->skin(figure, polygon), {clipping.convex, clipping.inverse});

  Index whole_from = first;  // Slots that lose nothing stay ordinary runs.
  for (Index at = first; at < end; ++at) {
    const Index slot = figure.look.drawn[at];
    const rig::Piece& piece = piece_in(figure, slot);
    const Image* const image = figure.look.images.empty() ? nullptr : figure.look.image(slot);
    const Index first_patch = rig::count_of(patches.list);
    if (image == nullptr &&
        clipper_.clip({skinner_->skin(figure, piece), uvs_of(piece), {piece.triangles, piece.indices}}, patches) ==
            Cut::whole)
      continue;
    add_plain(subject, std::exchange(whole_from, at + 1), at);
    image != nullptr ? add_stand_in(subject, slot, *image, true)
                     : add_patches(subject, slot, material_of(subject, piece.paint), first_patch);
  }
  add_plain(subject, whole_from, end);
}

/// The new picture is stretched over the old one's whole size, whatever either had stripped.
void Plan::add_stand_in(const Subject& subject, Index slot, const Image& image, bool clipped) {
  const Figure& figure = subject.figure;
  const rig::Piece& piece = piece_in(figure, slot);
  Triangles triangles{skinner_->skin(figure, piece), {}, {piece.triangles, piece.indices}};
  uvs_.clear();
  for (const glm::vec2 uv : uvs_of(piece))
    uvs_.push_back(to_local(figure.rig.piece_maps[figure.look.slots[slot].piece], uv));

  std::array<glm::vec2, 4> corners = rig::kept_quad(image.packing);
  if (figure.rig.attachments[piece.attachment].kind == AttachmentKind::region) {
    const std::span<const glm::vec2> old = triangles.positions;
    const Transform in_picture{uvs_[2] - uvs_[1], uvs_[0] - uvs_[1], uvs_[1]};
    const Transform in_world{old[2] - old[1], old[0] - old[1], old[1]};
    uvs_.assign(corners.begin(), corners.end());
    for (glm::vec2& corner : corners) corner = to_world(in_world, to_local(in_picture, corner));
    triangles.positions = corners;
  }
  const Transform to_page = rig::page_map(image.packing, image.page_size);
  for (glm::vec2& uv : uvs_) uv = to_world(to_page, uv);
  triangles.uvs = uvs_;

  const Index first_patch = rig::count_of(patches.list);
  if (!clipped || clipper_.clip(triangles, patches) == Cut::whole) patches.add(triangles);
  add_patches(subject, slot,
              {image.texture, subject.face.style.material, figure.rig.slot_list.items[slot].blend, image.premultiplied},
              first_patch);
}

void Plan::add_patches(const Subject& subject, Index slot, const Material& material, Index first_patch) {
  const Look& look = subject.figure.look;
  for (Index patch = first_patch; patch < patches.list.size(); ++patch) {
    add_patch(patch, material, subject.face.style, look.slots[slot].colors);
    list_slot(subject, slot, material.texture, patch_runs.back().place);
  }
}

void Plan::add_patch(Index patch, const Material& material, const Style& style, Colors colors) {
  Ink ink{tint_of(style)};
  const Place place = batcher.place(material, patches.list[patch].vertex_count, patches.list[patch].index_count, ink);
  patch_runs.push_back({patch, ink.shade(colors), place});
  most_vertices = std::max(most_vertices, place.vertices);
}

void Plan::add(const Sprite& sprite) {
  const Image& image = sprite.image;
  const Transform to_page = rig::page_map(image.packing, image.page_size);
  std::array<glm::vec2, 4> uvs = rig::kept_quad(image.packing);
  for (glm::vec2& uv : uvs) uv = to_page * glm::vec3(uv, 1);
  patches.add({corners_of(sprite, y_down_), uvs, rig::quad_triangles});
  add_patch(rig::count_of(patches.list) - 1, {image.texture, sprite.style.material, sprite.blend, image.premultiplied},
            sprite.style, plain_colors);
}

void Plan::list_slot(const Subject& subject, Index slot, Texture texture, const Place& place) {
  if (!options.list_slots) return;
  slots.push_back({subject.handle, subject.figure.rig.slot_list.items[slot].id, texture,
                   rig::count_of(batcher.batches) - 1, place.first_vertex, place.vertices, place.first_index,
                   place.indices});
}

}  // namespace marrow::draw
