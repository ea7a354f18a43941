#include "world/placement.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "world/arguments.hpp"

namespace marrow {

using namespace world;

pose::RootTransform world::current_root(const InstanceRef& ref) {
  const bool y_down = ref.world->options.y_down;
  pose::RootTransform root = root_of(ref.placement(), y_down);
  if (!ref.has(Feature::parent)) return root;

  const Hierarchy& hierarchy = ref.instance().hierarchy;
  const InstanceRef parent = ref.world->find(hierarchy.parent);
  MARROW_ASSERT(parent.block->is_posed(parent.lane));
  // A bone that the skins turn off leaves the child where it was.
  if (!parent.block->pose.is_active(hierarchy.parent_bone, parent.lane)) return ref.block->pose.root(ref.lane);
  const Transform bone = parent.block->pose.bone(hierarchy.parent_bone, parent.lane);
  root.origin = to_world(bone, root.origin);
  root.rotation = glm::mat2(bone) * root.rotation;
  if (y_down) root.rotation[1] *= -1;  // The bone has already turned y down.
  // Physics must know of a mirror, or a cape would stream ahead of a child who faces left.
  if (glm::determinant(root.rotation) < 0) {
    root.rotation[0] *= -1;
    root.scale.x *= -1;
  }
  return root;
}

Placement world::placement_in_world(const pose::RootTransform& root, bool y_down) {
  const glm::vec2 x = root.rotation[0];
  const float rotation = rotation_of({x, root.rotation[1], root.origin});
  const glm::vec2 stretch{glm::length(x), glm::dot(root.rotation[1], rotation_by(rotation)[1])};
  // A parent that has shrunk to nothing does not take its child's size with it.
  const glm::vec2 scale = stretch.x * stretch.y != 0 ? root.scale * stretch : root.scale;
  return {root.origin, {scale.x, y_down ? -scale.y : scale.y}, rotation};
}

void world::hide_move_from_physics(const InstanceRef& ref, glm::vec2 offset) {
  ref.block->pose.shift_physics(ref.lane, offset);
  ref.edit_instance().hierarchy.teleport += offset;
}

namespace {

HWY_NOINLINE void teleport(const InstanceRef ref, const Placement& placement) {
  const DefaultFloatEnvironment environment;
  const glm::vec2 before = current_root(ref).origin;
  ref.placement() = placement;
  hide_move_from_physics(ref, current_root(ref).origin - before);
}

HWY_INLINE void place(const InstanceRef& ref, const Placement& placement, Motion motion) {
  ref.invalidate(Dirty::root);
  if (ref.rig().has_sliders) ref.world->note(Change::command);  // A bone's place in the world may drive one.
  if (motion != Motion::felt) return teleport(ref, placement);
  ref.placement() = placement;
}

}  // namespace

Query<Placement> Character::placement() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  return ref.placement();
}

Status Character::set_placement(const Placement& placement, Motion motion) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  if (!is_valid(placement)) return Status::bad_argument;
  place(ref, placement, motion);
  return Status::ok;
}

Query<glm::vec2> Character::position() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  return ref.placement().position;
}

Status Character::set_position(glm::vec2 position, Motion motion) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  if (!is_valid(position)) return Status::bad_argument;
  place(ref, {position, ref.placement().scale, ref.placement().rotation}, motion);
  return Status::ok;
}

}  // namespace marrow
