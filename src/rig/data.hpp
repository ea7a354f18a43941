// A compiled rig: flat arrays that never change.
#pragma once

#include <hwy/base.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/access.hpp"
#include "base/arena.hpp"
#include "marrow/result.hpp"
#include "marrow/rig.hpp"
#include "rig/attachment.hpp"
#include "rig/channels.hpp"
#include "rig/clip.hpp"
#include "rig/rules.hpp"
#include "rig/skeleton.hpp"

namespace marrow::rig {

/// The public list of a rig's bones, or of its slots, and so on.
template <class Info>
struct Catalog {
  std::span<const Info> items;
  std::span<const Index> by_name;

  [[nodiscard]] HWY_NOINLINE Id<Info> find(std::string_view name) const {
    const auto name_of = [this](Index index) { return items[index].name; };
    const auto found = std::ranges::lower_bound(by_name, name, {}, name_of);
    return found != by_name.end() && name_of(*found) == name ? items[*found].id : Id<Info>{};
  }

  [[nodiscard]] bool has(Id<Info> id) const { return id.index < items.size() && id.rig == items[0].id.rig; }
};

/// The position in the list of what a game has named by id or by name.
template <class Info>
HWY_INLINE Query<Index> resolve(const Catalog<Info>& catalog, const Ref<Info>& ref) {
  if (ref.id || ref.name.data() == nullptr) return catalog.has(ref.id) ? Query<Index>(ref.id.index) : Status::wrong_rig;
  const Id<Info> found = catalog.find(ref.name);
  return found ? Query<Index>(found.index) : Status::unknown_name;
}

struct SlotName {
  // NOLINTNEXTLINE(modernize-use-nullptr): the 0 that clang-tidy 14 sees is the one that orderings compare with.
  friend auto operator<=>(const SlotName&, const SlotName&) = default;

  Index slot = none;
  std::string_view name;
};

/// The most that any one clip or attachment needs, so that memory can be reserved before the first frame.
struct ScratchSizes {
  Index samples = 0;
  Index rotations = 0;  ///< Timelines of one clip, as are the next three.
  Index deforms = 0;
  Index sequences = 0;
  Index draw_orders = 0;
  Index mesh_floats = 0;
  Index deformed_floats = 0;  ///< The same for the meshes that clips deform.
  Index path_floats = 0;
  Index path_rows = 0;
  Index material_changes = 0;  ///< From slot to slot, in the setup order.
  bool clipping = false;
};

}  // namespace marrow::rig

namespace marrow::detail {

/// The part of `RigData` that can be copied, for a rig that shares another's arrays.
struct RigContents {
  rig::Rules rules;
  rig::ChannelLayout channels;
  rig::ScratchSizes scratch_sizes;
  std::span<const float> setup;  ///< One value for each channel.
  float reference_scale = 100;

  std::span<const rig::Bone> bones;
  std::span<const rig::Slot> slots;
  std::span<const rig::Constraint> constraints;
  std::span<const rig::Step> steps;    ///< A sentinel with no shortcut follows the last.
  std::span<const Index> saved_bones;  ///< Those that have a `Bone::saved_local`.
  std::span<const Index> skin_only_bones;
  std::span<const Index> physics;                        ///< The physics constraints.
  std::array<Index, rig::physics_lead> first_physics{};  ///< The first of them to run, or none.
  std::span<const rig::Skin> skins;
  Index default_skin = none;
  bool has_skin_dependents = false;  ///< Whether any bone or constraint is active only in some skins.
  bool has_sliders = false;

  std::span<const rig::Attachment> attachments;
  std::span<const Index> drawn_bones;  ///< Those that move any image.
  std::span<const Index> by_name;      ///< The attachments, sorted by slot and name.

  /// Names that keys or the setup pose use and no skin has, sorted. A skin that is made later can fill them.
  std::span<const rig::SlotName> unfilled_names;

  std::span<const rig::Clip> clips;
  std::span<const rig::ChannelMask> keyed_slots;  ///< By any clip.

  std::uint32_t tag = 0;  ///< See `Id::rig`.
  std::string_view version;
  ExportInfo export_info;
  rig::Catalog<BoneInfo> bone_list;
  rig::Catalog<SlotInfo> slot_list;
  rig::Catalog<SkinInfo> skin_list;
  rig::Catalog<ClipInfo> clip_list;
  rig::Catalog<EventInfo> event_list;
  rig::Catalog<ConstraintInfo> constraint_list;
  std::span<const AttachmentInfo> attachment_list;
  std::span<const Index> used_regions;
  std::vector<Page> pages;
  std::vector<std::string> warnings;
  Index skeleton_warnings = 0;  ///< How many of `warnings`, from the first, have nothing to do with the atlas.
  RigBytes bytes;
};

/// Only the compiler writes this. Afterwards any number of worlds and threads share it, so it holds no cache.
/// Every span points into the arena, which keeps arrays that are read together close, and frees them at once.
struct RigData : RigContents {
  RigData(std::pmr::memory_resource* memory, std::size_t budget) : arena(memory, budget) {}

  /// The number that stands for an attachment's name in a slot's `SlotChannel::name`: 1 + the first position in
  /// `by_name` with that slot and name. Those of `unfilled_names` follow. It is 0, which shows nothing, for any other.
  [[nodiscard]] Index name_id(Index slot, std::string_view name) const;
  /// The other way. The text is null-terminated, and empty for 0.
  [[nodiscard]] std::string_view name_of(Index name_id) const;

  /// Whether any clip has deform, sequence or draw order timelines.
  [[nodiscard]] bool keys_attachment_state() const {
    return scratch_sizes.deforms + scratch_sizes.sequences + scratch_sizes.draw_orders > 0;
  }

  Arena arena;
  Serial serial = next_serial();  ///< Unlike its tag, no other rig has it.
  /// After `with_atlas`, the loaded rig whose arena holds everything but the attachments and their images.
  std::shared_ptr<const RigData> original;
};

}  // namespace marrow::detail

namespace marrow::rig {

using detail::RigData;

inline const RigData& data_of(const Rig& rig) { return *detail::Access::data(rig); }

}  // namespace marrow::rig
