// One attachment at a time in world space, for clipping, for image overrides and for the game's queries.
#pragma once

#include <array>
#include <memory_resource>
#include <span>
#include <vector>

#include "draw/cpu/kernels.hpp"
#include "draw/transient_meshes.hpp"
#include "slots/slot_states.hpp"

namespace marrow::draw {

/// It holds only scratch memory. What a call returns lasts until the next.
class SlotGeometry {
 public:
  SlotGeometry(Simd simd, std::pmr::memory_resource* memory)
      : kernels_(&kernels(simd)), positions_(memory), uvs_(memory) {}

  void reserve(const rig::ScratchSizes& sizes);

  /// The drawable's vertices, deformed and skinned.
  std::span<const glm::vec2> skin(const slots::PosedInstance& instance, const rig::Drawable& drawable);

  /// What a slot that shows a region, a mesh or a quad draws, with the game's image if it has one.
  Triangles triangles(const slots::PosedInstance& instance, Index slot);

 private:
  Triangles quad(const Transform& bone, const slots::AdjustedSlot& adjusted);
  Triangles with_own_image(const slots::PosedInstance& instance, const rig::Drawable& drawable);
  Triangles with_image(const slots::PosedInstance& instance, const rig::Drawable& drawable, const Image& image);

  const Kernels* kernels_;
  std::pmr::vector<glm::vec2> positions_;  ///< A deformed mesh's points come here first, and are skinned in place.
  std::pmr::vector<glm::vec2> uvs_;
};

}  // namespace marrow::draw
