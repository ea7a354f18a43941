#include "scene/pose_bounds.hpp"

#include <cmath>

namespace marrow::scene {
namespace {

/// A weighted vertex is a weighted mean of points in its bones' boxes, and so lies in the box round them all.
Box bounds_of(const slots::PosedInstance& instance, const rig::Drawable& drawable) {
  float deform = 0;
  for_each_deform_key(drawable, instance.states.deforms,
                      [&deform](const rig::DeformKey& key, float weight) { deform += std::abs(weight) * key.reach; });
  Box box;
  for (const rig::BoneReach& reach : drawable.attachment->reach) {
    const Transform bone = instance.pose.bone(reach.bone, instance.lane);
    box.add(transformed(padded(reach.box, glm::vec2{deform}), glm::mat2(bone), bone[2]));
  }
  return with_skinning_error(box, drawable.attachment->weight_error);
}

}  // namespace

bool pose_reaches(const slots::PosedInstance& instance, const Box& area) {
  return std::ranges::any_of(instance.states.drawn, [&](Index slot) {
    return area.overlaps(bounds_of(instance, *instance.states.slots[slot].drawable));
  });
}

}  // namespace marrow::scene
