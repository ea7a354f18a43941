// A compiled rig: flat arrays that never change.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "marrow/result.hpp"
#include "marrow/rig.hpp"
#include "rig/clip.hpp"
#include "rig/mesh.hpp"
#include "rig/rows.hpp"
#include "rig/rules.hpp"
#include "rig/skeleton.hpp"
#include "rig/store.hpp"

namespace marrow::rig {

/// The public list of one kind of part.
template <class Info>
struct Catalog {
  std::span<const Info> items;
  std::span<const Index> by_name;

  [[nodiscard]] Id<Info> find(std::string_view name) const {
    const auto name_of = [this](Index index) { return items[index].name; };
    const auto found = std::ranges::lower_bound(by_name, name, {}, name_of);
    return found != by_name.end() && name_of(*found) == name ? items[*found].id : Id<Info>{};
  }

  [[nodiscard]] bool has(Id<Info> id) const { return id.index < items.size() && items[id.index].id == id; }
};

template <class Info>
Query<Index> resolve(const Catalog<Info>& catalog, const Ref<Info>& ref) {
  if (ref.id || ref.name.data() == nullptr) return catalog.has(ref.id) ? Query<Index>(ref.id.index) : Status::wrong_rig;
  const Id<Info> found = catalog.find(ref.name);
  return found ? Query<Index>(found.index) : Status::unknown_name;
}

/// The most that any one clip or attachment needs, for sizing scratch memory.
struct Needs {
  Index sampled_rows = 0;
  Index rotations = 0;
  Index deforms = 0;
  Index flipbooks = 0;
  Index reorders = 0;
  Index mesh_floats = 0;
  Index path_rows = 0;
  Index paint_changes = 0;  ///< From slot to slot, in the setup order.
  bool clipping = false;
};

}  // namespace marrow::rig

namespace marrow::detail {

struct RigData {
  using Index = rig::Index;

  RigData(std::pmr::memory_resource* memory, std::size_t budget) : store(memory, budget) {}

  rig::Store store;
  rig::Rules rules;
  rig::PoseRows rows;
  rig::BlockRows block_rows;
  rig::Needs needs;
  std::span<const float> setup;  ///< One value for each row.
  float reference_scale = 100;

  std::span<const rig::Bone> bones;
  std::span<const rig::Slot> slots;
  std::span<const rig::Constraint> constraints;
  std::span<const rig::Step> steps;
  std::span<const Index> spared;   ///< The bones that have a spare part.
  std::span<const Index> springs;  ///< The physics constraints.
  std::span<const rig::Skin> skins;
  Index default_skin = rig::none;
  bool has_switches = false;  ///< Whether skins turn anything on or off.
  bool has_sliders = false;

  std::span<const rig::Attachment> attachments;
  std::span<const rig::Piece> pieces;
  std::span<const Index> drawn_bones;       ///< Those that move any picture.
  std::span<const glm::mat3x2> piece_maps;  ///< From the whole picture, 0..1 from its top left, to the page.
  /// The attachments by slot and name. A slot's name row holds 1 + the first place here with that name, or 0.
  std::span<const Index> by_name;

  std::span<const rig::Clip> clips;
  std::span<const rig::Touch> keyed_slots;  ///< By any clip.

  std::uint32_t tag = 0;  ///< See `Id::rig`.
  std::string_view version;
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
  RigBytes bytes;

  /// The value of a slot's name row for that name: 0 if no skin has it.
  [[nodiscard]] Index name_id(Index slot, std::string_view name) const;

  /// The attachment that a name stands for under these skins, or none.
  [[nodiscard]] Index look_up(Index name, std::span<const Index> worn) const;

  /// The first of a spring's lasting rows.
  [[nodiscard]] Index spring_row(Index spring) const {
    return block_rows.springs +
           spring * (Index{0} + (rules.physics_interpolates ? rig::SpringRow::count : rig::SpringRow::lags));
  }
};

/// The library's way into its public classes.
struct Access {
  static Rig make_rig(std::shared_ptr<const RigData> data) { return Rig(std::move(data)); }

  template <class Object>
  static auto& data(Object& object) {
    return object.data_;
  }

  template <class Handle>
  static auto fields(Handle& handle) {
    return std::tie(handle.world_, handle.index_, handle.generation_);
  }
};

}  // namespace marrow::detail

namespace marrow::rig {
using detail::RigData;
}
