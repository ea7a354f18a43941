// Runs that show the same meshes form a team, which shares the walk through its slots, and one list of triangles.
#pragma once

#include <algorithm>

#include "draw/write.hpp"
#include "simd/prefetch.hpp"

namespace marrow::draw {

/// Whether two runs of one rig show the same meshes in the same order, none of them deformed.
inline bool are_alike(const Run& a, const Run& b) {
  return a.signature == b.signature && a.place.vertices == b.place.vertices && a.place.indices == b.place.indices &&
         !a.deformed && !b.deformed;
}

/// A block's runs, team after team, a few hundred at a time.
class Lineup {
 public:
  using Team = std::span<const Run* const>;

  Lineup(const Runs& runs, const Group& group)
      : runs_(runs), waiting_(group.first), last_(group.first + group.count), fetched_(last_ + rig::max_lanes) {}

  /// Empty at the end.
  Team next_team() {
    if (team_ == end_ && !refill()) return {};
    const Run* const* const first = std::exchange(team_, ends_[teams_++]);
    return {first, team_};
  }

  /// For prefetching: one of the few runs that are likely to be written after some part of a team.
  static const Run& follower(Team part, std::size_t index) { return *part.data()[part.size() + index]; }

  /// Fetches one more of a later block's runs, so that they are in the cache when their turn comes.
  void fetch_later() {
    if (fetched_ < runs_.by_group.size()) simd::prefetch(run_at(fetched_++));
  }

 private:
  static constexpr std::size_t most = 256;
  static constexpr std::size_t followers = WriteJob::largest_squad;  ///< After the last team.

  [[nodiscard]] const Run* run_at(std::size_t place) const { return &runs_.all[runs_.by_group[place]]; }

  bool refill() {
    if (waiting_ == last_) return false;
    const Run** end = order_.data();
    while (waiting_ != last_ && end != &order_[most]) *end++ = run_at(waiting_++);
    team_ = order_.data();
    end_ = end;
    teams_ = 0;

    auto team_end = ends_.begin();
    for (const Run** first = order_.data(); first != end; *team_end++ = first)
      first = std::partition(first + 1, end, [leader = *first](const Run* run) { return are_alike(*leader, *run); });

    for (std::size_t i = 0; i < followers; ++i) end[i] = run_at(std::min(waiting_ + i, runs_.by_group.size() - 1));
    return true;
  }

  Runs runs_;
  std::size_t waiting_;
  std::size_t last_;  ///< Just past the group.
  std::size_t fetched_;
  std::array<const Run*, most + followers> order_;
  std::array<const Run* const*, most> ends_;
  std::size_t teams_ = 0;
  const Run* const* team_ = nullptr;
  const Run* const* end_ = nullptr;
};

}  // namespace marrow::draw
