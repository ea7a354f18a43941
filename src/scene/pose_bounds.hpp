// Culling a character by the pose that it has, which is right however that pose came about.
#pragma once

#include <glm/common.hpp>

#include "slots/slot_states.hpp"

namespace marrow::scene {

/// The box round a transformed box, which must not be empty.
inline Box transformed(const Box& box, const glm::mat2& axes, glm::vec2 origin) {
  const glm::vec2 centre = origin + axes * ((box.min + box.max) * 0.5F);
  const glm::vec2 reach = glm::mat2{glm::abs(axes[0]), glm::abs(axes[1])} * ((box.max - box.min) * 0.5F);
  return {centre - reach, centre + reach};
}

inline Box padded(const Box& box, glm::vec2 margin) { return {box.min - margin, box.max + margin}; }

/// Grows a box in the world by what rounding, and weights that do not sum to 1, can add to vertices in it.
/// See `rig::Attachment::weight_error`.
inline Box with_skinning_error(const Box& box, float weight_error) {
  constexpr float rounding = 1e-6F;
  return padded(box, glm::max(glm::abs(box.min), glm::abs(box.max)) * (weight_error + rounding));
}

/// False only if nothing that the character draws lies in the area. It skins no mesh: it takes the box of each bone's
/// part of each attachment to the world.
bool pose_reaches(const slots::PosedInstance& instance, const Box& area);

}  // namespace marrow::scene
