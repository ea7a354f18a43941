// Attachments and their pieces.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <numeric>

#include "compile/build.hpp"
#include "compile/cells.hpp"
#include "compile/regions.hpp"
#include "format/error.hpp"
#include "rig/picture.hpp"

namespace marrow::compile {
namespace {

Index frames_of(const format::Attachment& attachment) {
  return attachment.sequence ? static_cast<Index>(std::max(attachment.sequence->count, 1)) : 1;
}

void put(std::span<float> floats, std::size_t pair, glm::vec2 value) {
  floats[2 * pair] = value.x;
  floats[2 * pair + 1] = value.y;
}

class Attachments {
 public:
  Attachments(Build& build, const Atlas* atlas)
      : build_(build), store_(build.rig.store), regions_(build, atlas), drawn_(build.rig.bones.size()) {}

  void add_all() {
    const std::vector<format::Attachment>& all = build_.file.attachments;
    std::size_t frames = 0;
    for (const format::Attachment& attachment : all) frames += frames_of(attachment);
    build_.rig.attachments = build_.attachments = store_.make<Attachment>(all.size());
    build_.rig.pieces = pieces_ = store_.make<Piece>(frames);
    build_.rig.piece_maps = maps_ = store_.make<glm::mat3x2>(frames);
    quad_ = store_.copy(quad_triangles).data();

    // Linked meshes come second, to share what their sources made.
    for (const bool linked : {false, true}) {
      for (Index index = 0; index < all.size(); ++index) {
        if ((all[index].linked_to != none) == linked) add(index);
      }
    }
    for (const format::Attachment& attachment : all) {
      if (attachment.linked_to != none && attachment.inherits_timelines)
        build_.attachments[attachment.linked_to].has_heirs = true;
    }
    regions_.finish();

    std::vector<Index> drawn;
    for (Index bone = 0; bone < drawn_.size(); ++bone) {
      if (drawn_[bone]) drawn.push_back(bone);
    }
    build_.rig.drawn_bones = store_.copy(drawn);
  }

 private:
  void add(Index index) {
    const format::Attachment& from = build_.file.attachments[index];
    Attachment& attachment = build_.attachments[index];
    attachment = {.color = from.color,
                  .lengths = store_.copy(from.lengths),
                  .skin = from.skin,
                  .first_piece = next_piece_,
                  .frames = frames_of(from),
                  .end_slot = from.end_slot,
                  .rotation = from.rotation,
                  .kind = from.kind,
                  .closed = from.kind != AttachmentKind::path || from.closed,
                  .constant_speed = from.constant_speed,
                  .convex = from.convex,
                  .inverse = from.inverse};
    if (from.sequence)
      attachment.setup_frame = std::min(static_cast<Index>(from.sequence->setup), attachment.frames - 1);

    Piece shared = shape_of(from, attachment);
    shared.mesh.bone = build_.rig.slots[from.slot].bone;
    shared.attachment = index;
    if (shared.indices > 0) mark_drawn(shared.mesh, from.linked_to == none ? attachment.floats / cell_floats : 0);
    shared.source = from.linked_to != none && from.inherits_timelines ? from.linked_to : index;
    build_.rig.needs.mesh_floats = std::max(build_.rig.needs.mesh_floats, attachment.floats);
    build_.rig.needs.clipping |= from.kind == AttachmentKind::clipping;
    for (Index frame = 0; frame < attachment.frames; ++frame, ++next_piece_) {
      pieces_[next_piece_] = shared;
      if (from.kind == AttachmentKind::region || from.kind == AttachmentKind::mesh) add_picture(from, frame);
    }
  }

  void mark_drawn(const Mesh& mesh, Index cells) {
    if (mesh.weights == nullptr) {
      drawn_[mesh.bone] = true;
    } else {
      for (const Index cell : std::span{mesh.bones, cells}) drawn_[cell & ~Mesh::last_cell] = true;
    }
  }

  /// The vertices and triangles that all its frames share.
  Piece shape_of(const format::Attachment& from, Attachment& attachment) {
    Piece piece;
    attachment.floats = cell_floats;
    if (from.kind == AttachmentKind::region) {
      piece.mesh.vertices = 4;
      piece.triangles = quad_;
      piece.indices = count_of(quad_triangles);
    } else if (from.linked_to != none) {
      const Attachment& source = build_.attachments[from.geometry_of];
      piece = pieces_[source.first_piece];
      attachment.floats = source.floats;
    } else {
      cells_.assign(from.kind == AttachmentKind::point ? format::Vertices{.positions = {&from.position, 1}}
                                                       : from.vertices);
      piece.mesh = cells_.mesh(store_);
      piece.triangles = store_.copy(from.triangles).data();
      piece.indices = count_of(from.triangles);
      attachment.floats = cells_.floats();
    }
    return piece;
  }

  void add_picture(const format::Attachment& from, Index frame) {
    const Region* const region = regions_.find(from, frame);
    Packing packing = region != nullptr ? region->packing : Packing{};
    if (!build_.file.traits.mesh_uvs_allow_stripping && from.kind == AttachmentKind::mesh) {
      packing.original_size = glm::max(packing.size, 1);
      packing.stripped = {0, 0};
    }
    const glm::mat3x2 to_page =
        page_map(packing, region != nullptr ? build_.rig.pages[region->page].size : glm::ivec2{1});
    maps_[next_piece_] = to_page;

    Piece& piece = pieces_[next_piece_];
    piece.paint = region != nullptr ? paint_of(region->page, build_.file.slots[from.slot].blend) : Paint::nothing;
    if (from.kind == AttachmentKind::region) return add_quad(piece, from, packing, to_page);
    const std::span<float> uvs = store_.make<float>(2 * from.uvs.size(), alignof(glm::vec2));
    for (std::size_t i = 0; i < from.uvs.size(); ++i) put(uvs, i, to_page * glm::vec3(from.uvs[i], 1));
    piece.uvs = uvs.data();
  }

  /// Four corners fill half a cell, so their texture coordinates take the other half.
  void add_quad(Piece& piece, const format::Attachment& from, const Packing& packing, const glm::mat3x2& to_page) {
    const std::span<float> cell = store_.make<float>(cell_floats, cell_floats * sizeof(float));
    const float angle = glm::radians(from.rotation);
    const glm::vec2 across{std::cos(angle), std::sin(angle)};
    const glm::vec2 down{across.y, -across.x};
    const std::array<glm::vec2, 4> corners = kept_quad(packing);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const glm::vec2 corner = (corners[i] - 0.5F) * from.size * from.scale;
      put(cell, i, from.position + across * corner.x + down * corner.y);
      put(cell, i + 4, to_page * glm::vec3(corners[i], 1));
    }
    piece.mesh.points = cell.data();
    piece.uvs = &cell[cell_floats / 2];
  }

  Build& build_;
  Store& store_;
  Regions regions_;
  Cells cells_;
  std::vector<bool> drawn_;  ///< For each bone.
  std::span<Piece> pieces_;
  std::span<glm::mat3x2> maps_;
  const std::uint16_t* quad_ = nullptr;
  Index next_piece_ = 0;
};

/// Linked meshes cost almost nothing to load, so many slots could otherwise ask for more than 32 bits can count.
void check_draw_size(const RigData& rig) {
  constexpr std::uint64_t most = 1U << 26U;
  std::vector<Index> largest(rig.slots.size());
  for (const Piece& piece : rig.pieces) {
    Index& size = largest[rig.attachment_list[piece.attachment].slot.index];
    size = std::max({size, piece.indices, piece.mesh.vertices});
  }
  if (std::accumulate(largest.begin(), largest.end(), std::uint64_t{0}) > most)
    format::fail("one character could show more than ", most, " vertices or indices");
}

Index count_paint_changes(const RigData& rig) {
  std::vector<std::pair<Paint, Paint>> ranges(rig.slots.size(), {Paint::nothing, Paint{0}});
  for (const Piece& piece : rig.pieces) {
    auto& [least, most] = ranges[rig.attachment_list[piece.attachment].slot.index];
    if (piece.paint != Paint::nothing)
      std::tie(least, most) = std::pair{std::min(least, piece.paint), std::max(most, piece.paint)};
  }
  std::erase_if(ranges, [](auto range) { return range.first == Paint::nothing; });
  Index changes = 0;
  for (std::size_t i = 1; i < ranges.size(); ++i)
    changes += ranges[i] != ranges[i - 1] || ranges[i].first != ranges[i].second ? 1 : 0;
  return changes;
}

void number_names(Build& build) {
  const RigData& rig = build.rig;
  const AttachmentInfo* previous = nullptr;
  Index name = 0;
  for (Index place = 0; place < rig.by_name.size(); ++place) {
    const AttachmentInfo& info = rig.attachment_list[rig.by_name[place]];
    if (previous == nullptr || previous->slot != info.slot || previous->name != info.name) name = place + 1;
    build.attachments[rig.by_name[place]].name = name;
    previous = &info;
  }
  for (Index slot = 0; slot < rig.slots.size(); ++slot) {
    const std::string_view shown = build.file.slots[slot].attachment;
    build.setup[rig.rows.slot(slot) + SlotRow::name] = shown.empty() ? 0 : static_cast<float>(rig.name_id(slot, shown));
  }
}

}  // namespace

void build_attachments(Build& build, const Atlas* atlas) {
  Attachments(build, atlas).add_all();
  check_draw_size(build.rig);
  build.rig.needs.paint_changes = count_paint_changes(build.rig);
  number_names(build);
}

}  // namespace marrow::compile
