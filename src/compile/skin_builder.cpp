#include "compile/skin_builder.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "compile/images.hpp"
#include "format/error.hpp"

namespace marrow::compile {
namespace {

using namespace rig;
using format::Quoted;

class SkinBuilder {
 public:
  SkinBuilder(SkinData& skin, const SkinPlan& plan) : skin_(skin), rig_(data_of(skin.rig)), plan_(plan) {
    for (const Constraint& constraint : rig_.constraints) {
      if (const auto* const path = std::get_if<Path>(&constraint.settings)) path_bones_.try_emplace(path->slot);
    }
    for (const Attachment& own : rig_.attachments) {
      const auto ready = own.kind == AttachmentKind::path ? path_bones_.find(own.slot) : path_bones_.end();
      if (ready != path_bones_.end()) for_each_bone(own, [&ready](Index bone) { ready->second.insert(bone); });
    }
  }

  void build() {
    skin_.name = skin_.arena.text(plan_.name);
    skin_.activates = {keep(plan_.bones), keep(plan_.constraints)};

    std::multimap<Index, SlotName> by_number;
    for (const auto& part : plan_.parts) by_number.emplace(rig_.name_id(part.first.slot, part.first.name), part.first);
    const std::span<Attachment> attachments = skin_.arena.make<Attachment>(by_number.size());
    skin_.attachments = attachments;
    Index next = 0;
    for (const auto& [number, name] : by_number) {
      Attachment& attachment = attachments[next++];
      add(attachment, name, plan_.parts.at(name));
      attachment.name = number;
    }
    for (const auto& [drawable, page] : page_uses_) drawable->page = &skin_.pages[page];
  }

 private:
  std::span<const Index> keep(const std::set<Index>& numbers) {
    return skin_.arena.copy(std::vector<Index>(numbers.begin(), numbers.end()));
  }

  void add(Attachment& attachment, SlotName name, const SkinPart& part) {
    Arena& arena = skin_.arena;
    attachment = *part.from;
    attachment.color *= part.tint;
    attachment.made_name = arena.text(name.name).data();
    attachment.made_serial = next_serial();
    attachment.index = attachment.skin = none;
    attachment.source = part.source;
    attachment.slot = name.slot;
    attachment.end_slot = part.end_slot;
    attachment.linked_elsewhere = false;
    if (part.image) {
      attachment.frames = attachment.frames.first(1);
      attachment.setup_frame = 0;
    }

    // The run time tells slots' contents apart by the address of their drawables, so those are never shared.
    const std::span<Drawable> frames = arena.copy(attachment.frames);
    attachment.frames = frames;
    for (Drawable& frame : frames) {
      frame.attachment = &attachment;
      frame.mesh.bone = rig_.slots[name.slot].bone;
      frame.set_blend(rig_.slot_list.items[name.slot].blend);
    }
    if (!part.in_rig) copy_geometry(attachment, frames);
    if (frames[0].mesh.weights == nullptr && !attachment.reach.empty())
      attachment.reach = arena.copy(std::array{BoneReach{frames[0].mesh.bone, attachment.reach[0].box}});

    if (part.image) {
      const Image& image = *part.image;
      attachment.page_maps = arena.copy(std::array{map_image(frames[0], image.packing, image.page_size, arena)}).data();
      use_page(frames[0],
               {.name = {}, .texture = image.texture, .size = image.page_size, .premultiplied = image.premultiplied});
    } else if (!part.in_rig) {
      copy_images(attachment, frames);
    }

    ScratchSizes& sizes = skin_.scratch_sizes;
    sizes.mesh_floats = std::max(sizes.mesh_floats, attachment.floats);
    if (attachment.source != none) sizes.deformed_floats = std::max(sizes.deformed_floats, attachment.floats);
    if (attachment.kind != AttachmentKind::path) return;
    sizes.path_floats = std::max(sizes.path_floats, attachment.floats);
    sizes.path_rows = std::max(sizes.path_rows, 3 * frames[0].mesh.vertices);
    check_path(attachment);
  }

  /// Copies an array once, however many linked meshes share it. `edit` is given each item of a new copy.
  template <class T, class Edit>
  const T* copy_once(const T* items, std::size_t count, Edit edit, std::size_t alignment = alignof(T)) {
    if (items == nullptr || count == 0) return nullptr;
    const void*& known = copies_[items];
    if (known == nullptr) {
      const std::span<T> copy = skin_.arena.make<T>(count, alignment);
      std::transform(items, items + count, copy.begin(), edit);
      known = copy.data();
    }
    return static_cast<const T*>(known);
  }

  template <class T>
  const T* copy_once(const T* items, std::size_t count) {
    return copy_once(items, count, std::identity{});
  }

  const float* copy_blocks(const float* floats, std::size_t count) {
    return copy_once(floats, count, std::identity{}, influence_block_floats * sizeof(float));
  }

  [[nodiscard]] Index own_bone(Index bone) const {
    return plan_.bone_numbers.empty() ? bone : plan_.bone_numbers[bone];
  }

  void copy_geometry(Attachment& attachment, std::span<Drawable> frames) {
    const bool region = attachment.kind == AttachmentKind::region;
    const std::size_t layout_floats = region ? region_layout_floats : 2 * std::size_t{frames[0].mesh.vertices};
    attachment.image_layout = copy_once(attachment.image_layout, layout_floats);
    attachment.lengths = skin_.arena.copy(attachment.lengths);
    if (frames[0].mesh.weights != nullptr) {
      const auto own_reach = [this](const BoneReach& reach) { return BoneReach{own_bone(reach.bone), reach.box}; };
      const std::size_t count = attachment.reach.size();
      attachment.reach = {copy_once(attachment.reach.data(), count, own_reach), count};
    }
    const auto own_block = [this](Index block) {
      return own_bone(block & ~Mesh::last_block) | (block & Mesh::last_block);
    };
    for (Drawable& frame : frames) {
      frame.mesh.points = copy_blocks(frame.mesh.points, attachment.floats);
      frame.mesh.weights = copy_blocks(frame.mesh.weights, attachment.floats / 2);
      frame.mesh.bones = copy_once(frame.mesh.bones, attachment.floats / influence_block_floats, own_block);
      frame.triangles = copy_once(frame.triangles, frame.indices);
    }
  }

  void copy_images(Attachment& attachment, std::span<Drawable> frames) {
    attachment.page_maps = copy_once(attachment.page_maps, frames.size());
    for (Drawable& frame : frames) {
      frame.uvs = attachment.kind == AttachmentKind::region
                      ? frame.mesh.points + influence_block_floats / 2
                      : copy_once(frame.uvs, 2 * std::size_t{frame.mesh.vertices}, std::identity{}, alignof(glm::vec2));
      if (frame.page != nullptr) use_page(frame, *frame.page);
    }
  }

  /// The list of pages may still move, so the drawable gets its pointer at the end.
  void use_page(Drawable& drawable, const Page& page) {
    const auto [found, added] =
        page_numbers_.try_emplace({page.texture, page.premultiplied.value_or(false)}, count_of(skin_.pages));
    if (added) skin_.pages.push_back(page);
    page_uses_.emplace_back(&drawable, found->second);
  }

  /// The rig's steps compute only the bones of a slot's own paths before a constraint follows that slot.
  void check_path(const Attachment& path) {
    const auto ready = path_bones_.find(path.slot);
    if (ready == path_bones_.end()) return;
    for_each_bone(path, [&](Index bone) {
      if (bone >= rig_.bones.size() || ready->second.contains(bone)) return;
      format::fail("path ", Quoted{path.made_name}, " in slot ", Quoted{rig_.slot_list.items[path.slot].name},
                   " uses bone ", Quoted{rig_.bone_list.items[bone].name},
                   ", which none of the rig's own paths in that slot uses");
    });
  }

  SkinData& skin_;
  const RigData& rig_;
  const SkinPlan& plan_;
  std::map<const void*, const void*> copies_;
  std::map<std::pair<Texture, bool>, Index> page_numbers_;
  std::vector<std::pair<Drawable*, Index>> page_uses_;
  std::map<Index, std::set<Index>> path_bones_;  ///< For each slot that a path constraint follows.
};

}  // namespace

const Attachment* find_attachment(const RigData& rig, Index skin, SlotName name) {
  // Attachments are listed by skin, and `by_name` keeps that order among those of one name.
  const auto key_of = [&rig](Index index) {
    const AttachmentInfo& info = rig.attachment_list[index];
    return std::pair{SlotName{info.slot.index, info.name}, info.skin.index};
  };
  const auto after = std::ranges::upper_bound(rig.by_name, std::pair{name, skin}, {}, key_of);
  if (after == rig.by_name.begin() || key_of(after[-1]) != std::pair{name, skin}) return nullptr;
  return &rig.attachments[after[-1]];
}

marrow::Skin build_skin(const Rig& rig, const SkinPlan& plan, std::pmr::memory_resource* memory, std::size_t budget) {
  const auto data = std::allocate_shared<SkinData>(std::pmr::polymorphic_allocator<>(memory), rig, memory, budget);
  SkinBuilder(*data, plan).build();
  return detail::Access::make<marrow::Skin>(std::shared_ptr<const SkinData>(data));
}

}  // namespace marrow::compile
