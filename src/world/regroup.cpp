// Characters that play the same clip are sampled, posed and drawn faster side by side.
#include <numeric>

#include "world/data.hpp"

namespace marrow::world {
namespace {

/// Leaves out the world transforms, which the coming update works out afresh.
void trade_seats(detail::WorldData& data, Block& one, Index lane, Block& other, Index other_lane) {
  one.wake(lane);
  other.wake(other_lane);
  std::swap(one.actors[lane], other.actors[other_lane]);
  std::swap(one.faces[lane], other.faces[other_lane]);
  const Index company = one.companies[lane];
  one.enlist(lane, other.companies[other_lane]);
  other.enlist(other_lane, company);
  const auto trade_rows = [&](Index first, Index end) {
    for (Index row = first; row < end; ++row) std::swap(one.at(row, lane), other.at(row, other_lane));
  };
  trade_rows(0, rig::world_row(0));
  trade_rows(rig::world_row(rig::count_of(one.rig->bones)), one.rig->block_rows.count);

  data.everyone.moved(one, lane);
  data.everyone.moved(other, other_lane);
  Roster& roster = data.state.roster;
  Roster::Record& first = roster[number_of(one.actors[lane].handle)];
  Roster::Record& second = roster[number_of(other.actors[other_lane].handle)];
  std::swap(first.block, second.block);
  std::swap(first.lane, second.lane);
}

/// A herd's lanes, numbered through its blocks. Most blocks hold one company, and are dealt with whole.
class Seats {
 public:
  explicit Seats(Herd& herd)
      : blocks_(herd.blocks), shift_(static_cast<Index>(std::countr_zero(herd.blocks[0].width))) {}

  [[nodiscard]] Block& block(Index seat) const { return blocks_[seat >> shift_]; }
  [[nodiscard]] Index lane(Index seat) const { return seat & ((1U << shift_) - 1); }
  [[nodiscard]] Index company(Index seat) const { return block(seat).companies[lane(seat)]; }

  void count(std::span<Index> sizes) const {
    for (Block& each : blocks_) {
      const std::span companies = std::span{each.companies}.first(each.actors.size());
      if (each.stirred) each.uniform = std::ranges::count(companies, companies[0]) == std::ssize(companies);
      each.stirred = false;
      if (each.uniform) sizes[companies[0]] += each.actors.size();
      for (const Index own : companies.first(each.uniform ? 0 : companies.size())) ++sizes[own];
    }
  }

  /// The first in that range that is of another company, or `end`.
  [[nodiscard]] Index find_stranger(Index seat, Index end, Index own) const {
    while (seat < end && company(seat) == own) seat += block(seat).uniform ? (1U << shift_) - lane(seat) : 1;
    return std::min(seat, end);
  }

 private:
  Pool<Block>& blocks_;
  Index shift_;
};

}  // namespace

void regroup(detail::WorldData& data, Herd& herd) {
  if (herd.blocks.size() < 2 || std::ranges::none_of(herd.blocks, &Block::stirred)) return;
  const Seats seats(herd);

  // A counting sort in place: each company has a stretch of seats, and a cursor at the first that may hold a stranger.
  std::pmr::vector<Index>& cursors = data.cursors;
  cursors.assign(companies_of(*herd.blocks[0].rig), 0);
  seats.count(cursors);
  data.ends.resize(cursors.size());
  std::inclusive_scan(cursors.begin(), cursors.end(), data.ends.begin());
  std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), Index{0});

  const auto next_stranger = [&](Index own) {
    return cursors[own] = seats.find_stranger(cursors[own], data.ends[own], own);
  };
  Index trades = 2 * herd.blocks.size();  // The rest waits, so that no frame pays much.
  for (Index company = 0; company < cursors.size(); ++company) {
    for (Index seat = 0; (seat = next_stranger(company)) < data.ends[company];) {
      if (trades-- == 0) return;
      const Index home = next_stranger(seats.company(seat));
      trade_seats(data, seats.block(seat), seats.lane(seat), seats.block(home), seats.lane(home));
    }
  }
}

}  // namespace marrow::world
