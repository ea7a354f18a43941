// A character's plain settings.
#include "world/arguments.hpp"
#include "world/data.hpp"

namespace marrow {

using namespace world;

Character::operator bool() const noexcept { return static_cast<bool>(seat_of(*this)); }

Query<Rig> Character::rig() const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  return *seat.herd->rig;
}

Query<std::uint64_t> Character::user() const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  return seat->user;
}

Status Character::set_user(std::uint64_t user) const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  seat->user = user;
  return Status::ok;
}

Query<Style> Character::style() const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  return seat.face().style;
}

Status Character::set_style(const Style& style) const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  if (!is_valid(style)) return Status::bad_argument;
  const Style old = std::exchange(seat.face().style, style);
  if (old.layer != style.layer || old.order != style.order || old.visible != style.visible) world_->everyone.forget();
  return Status::ok;
}

Status Character::set_skins(std::span<const SkinRef> skins) const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  for (const SkinRef& skin : skins) {
    if (const Query<Index> found = resolve(seat.rig().skin_list, skin); !found) return found.error();
  }
  seat->worn.clear();
  for (const SkinRef& skin : skins) seat->worn.push_back(*resolve(seat.rig().skin_list, skin));
  seat->reskinned = seat->restyled = true;
  seat.review();
  return Status::ok;
}

Status Character::reset_physics() const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  for (Index spring = 0; spring < seat.rig().springs.size(); ++spring) seat.block->reset_spring(spring, seat.lane);
  return Status::ok;
}

Status Character::set_forces(glm::vec2 wind, glm::vec2 gravity) const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  if (!is_valid(wind) || !is_valid(gravity)) return Status::bad_argument;
  seat.block->set(Index{0} + rig::PlaceRow::wind_x, seat.lane, wind);
  seat.block->set(Index{0} + rig::PlaceRow::gravity_x, seat.lane, gravity);
  return Status::ok;
}

}  // namespace marrow
