// Attachments and their drawables.
#include <algorithm>
#include <array>
#include <numeric>

#include "compile/build.hpp"
#include "compile/images.hpp"
#include "compile/influence_blocks.hpp"
#include "compile/regions.hpp"
#include "format/error.hpp"
#include "rig/packing.hpp"
#include "slots/color.hpp"

namespace marrow::compile {
namespace {

Index frames_of(const format::Attachment& attachment) {
  return attachment.sequence ? static_cast<Index>(std::max(attachment.sequence->count, 1)) : 1;
}

class Attachments {
 public:
  Attachments(Build& build, const Atlas* atlas)
      : build_(build),
        arena_(build.rig.arena),
        regions_(build.rig, atlas,
                 {.premultiplied = build.options.premultiplied,
                  .allow_missing_regions = build.options.allow_missing_regions}) {}

  void add_all() {
    const std::vector<format::Attachment>& all = build_.file.attachments;
    std::size_t frames = 0;
    std::size_t layout_floats = 0;
    for (const format::Attachment& attachment : all) {
      frames += frames_of(attachment);
      if (attachment.kind == AttachmentKind::region) layout_floats += region_layout_floats;
      if (attachment.linked_to == none) layout_floats += 2 * attachment.uvs.size();
    }
    free_layouts_ = arena_.make<float>(layout_floats);
    build_.rig.attachments = build_.attachments = arena_.make<Attachment>(all.size());
    drawables_ = arena_.make<Drawable>(frames);
    page_maps_ = arena_.make<glm::mat3x2>(frames);
    quad_ = arena_.copy(quad_triangles).data();

    // Linked meshes come second, to share what their sources made.
    for (const bool linked : {false, true}) {
      for (Index index = 0; index < all.size(); ++index) {
        if ((all[index].linked_to != none) == linked) add(index);
      }
    }
    for (const format::Attachment& attachment : all) {
      if (attachment.linked_to != none && attachment.inherits_timelines &&
          all[attachment.linked_to].slot != attachment.slot)
        build_.attachments[attachment.linked_to].linked_elsewhere = true;
    }
    regions_.finish();
  }

 private:
  void add(Index index) {
    const format::Attachment& from = build_.file.attachments[index];
    const std::span<Drawable> frames = drawables_.subspan(next_drawable_, frames_of(from));
    const std::span<glm::mat3x2> page_maps = page_maps_.subspan(next_drawable_, frames.size());
    next_drawable_ += frames.size();
    Attachment& attachment = build_.attachments[index];
    attachment = {
        .color = from.color,
        .frames = frames,
        .page_maps = page_maps.data(),
        .reach = {},
        .lengths = arena_.copy(from.lengths),
        .index = index,
        .source = from.linked_to != none && from.inherits_timelines ? from.linked_to : index,
        .slot = from.slot,
        .skin = from.skin,
        .end_slot = from.end_slot,
        .rotation = from.rotation,
        .ignores_stripping = from.kind == AttachmentKind::mesh && !build_.file.traits.mesh_uvs_allow_stripping,
        .kind = from.kind,
        .closed = from.kind != AttachmentKind::path || from.closed,
        .constant_speed = from.constant_speed,
        .convex = from.convex,
        .inverse = from.inverse};
    if (from.sequence) {
      attachment.setup_frame = std::min(static_cast<Index>(from.sequence->setup), count_of(frames) - 1);
      attachment.sequence_start = from.sequence->start;
      attachment.sequence_digits = static_cast<std::int8_t>(std::max(from.sequence->digits, 0));
    }

    Drawable shared = geometry_of(from, attachment);
    shared.mesh.bone = build_.rig.slots[from.slot].bone;
    shared.attachment = &attachment;
    shared.set_blend(build_.file.slots[from.slot].blend);
    shared.setup_color = slots::pack(build_.file.slots[from.slot].color * from.color);
    ScratchSizes& sizes = build_.rig.scratch_sizes;
    sizes.mesh_floats = std::max(sizes.mesh_floats, attachment.floats);
    if (from.kind == AttachmentKind::path) sizes.path_floats = std::max(sizes.path_floats, attachment.floats);
    sizes.clipping |= from.kind == AttachmentKind::clipping;
    for (Index frame = 0; frame < frames.size(); ++frame) {
      frames[frame] = shared;
      if (attachment.has_image()) page_maps[frame] = regions_.show(frames[frame], frame);
    }
  }

  /// The vertices and triangles that all its frames share. It also fills in the attachment's facts about them.
  Drawable geometry_of(const format::Attachment& from, Attachment& attachment) {
    const Index bone = build_.rig.slots[from.slot].bone;
    const auto rigid_reach = [&](const Box& box) { return arena_.copy(std::array{BoneReach{bone, box}}); };
    if (from.kind == AttachmentKind::region) {
      attachment.image_layout = keep_layout(std::array{from.position, from.size * from.scale});
      attachment.reach = rigid_reach(region_box(attachment));
      attachment.floats = influence_block_floats;
      return {.mesh = {.vertices = 4}, .triangles = quad_, .indices = quad_triangles.size()};
    }
    if (from.linked_to != none) {
      const Attachment& source = build_.attachments[from.geometry_of];
      const bool moved = source.frames[0].mesh.weights == nullptr && source.slot != from.slot && !source.reach.empty();
      attachment.reach = moved ? rigid_reach(source.reach[0].box) : source.reach;
      attachment.image_layout = source.image_layout;
      attachment.floats = source.floats;
      attachment.weight_error = source.weight_error;
      return source.frames[0];
    }
    blocks_.assign(
        from.kind == AttachmentKind::point ? format::Vertices{.positions = {&from.position, 1}} : from.vertices,
        build_.origin_bone());
    attachment.floats = blocks_.floats();
    const Drawable drawable{
        .mesh = blocks_.mesh(arena_),
        .triangles = arena_.copy(from.triangles).data(),
        .indices = std::min(count_of(from.triangles), Drawable::most_indices) & Drawable::most_indices};
    if (attachment.has_image()) {
      attachment.image_layout = keep_layout(from.uvs);
      attachment.reach = blocks_.reach(bone, arena_);
      attachment.weight_error = blocks_.weight_error();
    }
    return drawable;
  }

  const float* keep_layout(std::span<const glm::vec2> pairs) {
    const std::span<float> kept = free_layouts_.first(2 * pairs.size());
    free_layouts_ = free_layouts_.subspan(kept.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) put_pair(kept, i, pairs[i]);
    return kept.data();
  }

  Build& build_;
  Arena& arena_;
  Regions regions_;
  InfluenceBlocks blocks_;
  std::span<Drawable> drawables_;
  std::span<glm::mat3x2> page_maps_;
  std::span<float> free_layouts_;  ///< No frame reads layouts, so they have an array apart from the meshes.
  const std::uint16_t* quad_ = nullptr;
  std::size_t next_drawable_ = 0;
};

/// Linked meshes cost almost nothing to load, so many slots could otherwise ask for more than 32 bits can count.
void check_draw_size(const RigData& rig) {
  constexpr std::uint64_t most = 1U << 26U;
  std::vector<Index> largest(rig.slots.size());
  for (const Attachment& attachment : rig.attachments) {
    Index& size = largest[attachment.slot];
    size = std::max({size, Index{attachment.frames[0].indices}, attachment.frames[0].mesh.vertices});
  }
  if (std::accumulate(largest.begin(), largest.end(), std::uint64_t{0}) > most)
    format::fail("one character could show more than ", most, " vertices or indices");
}

std::span<const Index> list_drawn_bones(const Build& build) {
  RigData& rig = build.rig;
  std::vector<bool> drawn(rig.bones.size() + 1);
  for (const Attachment& attachment : rig.attachments) {
    const bool shares_reach = build.file.attachments[attachment.index].linked_to != none && attachment.reach.size() > 1;
    for (const BoneReach& reach : attachment.reach.first(shares_reach ? 0 : attachment.reach.size()))
      drawn[reach.bone] = true;
  }
  std::vector<Index> bones;
  for (Index bone = 0; bone < drawn.size(); ++bone) {
    if (drawn[bone]) bones.push_back(bone);
  }
  return rig.arena.copy(bones);
}

}  // namespace

void build_attachments(Build& build, const Atlas* atlas) {
  Attachments(build, atlas).add_all();
  check_draw_size(build.rig);
  build.rig.drawn_bones = list_drawn_bones(build);
}

}  // namespace marrow::compile
