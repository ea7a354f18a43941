// Characters that play the same clip are sampled, posed and drawn faster side by side.
#include <numeric>

#include "world/data.hpp"

namespace marrow::world {
namespace {

/// Leaves out the world transforms, which the coming update works out afresh.
void trade_seats(Roster& roster, Block& one, Index lane, Block& other, Index other_lane) {
  one.wake(lane);
  other.wake(other_lane);
  std::swap(one.actors[lane], other.actors[other_lane]);
  std::swap(one.faces[lane], other.faces[other_lane]);
  std::swap(one.companies[lane], other.companies[other_lane]);
  const auto trade_rows = [&](Index first, Index end) {
    for (Index row = first; row < end; ++row) std::swap(one.at(row, lane), other.at(row, other_lane));
  };
  trade_rows(0, rig::world_row(0));
  trade_rows(rig::world_row(rig::count_of(one.rig->bones)), one.rig->block_rows.count);

  Roster::Record& first = roster[number_of(one.actors[lane].handle)];
  Roster::Record& second = roster[number_of(other.actors[other_lane].handle)];
  std::swap(first.block, second.block);
  std::swap(first.lane, second.lane);
}

}  // namespace

void regroup(detail::WorldData& data, Herd& herd) {
  bool stirred = false;
  for (Block& block : herd.blocks) stirred |= std::exchange(block.stirred, false);
  if (!stirred || herd.blocks.size() < 2) return;

  const Index width = herd.blocks[0].width;
  const auto shift = static_cast<Index>(std::countr_zero(width));
  const Index size = (herd.blocks.size() - 1) * width + herd.blocks.last().actors.size();
  const auto company_at = [&](Index seat) { return herd.blocks[seat >> shift].companies[seat & (width - 1)]; };

  // A counting sort in place: each company has a stretch of seats, and a cursor at the first that may hold a stranger.
  std::pmr::vector<Index>& cursors = data.cursors;
  cursors.assign(companies_of(*herd.blocks[0].rig), 0);
  for (Index seat = 0; seat < size; ++seat) ++cursors[company_at(seat)];
  data.ends.resize(cursors.size());
  std::inclusive_scan(cursors.begin(), cursors.end(), data.ends.begin());
  std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), Index{0});

  Index trades = 2 * herd.blocks.size();  // The rest waits, so that no frame pays much.
  for (Index company = 0; company < cursors.size(); ++company) {
    for (Index seat = cursors[company]; seat < data.ends[company]; ++seat) {
      for (Index stranger = 0; (stranger = company_at(seat)) != company;) {
        if (trades-- == 0) return static_cast<void>(herd.blocks[0].stirred = true);
        Index& home = cursors[stranger];
        while (company_at(home) == stranger) ++home;
        trade_seats(data.state.roster, herd.blocks[seat >> shift], seat & (width - 1), herd.blocks[home >> shift],
                    home & (width - 1));
        ++data.lineup.version;
      }
    }
  }
}

}  // namespace marrow::world
