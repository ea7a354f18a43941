// Questions about a character's pose in the world.
#include <glm/trigonometric.hpp>

#include "base/polygon.hpp"
#include "world/arguments.hpp"
#include "world/pose_lanes.hpp"

namespace marrow {

using namespace world;

namespace {

/// Shows `test` the points of each such attachment, in setup order, and gives the slot of the first that passes.
template <class Test>
Query<SlotId> find_shown(const InstanceRef& ref, BoundsOf what, Test test) {
  const DefaultFloatEnvironment environment;
  const slots::PosedInstance posed = ref.posed();
  draw::SlotGeometry& geometry = ref.world->geometry;
  for (const SlotInfo& slot : ref.rig().slot_list.items) {
    const rig::Drawable* const shown = posed.states.slots[slot.id.index].drawable;
    if (shown == nullptr) continue;
    if (what == BoundsOf::images) {
      if (shown->attachment->has_image() && !posed.states.adjusted(slot.id.index).hidden &&
          test(geometry.triangles(posed, slot.id.index).positions))
        return slot.id;
    } else if (shown->attachment->kind == AttachmentKind::hit_box && test(geometry.skin(posed, *shown))) {
      return slot.id;
    }
  }
  return Status::absent;
}

Shape shape_of(const InstanceRef& ref, const rig::Drawable& drawable) {
  const rig::Attachment& attachment = *drawable.attachment;
  Shape shape{.attachment = attachment.index != none ? ref.rig().attachment_list[attachment.index].id : AttachmentId{},
              .kind = attachment.kind,
              .points = ref.world->geometry.skin(ref.posed(), drawable),
              .triangles = {drawable.triangles, drawable.indices},
              .closed = attachment.closed};
  if (attachment.kind == AttachmentKind::point) {
    const float angle = glm::radians(attachment.rotation);
    const glm::mat2 axes(ref.block->pose.bone(drawable.mesh.bone, ref.lane));
    shape.rotation = rotation_of({axes * glm::vec2{std::cos(angle), std::sin(angle)}, axes[1], glm::vec2{0}});
  }
  return shape;
}

Query<Shape> shape_named(InstanceRef ref, Index slot, std::string_view name) {
  const rig::RigData& rig = ref.rig();
  const Index id = rig.name_id(slot, name);
  const rig::Attachment* const found =
      id != 0 ? ref.skins().find(rig, id) : ref.skins().find_made(slot, name).attachment;
  if (found == nullptr) return id != 0 ? Status::absent : Status::unknown_name;
  // Skins that were put on since the last pose may need bones that were inactive in it.
  if (rig.has_skin_dependents && ref.is_dirty(Dirty::skins)) ref = preview_of(ref);
  if (!ref.block->pose.is_active(rig.slots[slot].bone, ref.lane)) return Status::absent;
  return shape_of(ref, found->setup_drawable());
}

}  // namespace

Query<Transform> Character::bone(BoneRef bone) const noexcept {
  const InstanceRef ref = find_posed(*this);
  if (!ref) return Status::stale_handle;
  const Query<Index> index = resolve(ref.rig().bone_list, bone);
  if (!index) return index.error();
  if (!ref.block->pose.is_active(*index, ref.lane)) return Status::absent;
  return ref.block->pose.bone(*index, ref.lane);
}

Query<Shape> Character::shape(SlotRef slot, std::string_view attachment) const noexcept {
  const DefaultFloatEnvironment environment;
  const InstanceRef ref = find_posed(*this);
  if (!ref) return Status::stale_handle;
  const Query<Index> index = resolve(ref.rig().slot_list, slot);
  if (!index) return index.error();
  if (!attachment.empty()) return shape_named(ref, *index, attachment);
  const rig::Drawable* const shown = ref.posed().states.slots[*index].drawable;
  if (shown == nullptr) return Status::absent;
  if (shown->attachment != &rig::quad_attachment()) return shape_of(ref, *shown);
  const draw::Triangles quad = ref.world->geometry.triangles(ref.posed(), *index);
  if (quad.indices.empty()) return Status::absent;
  return Shape{.attachment = {}, .points = quad.positions, .triangles = quad.indices};
}

Query<Box> Character::bounds(BoundsOf what) const noexcept {
  const InstanceRef ref = find_posed(*this);
  if (!ref) return Status::stale_handle;
  Box box;
  std::ignore = find_shown(ref, what, [&box](std::span<const glm::vec2> points) {
    for (const glm::vec2 point : points) box.add(point);
    return false;
  });
  return box;
}

Query<SlotId> Character::hit(glm::vec2 point) const noexcept {
  const InstanceRef ref = find_posed(*this);
  if (!ref) return Status::stale_handle;
  if (!is_valid(point)) return Status::bad_argument;
  return find_shown(ref, BoundsOf::hit_boxes,
                    [=](std::span<const glm::vec2> polygon) { return polygon_contains(polygon, point); });
}

Query<SlotId> Character::hit(glm::vec2 from, glm::vec2 to) const noexcept {
  const InstanceRef ref = find_posed(*this);
  if (!ref) return Status::stale_handle;
  if (!is_valid(from) || !is_valid(to)) return Status::bad_argument;
  return find_shown(ref, BoundsOf::hit_boxes,
                    [=](std::span<const glm::vec2> polygon) { return polygon_meets(polygon, from, to); });
}

}  // namespace marrow
