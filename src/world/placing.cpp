#include "world/placing.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "world/arguments.hpp"

namespace marrow {

using namespace world;

namespace {

glm::mat2 rotation_by(float degrees) {
  if (degrees == 0) return glm::mat2{1};
  const double angle = glm::radians(double{degrees});
  const glm::vec2 x{std::cos(angle), std::sin(angle)};
  return {x, {-x.y, x.x}};
}

float y_sign(const Seat& seat) { return seat.world->options.y_down ? -1 : 1; }

Stance stance_of(const Seat& seat) {
  const Placement& placement = seat->placement;
  Stance stance{placement.position, placement.scale * glm::vec2{1, y_sign(seat)}, rotation_by(placement.rotation)};
  if (seat->ties.carrier == none) return stance;

  const Seat carrier = seat.world->seat(seat->ties.carrier);
  if (!carrier.block->is_active(seat->ties.bone, carrier.lane)) return seat->stance;
  const Transform bone = carrier.block->bone(seat->ties.bone, carrier.lane);
  stance.origin = to_world(bone, placement.position);
  stance.turn = glm::mat2(bone) * stance.turn;
  stance.turn[1] *= y_sign(seat);  // The bone has already turned y down.
  // Physics must know of a mirror, or a cape would stream ahead of a rider who faces left.
  if (glm::determinant(stance.turn) < 0) {
    stance.turn[0] *= -1;
    stance.scale.x *= -1;
  }
  return stance;
}

/// Moves the points that springs remember, so that they do not feel the character move.
void shift_springs(const Seat& seat, glm::vec2 way) {
  for (Index spring = 0; spring < seat.rig().springs.size(); ++spring) {
    for (const rig::SpringRow point : {rig::SpringRow::rest_x, rig::SpringRow::moved_x}) {
      const Index row = seat.rig().spring_row(spring) + point;
      seat.block->at(row, seat.lane) += way.x;
      seat.block->at(row + 1, seat.lane) += way.y;
    }
  }
}

void untie(const Seat& seat) {
  detail::WorldData& data = *seat.world;
  const Seat carrier = data.seat(seat->ties.carrier);
  Index* link = &carrier->ties.first_rider;
  while (*link != number_of(seat->handle)) link = &data.seat(*link)->ties.next_rider;
  *link = seat->ties.next_rider;
  seat->ties = {.first_rider = seat->ties.first_rider};
  carrier.review();
  --data.state.riders;
}

}  // namespace

void world::stand(const Seat& seat, Motion motion) {
  const Stance stance = stance_of(seat);
  if (motion == Motion::teleport)
    for_each_carried(seat,
                     [way = stance.origin - seat->stance.origin](const Seat& moved) { shift_springs(moved, way); });
  seat->posed_stance = seat.shown_stance();
  seat->stance = stance;
  seat.block->unsure |= lane_bit(seat.lane);
  seat.review();
  seat.block->set(Index{0} + rig::PlaceRow::x, seat.lane, stance.origin);
  seat.block->set(Index{0} + rig::PlaceRow::scale_x, seat.lane, stance.scale);
}

Placement world::placement_in_world(const Seat& seat) {
  const Stance& stance = seat->stance;
  const glm::vec2 x = stance.turn[0];
  const float rotation = rotation_of({x, stance.turn[1], stance.origin});
  const glm::vec2 stretch{glm::length(x), glm::dot(stance.turn[1], rotation_by(rotation)[1])};
  // A carrier that has shrunk to nothing does not take its rider's size with it.
  const glm::vec2 scale = stretch.x * stretch.y != 0 ? stance.scale * stretch : stance.scale;
  return {stance.origin, scale * glm::vec2{1, y_sign(seat)}, rotation};
}

void world::dismount(const Seat& seat) {
  seat->placement = placement_in_world(seat);
  untie(seat);
  stand(seat, Motion::felt);
}

Query<Placement> Character::placement() const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  return seat->placement;
}

Status Character::set_placement(const Placement& placement, Motion motion) const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  if (!is_valid(placement)) return Status::bad_argument;
  seat->placement = placement;
  stand(seat, motion);
  return Status::ok;
}

Query<glm::vec2> Character::position() const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  return seat->placement.position;
}

Status Character::set_position(glm::vec2 position, Motion motion) const noexcept {
  const Query<Placement> old = placement();
  return old ? set_placement({position, old->scale, old->rotation}, motion) : old.error();
}

Status Character::attach(Character parent, BoneRef bone) const noexcept {
  const Seat seat = posed_seat_of(*this);
  if (!seat || !parent) return Status::stale_handle;
  if (parent.world_ != world_) return Status::wrong_rig;
  const Seat carrier = posed_seat_of(parent);
  const Query<Index> index = resolve(carrier.rig().bone_list, bone);
  if (!index) return index.error();
  for (Index above = parent.index_; above != none; above = world_->seat(above)->ties.carrier) {
    if (above == index_) return Status::cycle;
  }

  if (seat->ties.carrier != none) untie(seat);
  seat->ties = {parent.index_, *index, seat->ties.first_rider, std::exchange(carrier->ties.first_rider, index_)};
  carrier.review();
  ++world_->state.riders;
  stand(seat, Motion::teleport);
  return Status::ok;
}

Status Character::detach() const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  if (seat->ties.carrier != none) dismount(seat);
  return Status::ok;
}

Status Character::pose() const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  ++world_->poses.version;
  for_each_carried(seat, [](const Seat& each) {
    stand(each, Motion::felt);
    each.world->pose(each);
  });
  return Status::ok;
}

}  // namespace marrow
