// Skins made in code: from what a game asks for to a `SkinPlan`.
#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <glm/trigonometric.hpp>
#include <map>
#include <set>

#include "compile/attempt.hpp"
#include "compile/check_parts.hpp"
#include "compile/images.hpp"
#include "compile/skin_builder.hpp"
#include "marrow/skin.hpp"
#include "rig/packing.hpp"

namespace marrow {
namespace {

using compile::SkinPart;
using format::fail;
using format::Quoted;
using rig::Attachment;
using rig::SlotName;

template <class Info>
Index resolve_or_fail(const rig::Catalog<Info>& catalog, const Ref<Info>& ref, std::string_view kind) {
  const Query<Index> index = rig::resolve(catalog, ref);
  if (index.error() == Status::unknown_name) fail("the rig has no ", kind, " named ", Quoted{ref.name});
  if (!index) fail("the ", kind, "'s id is empty, or belongs to another rig");
  return *index;
}

void check_image(const Image& image) {
  const Packing& packing = image.packing;
  if (std::min({image.page_size.x, image.page_size.y, packing.original_size.x, packing.original_size.y}) <= 0 ||
      std::min(packing.size.x, packing.size.y) < 0)
    fail("the image or its page has no size");
  if (packing.rotation < 0 || packing.rotation > 270 || packing.rotation % 90 != 0)
    fail("the image is rotated by ", packing.rotation, " degrees; expected 0, 90, 180 or 270");
}

void check_entry(const SkinEntry& entry) {
  const bool by_name = entry.skin || !entry.attachment.empty();
  if (by_name && entry.attachment_id) fail("it has both an attachment_id and a skin or attachment to look up");
  if (entry.quad && (by_name || entry.attachment_id)) fail("it has both a quad and an attachment to copy");
  if (entry.quad && !entry.image) fail("a quad needs an image");
  if (entry.name.find('\0') != std::string_view::npos) fail("its name holds a null character");
  if (entry.quad)
    compile::check_finite(entry.quad->size, entry.quad->pivot, entry.quad->rotation, entry.quad->position);
  if (entry.image) check_image(*entry.image);
  for (int i = 0; i < 4 && entry.tint; ++i) {
    if (!((*entry.tint)[i] >= 0 && (*entry.tint)[i] <= 1)) fail("its tint is not within 0 to 1");
  }
}

/// A quad as a region with no image yet. It points into itself, so it cannot move.
struct QuadRegion {
  QuadRegion(const Quad& quad, Index bone) {
    const glm::vec2 across{std::cos(glm::radians(quad.rotation)), std::sin(glm::radians(quad.rotation))};
    const glm::vec2 offset = (0.5F - quad.pivot) * quad.size;
    compile::put_pair(layout, 0, quad.position + across * offset.x + glm::vec2{-across.y, across.x} * offset.y);
    compile::put_pair(layout, 1, quad.size);
    drawable = {.mesh = {.bone = bone, .vertices = 4},
                .triangles = rig::quad_triangles.data(),
                .indices = rig::quad_triangles.size()};
    attachment.frames = {&drawable, 1};
    attachment.image_layout = layout.data();
    attachment.reach = {&reach, 1};
    attachment.floats = rig::influence_block_floats;
    attachment.rotation = quad.rotation;
    reach = {bone, compile::region_box(attachment)};
  }
  QuadRegion(const QuadRegion&) = delete;
  QuadRegion& operator=(const QuadRegion&) = delete;
  ~QuadRegion() = default;

  std::array<float, compile::region_layout_floats> layout{};
  rig::BoneReach reach{};
  rig::Drawable drawable{};
  Attachment attachment{};
};

/// One of the rig's skins, or a `Skin`.
struct SourceSkin {
  Index index = none;
  const rig::SkinData* made = nullptr;
};

/// An attachment to copy, and the skin that it is in.
struct Original {
  const Attachment* attachment = nullptr;
  SourceSkin skin{};
};

class Planner {
 public:
  explicit Planner(const rig::RigData& rig) : rig_(rig) {}

  /// The plan points into the planner and into `parts`.
  const compile::SkinPlan& plan(std::string_view name, const SkinParts& parts) {
    plan_.name = name;
    for (const SkinRef& skin : parts.skins) add_whole(resolve(skin));
    for (std::size_t i = 0; i < parts.entries.size(); ++i)
      compile::within([i] { return format::join("entries[", i, "]"); }, [&] { add_entry(parts.entries[i]); });
    activate_for_entries();
    return plan_;
  }

 private:
  [[nodiscard]] SourceSkin resolve(const SkinRef& skin) const {
    if (skin.made == nullptr) return {.index = resolve_or_fail(rig_.skin_list, skin, "skin")};
    if (rig::data_of(skin.made->rig).tag != rig_.tag) fail("skin ", Quoted{skin.made->name}, " belongs to another rig");
    return {.made = skin.made};
  }

  [[nodiscard]] const rig::Skin& activated_by(SourceSkin skin) const {
    return skin.made != nullptr ? skin.made->activates : rig_.skins[skin.index];
  }

  [[nodiscard]] std::string_view name_of(const Attachment& attachment) const {
    return attachment.made_name != nullptr ? attachment.made_name : rig_.attachment_list[attachment.index].name;
  }

  template <class Visit>
  void for_each_attachment(SourceSkin skin, Visit visit) const {
    for (const Attachment& attachment : skin.made != nullptr ? skin.made->attachments : rig_.attachments) {
      if (attachment.skin == skin.index) visit(SlotName{attachment.slot, name_of(attachment)}, attachment);
    }
  }

  static SkinPart copy_of(const Attachment& from) {
    return {.from = &from, .in_rig = from.index != none, .source = from.source, .end_slot = from.end_slot};
  }

  void add_whole(SourceSkin skin) {
    const rig::Skin& activated = activated_by(skin);
    plan_.bones.insert(activated.bones.begin(), activated.bones.end());
    plan_.constraints.insert(activated.constraints.begin(), activated.constraints.end());
    for_each_attachment(skin, [&](SlotName name, const Attachment& attachment) {
      plan_.parts[name] = copy_of(attachment);
      in_whole_skins_[name] = {&attachment, skin};
    });
  }

  [[nodiscard]] Original look_up(const SkinEntry& entry, SlotName name) const {
    const auto whole = in_whole_skins_.find(name);
    if (!entry.skin && whole != in_whole_skins_.end()) return whole->second;
    const SourceSkin skin = entry.skin ? resolve(*entry.skin) : SourceSkin{.index = rig_.default_skin};
    const Attachment* const found =
        skin.made != nullptr ? skin.made->find(name.slot, name.name) : compile::find_attachment(rig_, skin.index, name);
    if (found != nullptr) return {found, skin};
    const std::string what =
        format::join(" attachment ", Quoted{name.name}, " in slot ", Quoted{rig_.slot_list.items[name.slot].name});
    if (!entry.skin) fail("neither the skins given nor the default skin has an", what);
    fail("skin ", Quoted{skin.made != nullptr ? skin.made->name : rig_.skin_list.items[skin.index].name}, " has no",
         what);
  }

  [[nodiscard]] Original by_id(AttachmentId id) const {
    if (id.rig != rig_.tag || id.index >= rig_.attachments.size()) fail("its attachment_id belongs to another rig");
    return {&rig_.attachments[id.index], {.index = rig_.attachments[id.index].skin}};
  }

  /// The slot and name that an entry fills. `chosen` is the attachment of its id, or null.
  [[nodiscard]] SlotName target_of(const SkinEntry& entry, const Attachment* chosen) const {
    const bool same_slot = chosen != nullptr && !entry.slot.id && entry.slot.name.empty();
    const Index slot = same_slot ? chosen->slot : resolve_or_fail(rig_.slot_list, entry.slot, "slot");
    const float in_setup = rig_.setup[rig_.channels.slot(slot) + rig::SlotChannel::name];
    for (const std::string_view name : {entry.name, rig_.name_of(static_cast<Index>(in_setup)),
                                        chosen != nullptr ? name_of(*chosen) : entry.attachment}) {
      if (!name.empty()) return {slot, name};
    }
    fail("it needs a name, as slot ", Quoted{rig_.slot_list.items[slot].name}, " has none in the setup pose");
  }

  void add_entry(const SkinEntry& entry) {
    check_entry(entry);
    Original original = entry.attachment_id ? by_id(entry.attachment_id) : Original{};
    const SlotName target = target_of(entry, original.attachment);
    if (entry.quad) {
      original.attachment = &quads_.emplace_back(*entry.quad, rig_.slots[target.slot].bone).attachment;
    } else if (original.attachment == nullptr) {
      original = look_up(entry, {target.slot, entry.attachment.empty() ? target.name : entry.attachment});
    }
    const Attachment& from = *original.attachment;
    if ((entry.image || entry.tint) && !from.has_image())
      fail("attachment ", Quoted{name_of(from)}, " is no region or mesh, so it takes no image or tint");

    SkinPart& part = plan_.parts[target] = copy_of(from);
    if (from.slot != target.slot) part.source = none;
    part.image = entry.image;
    part.tint = entry.tint.value_or(glm::vec4{1});
    entries_[target] = original;
  }

  /// Lists a bone and those above it, if they are active only in some skins.
  void need_bone(Index wanted) {
    for (Index bone = wanted; bone < rig_.bones.size() && needed_.insert(bone).second; bone = rig_.bones[bone].parent) {
      if (rig_.bones[bone].skin_only) plan_.bones.insert(bone);
    }
  }

  void need_bones(const Attachment& attachment, Index slot) {
    need_bone(rig_.slots[slot].bone);
    if (attachment.frames[0].mesh.weights != nullptr)
      rig::for_each_bone(attachment, [this](Index bone) { need_bone(bone); });
  }

  /// A path constraint does nothing without its path, so that comes along unless the slot is filled already.
  void need_paths(SourceSkin skin, Index slot) {
    for_each_attachment(skin, [&](SlotName name, const Attachment& attachment) {
      if (name.slot != slot || attachment.kind != AttachmentKind::path) return;
      if (plan_.parts.try_emplace(name, copy_of(attachment)).second) need_bones(attachment, slot);
    });
  }

  /// Only constraints that move a skin-only bone come along: a hat must not bring its skin's longer legs.
  void activate_for_entries() {
    std::map<Index, SourceSkin> offered;  // By constraint.
    for (const auto& [target, original] : entries_) {
      need_bones(*original.attachment, target.slot);
      if (original.skin.index == none && original.skin.made == nullptr) continue;
      for (const Index constraint : activated_by(original.skin).constraints) offered[constraint] = original.skin;
    }
    const auto is_needed = [this](const rig::ConstrainedBone& moved) {
      return rig_.bones[moved.bone].skin_only && needed_.contains(moved.bone);
    };
    // What a constraint reads can have been moved only by earlier ones, so one pass backwards finds them all.
    for (Index index = count_of(rig_.constraints); index-- > 0;) {
      const rig::Constraint& constraint = rig_.constraints[index];
      const auto source = offered.find(index);
      if ((constraint.skin_only && source == offered.end()) || std::ranges::none_of(constraint.bones, is_needed))
        continue;
      need_bone(constraint.anchor);
      for (const rig::ConstrainedBone& moved : constraint.bones) need_bone(moved.bone);
      if (source == offered.end()) continue;
      plan_.constraints.insert(index);
      if (const auto* const path = std::get_if<rig::Path>(&constraint.settings)) need_paths(source->second, path->slot);
    }
  }

  const rig::RigData& rig_;
  compile::SkinPlan plan_;
  std::map<SlotName, Original> in_whole_skins_;
  std::map<SlotName, Original> entries_;
  std::deque<QuadRegion> quads_;
  std::set<Index> needed_;  ///< Bones.
};

}  // namespace

Result<Skin> make_skin(const Rig& rig, std::string_view name, const SkinParts& parts) noexcept {
  return compile::attempt<Skin>([&] {
    if (name.empty() || name.find('\0') != std::string_view::npos) fail("a skin needs a name, with no null character");
    try {
      Planner planner(rig::data_of(rig));
      return compile::build_skin(rig, planner.plan(name, parts), compile::or_heap(parts.memory), Limits{}.rig_bytes);
    } catch (const format::BadFile& bad) {
      fail("skin ", Quoted{name}, ": ", bad.what());
    }
  });
}

}  // namespace marrow
