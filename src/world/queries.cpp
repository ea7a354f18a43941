// Questions about a character's pose.
#include <glm/trigonometric.hpp>

#include "world/arguments.hpp"
#include "world/data.hpp"
#include "world/polygon.hpp"

namespace marrow {

using namespace world;

namespace {

/// Shows `test` the points of each such attachment, in setup order, and gives the slot of the first that passes.
template <class Test>
Query<SlotId> find_shown(const Seat& seat, BoundsOf what, Test test) {
  const rig::RigData& rig = seat.rig();
  draw::Skinner& skinner = seat.world->worker().skinner;
  for (const SlotInfo& slot : rig.slot_list.items) {
    const Index shown = seat->look.slots[slot.id.index].piece;
    if (shown == none) continue;
    const AttachmentKind kind = rig.attachments[rig.pieces[shown].attachment].kind;
    const bool counts = what == BoundsOf::images ? kind == AttachmentKind::region || kind == AttachmentKind::mesh
                                                 : kind == AttachmentKind::hit_box;
    if (counts && test(skinner.skin(seat.block->figure(seat.lane), rig.pieces[shown]))) return slot.id;
  }
  return Status::absent;
}

Query<Index> piece_named(const Seat& seat, Index slot, std::string_view name) {
  const rig::RigData& rig = seat.rig();
  const Index id = rig.name_id(slot, name);
  if (id == 0) return Status::unknown_name;
  const Index found = rig.look_up(id, seat->worn);
  if (found == none || !seat.block->is_active(rig.slots[slot].bone, seat.lane)) return Status::absent;
  return rig.attachments[found].first_piece + rig.attachments[found].setup_frame;
}

}  // namespace

Query<Transform> Character::bone(BoneRef bone) const noexcept {
  const Seat seat = posed_seat_of(*this);
  if (!seat) return Status::stale_handle;
  const Query<Index> index = resolve(seat.rig().bone_list, bone);
  if (!index) return index.error();
  if (!seat.block->is_active(*index, seat.lane)) return Status::absent;
  return seat.block->bone(*index, seat.lane);
}

Query<Shape> Character::shape(SlotRef slot, std::string_view attachment) const noexcept {
  const Seat seat = posed_seat_of(*this);
  if (!seat) return Status::stale_handle;
  const rig::RigData& rig = seat.rig();
  const Query<Index> index = resolve(rig.slot_list, slot);
  if (!index) return index.error();
  const Query<Index> shown =
      attachment.empty() ? seat->look.slots[*index].piece : piece_named(seat, *index, attachment);
  if (!shown) return shown.error();
  if (*shown == none) return Status::absent;

  const rig::Piece& piece = rig.pieces[*shown];
  const rig::Attachment& facts = rig.attachments[piece.attachment];
  Shape shape{.attachment = rig.attachment_list[piece.attachment].id,
              .kind = facts.kind,
              .points = seat.world->worker().skinner.skin(seat.block->figure(seat.lane), piece),
              .triangles = {piece.triangles, piece.indices},
              .closed = facts.closed};
  if (facts.kind == AttachmentKind::point) {
    const float angle = glm::radians(facts.rotation);
    const glm::mat2 axes(seat.block->bone(piece.mesh.bone, seat.lane));
    shape.rotation = rotation_of({axes * glm::vec2{std::cos(angle), std::sin(angle)}, axes[1], glm::vec2{0}});
  }
  return shape;
}

Query<Box> Character::bounds(BoundsOf what) const noexcept {
  const Seat seat = posed_seat_of(*this);
  if (!seat) return Status::stale_handle;
  Box box;
  std::ignore = find_shown(seat, what, [&box](std::span<const glm::vec2> points) {
    for (const glm::vec2 point : points) box.add(point);
    return false;
  });
  return box;
}

Query<SlotId> Character::hit(glm::vec2 point) const noexcept {
  const Seat seat = posed_seat_of(*this);
  if (!seat) return Status::stale_handle;
  if (!is_valid(point)) return Status::bad_argument;
  return find_shown(seat, BoundsOf::hit_boxes,
                    [=](std::span<const glm::vec2> polygon) { return polygon_contains(polygon, point); });
}

Query<SlotId> Character::hit(glm::vec2 from, glm::vec2 to) const noexcept {
  const Seat seat = posed_seat_of(*this);
  if (!seat) return Status::stale_handle;
  if (!is_valid(from) || !is_valid(to)) return Status::bad_argument;
  return find_shown(seat, BoundsOf::hit_boxes,
                    [=](std::span<const glm::vec2> polygon) { return polygon_meets(polygon, from, to); });
}

}  // namespace marrow
