// The inside of a skin that was made after its rig had loaded.
#pragma once

#include <memory>
#include <optional>

#include "marrow/skin.hpp"
#include "rig/data.hpp"

namespace marrow::detail {

/// Only the function that makes it writes it. Its attachments are laid out like a rig's, with the rig's numbers for
/// bones, slots and names, so everything after `WornSkins::find` treats both alike. They have no `Attachment::index`.
struct SkinData : std::enable_shared_from_this<SkinData> {
  SkinData(const Rig& its_rig, std::pmr::memory_resource* memory, std::size_t budget)
      : rig(its_rig), arena(memory, budget) {}

  /// Null if it has none of that `RigData::name_id`.
  [[nodiscard]] const rig::Attachment* find(Index name_id) const;
  /// It also finds names that the rig does not have.
  [[nodiscard]] const rig::Attachment* find(Index slot, std::string_view text) const;

  Rig rig;  ///< It fits any rig with the same `RigData::tag`.
  Arena arena;
  std::string_view name;
  /// Sorted by `Attachment::name`, which is 0 for a name that the rig does not have. Each has its `made_name`.
  std::span<const rig::Attachment> attachments;
  rig::Skin activates;
  rig::ScratchSizes scratch_sizes;  ///< Only those of meshes and paths count.
  std::vector<Page> pages;          ///< Those that its drawables point at, if they are not the rig's.
};

}  // namespace marrow::detail

namespace marrow::rig {
using detail::SkinData;
}
