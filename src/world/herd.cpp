#include "world/herd.hpp"

#include <cstring>

namespace marrow::world {

void Fades::set(Index from, Index to, double seconds) {
  const std::pair clips{from, to};
  auto found = std::ranges::lower_bound(pairs_, clips, {}, &Pair::clips);
  if (found == pairs_.end() || found->clips != clips) found = pairs_.insert(found, {clips, 0});
  found->seconds = seconds;
}

double Fades::between(Index from, Index to) const {
  const std::pair clips{from, to};
  const auto found = std::ranges::lower_bound(pairs_, clips, {}, &Pair::clips);
  return found != pairs_.end() && found->clips == clips ? found->seconds : usual;
}

void Block::reset_spring(Index spring, Index lane) {
  at(rig->spring_row(spring) + rig::SpringRow::started, lane) = 0;
  for (const Index half : {0U, 1U}) {
    const Index row = rig->block_rows.spring_clock(spring) + half;
    at(row + rig::ClockRow::last, lane) = at(rig->block_rows.clocks + half, lane);
    at(row + rig::ClockRow::unspent, lane) = 0;
  }
}

void Block::age(double seconds) {
  for (Index lane = 0; lane < width; ++lane) {
    float* const halves = &at(rig->block_rows.clocks, lane);
    const auto later = std::bit_cast<double>(std::array{halves[0], halves[1]}) + seconds;
    std::memcpy(halves, &later, sizeof(later));
  }
}

void Herd::add(Index width) {
  const rig::RigData& data = *detail::Access::data(*rig);
  if (blocks.size() == 0 || blocks.last().actors.size() == width) {
    Block& fresh = blocks.add();
    fresh.rig = &data;
    fresh.width = width;
    fresh.unposed = fresh.cruising = 0;
    fresh.faces.resize(width);
    fresh.cruises.resize(width);
    fresh.rows.grow(std::size_t{data.block_rows.count} * width);
    fresh.actors.reserve(width);
    while (fresh.actors.size() > 0) fresh.actors.drop_last();
  }
  Block& block = blocks.last();
  const Index lane = block.actors.size();
  block.actors.add().reset(data);
  block.actors[lane].player.reserve(entry_room);
  block.faces[lane] = {};
  block.enlist(lane, 0);

  for (Index row = 0; row < data.block_rows.count; ++row) block.at(row, lane) = 0;
  block.set(Index{0} + rig::PlaceRow::wind_x, lane, {1, 0});
  block.set(Index{0} + rig::PlaceRow::gravity_x, lane, {0, -1});
  for (Index row = data.block_rows.classic; row < data.block_rows.springs; row += rig::rows_in<rig::ClassicRow>) {
    block.set(row + rig::ClassicRow::scale_x, lane, {1, 1});
    block.set(row + rig::ClassicRow::flip_x, lane, {1, 1});
  }
}

void Herd::make_room(Index entries) {
  constexpr Index most = 4;
  if (entries <= entry_room || entry_room == most) return;
  entry_room = std::min(entries, most);
  for (Block& block : blocks) {
    for (Actor& actor : block.actors) actor.player.reserve(entry_room);
  }
}

void Herd::remove(Block& block, Index lane) {
  Block& tail = blocks.last();
  const Index last = tail.actors.size() - 1;
  block.wake(lane);
  tail.wake(last);
  if (&tail != &block || last != lane) {
    std::swap(block.actors[lane], tail.actors[last]);
    block.faces[lane] = tail.faces[last];
    block.enlist(lane, tail.companies[last]);
    for (Index row = 0; row < block.rig->block_rows.count; ++row) block.at(row, lane) = tail.at(row, last);
    for (Lanes Block::*const mask : {&Block::unposed, &Block::unsure})
      block.*mask = (block.*mask & ~lane_bit(lane)) | (tail.*mask >> last & 1U) << lane;
  }
  tail.unposed &= ~lane_bit(last);
  tail.actors.drop_last();
  if (last == 0) blocks.drop_last();
}

}  // namespace marrow::world
