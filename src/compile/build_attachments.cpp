// Attachments and their drawables.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <numeric>

#include "compile/build.hpp"
#include "compile/influence_blocks.hpp"
#include "compile/regions.hpp"
#include "format/error.hpp"
#include "rig/packing.hpp"

namespace marrow::compile {
namespace {

Index frames_of(const format::Attachment& attachment) {
  return attachment.sequence ? static_cast<Index>(std::max(attachment.sequence->count, 1)) : 1;
}

void put(std::span<float> floats, std::size_t pair, glm::vec2 value) {
  floats[2 * pair] = value.x;
  floats[2 * pair + 1] = value.y;
}

/// Takes a point of a region's whole image, 0..1 from its top left, to the space of its bone.
class RegionPlacer {
 public:
  explicit RegionPlacer(const format::Attachment& region)
      : region_(region), across_{std::cos(glm::radians(region.rotation)), std::sin(glm::radians(region.rotation))} {}

  glm::vec2 operator()(glm::vec2 in_image) const {
    const glm::vec2 offset = (in_image - 0.5F) * region_.size * region_.scale;
    return region_.position + across_ * offset.x + glm::vec2{across_.y, -across_.x} * offset.y;
  }

 private:
  const format::Attachment& region_;
  glm::vec2 across_;
};

class Attachments {
 public:
  Attachments(Build& build, const Atlas* atlas) : build_(build), arena_(build.rig.arena), regions_(build, atlas) {}

  void add_all() {
    const std::vector<format::Attachment>& all = build_.file.attachments;
    std::size_t frames = 0;
    for (const format::Attachment& attachment : all) frames += frames_of(attachment);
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
      if (attachment.linked_to != none && attachment.inherits_timelines)
        build_.attachments[attachment.linked_to].has_linked_meshes = true;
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
    attachment = {.color = from.color,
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
                  .kind = from.kind,
                  .closed = from.kind != AttachmentKind::path || from.closed,
                  .constant_speed = from.constant_speed,
                  .convex = from.convex,
                  .inverse = from.inverse};
    if (from.sequence)
      attachment.setup_frame = std::min(static_cast<Index>(from.sequence->setup), count_of(frames) - 1);

    Drawable shared = geometry_of(from, attachment);
    shared.mesh.bone = build_.rig.slots[from.slot].bone;
    shared.attachment = &attachment;
    shared.blend = build_.file.slots[from.slot].blend;
    ScratchSizes& sizes = build_.rig.scratch_sizes;
    sizes.mesh_floats = std::max(sizes.mesh_floats, attachment.floats);
    sizes.clipping |= from.kind == AttachmentKind::clipping;
    for (Index frame = 0; frame < frames.size(); ++frame) {
      frames[frame] = shared;
      if (attachment.has_image()) page_maps[frame] = add_image(frames[frame], from, frame);
    }
  }

  /// The vertices and triangles that all its frames share. It also fills in the attachment's facts about them.
  Drawable geometry_of(const format::Attachment& from, Attachment& attachment) {
    const Index bone = build_.rig.slots[from.slot].bone;
    const auto rigid_reach = [&](const Box& box) { return arena_.copy(std::array{BoneReach{bone, box}}); };
    if (from.kind == AttachmentKind::region) {
      const RegionPlacer place(from);
      Box whole;
      for (const glm::vec2 corner : kept_quad({})) whole.add(place(corner));
      attachment.reach = rigid_reach(whole);
      attachment.floats = influence_block_floats;
      return {.mesh = {.vertices = 4}, .triangles = quad_, .indices = count_of(quad_triangles)};
    }
    if (from.linked_to != none) {
      const Attachment& source = build_.attachments[from.geometry_of];
      const bool moved = source.frames[0].mesh.weights == nullptr && source.slot != from.slot && !source.reach.empty();
      attachment.reach = moved ? rigid_reach(source.reach[0].box) : source.reach;
      attachment.floats = source.floats;
      attachment.weight_error = source.weight_error;
      return source.frames[0];
    }
    blocks_.assign(
        from.kind == AttachmentKind::point ? format::Vertices{.positions = {&from.position, 1}} : from.vertices,
        build_.origin_bone());
    attachment.floats = blocks_.floats();
    const Drawable drawable{.mesh = blocks_.mesh(arena_),
                            .triangles = arena_.copy(from.triangles).data(),
                            .indices = count_of(from.triangles)};
    if (attachment.has_image()) {
      attachment.reach = blocks_.reach(bone, arena_);
      attachment.weight_error = blocks_.weight_error();
    }
    return drawable;
  }

  /// Returns the map from the whole image to its page.
  glm::mat3x2 add_image(Drawable& drawable, const format::Attachment& from, Index frame) {
    const Region* const region = regions_.find(from, frame);
    Packing packing = region != nullptr ? region->packing : Packing{};
    if (!build_.file.traits.mesh_uvs_allow_stripping && from.kind == AttachmentKind::mesh) {
      packing.original_size = glm::max(packing.size, 1);
      packing.stripped = {0, 0};
    }
    drawable.page = region != nullptr ? &build_.rig.pages[region->page] : nullptr;
    const glm::mat3x2 to_page = page_map(packing, region != nullptr ? drawable.page->size : glm::ivec2{1});
    if (from.kind == AttachmentKind::region) {
      add_quad(drawable, from, packing, to_page);
    } else {
      const std::span<float> uvs = arena_.make<float>(2 * from.uvs.size(), alignof(glm::vec2));
      for (std::size_t i = 0; i < from.uvs.size(); ++i) put(uvs, i, to_page * glm::vec3(from.uvs[i], 1));
      drawable.uvs = uvs.data();
    }
    return to_page;
  }

  /// Four corners fill half an influence block, so their texture coordinates take the other half.
  void add_quad(Drawable& drawable, const format::Attachment& from, const Packing& packing,
                const glm::mat3x2& to_page) {
    const std::span<float> block = arena_.make<float>(influence_block_floats, influence_block_floats * sizeof(float));
    const RegionPlacer place(from);
    const std::array<glm::vec2, 4> corners = kept_quad(packing);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      put(block, i, place(corners[i]));
      put(block, i + 4, to_page * glm::vec3(corners[i], 1));
    }
    drawable.mesh.points = block.data();
    drawable.uvs = &block[influence_block_floats / 2];
  }

  Build& build_;
  Arena& arena_;
  Regions regions_;
  InfluenceBlocks blocks_;
  std::span<Drawable> drawables_;
  std::span<glm::mat3x2> page_maps_;
  const std::uint16_t* quad_ = nullptr;
  std::size_t next_drawable_ = 0;
};

/// Linked meshes cost almost nothing to load, so many slots could otherwise ask for more than 32 bits can count.
void check_draw_size(const RigData& rig) {
  constexpr std::uint64_t most = 1U << 26U;
  std::vector<Index> largest(rig.slots.size());
  for (const Attachment& attachment : rig.attachments) {
    Index& size = largest[attachment.slot];
    size = std::max({size, attachment.frames[0].indices, attachment.frames[0].mesh.vertices});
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

/// How often the page or blend mode can change from one slot to the next, in the setup order.
Index count_material_changes(const RigData& rig) {
  struct Seen {
    const Drawable* first = nullptr;
    bool varies = false;
  };
  std::vector<Seen> slots(rig.slots.size());
  for (const Attachment& attachment : rig.attachments) {
    Seen& seen = slots[attachment.slot];
    for (const Drawable& drawable : attachment.frames) {
      if (drawable.page == nullptr) continue;
      if (seen.first == nullptr) seen.first = &drawable;
      seen.varies |= drawable.page != seen.first->page;
    }
  }
  std::erase_if(slots, [](Seen seen) { return seen.first == nullptr; });
  Index changes = 0;
  for (std::size_t i = 1; i < slots.size(); ++i) {
    const auto [a, b] = std::pair{slots[i - 1], slots[i]};
    changes += a.varies || b.varies || a.first->page != b.first->page || a.first->blend != b.first->blend ? 1 : 0;
  }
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
    build.setup[rig.channels.slot(slot) + SlotChannel::name] =
        shown.empty() ? 0 : static_cast<float>(rig.name_id(slot, shown));
  }
}

}  // namespace

void build_attachments(Build& build, const Atlas* atlas) {
  Attachments(build, atlas).add_all();
  check_draw_size(build.rig);
  build.rig.drawn_bones = list_drawn_bones(build);
  build.rig.scratch_sizes.material_changes = count_material_changes(build.rig);
  number_names(build);
}

}  // namespace marrow::compile
