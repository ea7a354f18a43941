#include "scene/pose_bounds.hpp"

#include <cmath>

#include "scene/sprite.hpp"

namespace marrow::scene {
namespace {

/// A weighted vertex is a weighted mean of points in its bones' boxes, and so lies in the box round them all.
Box bounds_of(const slots::PosedInstance& instance, Index slot) {
  Box box;
  if (const slots::AdjustedSlot adjusted = instance.states.adjusted(slot); adjusted.quad != nullptr) {
    const Transform bone = instance.pose.bone(instance.rig.slots[slot].bone, instance.lane);
    for (const glm::vec2 corner : corners_of(*adjusted.quad, *adjusted.image)) box.add(to_world(bone, corner));
    return box;
  }
  const rig::Drawable& drawable = *instance.states.slots[slot].drawable;
  float deform = 0;
  for_each_deform_key(drawable, instance.states.deforms,
                      [&deform](const rig::DeformKey& key, float weight) { deform += std::abs(weight) * key.reach; });
  for (const rig::BoneReach& reach : drawable.attachment->reach) {
    const Transform bone = instance.pose.bone(reach.bone, instance.lane);
    box.add(transformed(padded(reach.box, glm::vec2{deform}), glm::mat2(bone), bone[2]));
  }
  return with_skinning_error(box, drawable.attachment->weight_error);
}

}  // namespace

bool pose_reaches(const slots::PosedInstance& instance, const Box& area) {
  return std::ranges::any_of(instance.states.drawn,
                             [&](Index slot) { return area.overlaps(bounds_of(instance, slot)); });
}

}  // namespace marrow::scene
