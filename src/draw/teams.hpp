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

  Lineup(std::span<const Run> runs, const Group& group, const Group* next)
      : runs_(runs), waiting_(group.first_run), later_(next != nullptr ? next->first_run : none) {}

  /// Empty at the end.
  Team next_team() {
    if (team_ == end_ && !refill()) return {};
    const Run* const* const first = std::exchange(team_, ends_[teams_++]);
    return {first, team_};
  }

  /// For prefetching: one of the few runs that are likely to be written after some part of a team.
  static const Run& follower(Team part, std::size_t index) { return *part.data()[part.size() + index]; }

  /// Walks one step through the next block's runs, so that they are in the cache when their turn comes.
  void fetch_later() {
    if (fetched_ == none) return;
    fetched_ = runs_[fetched_].next;
    simd::prefetch(runs_.data(), fetched_ * sizeof(Run));
  }

 private:
  static constexpr std::size_t most = 256;
  static constexpr std::size_t followers = WriteJob::largest_squad;  ///< After the last team.

  bool refill() {
    const Run** end = order_.data();
    for (; waiting_ != none && end != &order_[most]; waiting_ = runs_[waiting_].next) *end++ = &runs_[waiting_];
    if (end == order_.data()) return false;
    team_ = order_.data();
    end_ = end;
    teams_ = 0;

    auto team_end = ends_.begin();
    for (const Run** first = order_.data(); first != end; *team_end++ = first)
      first = std::partition(first + 1, end, [leader = *first](const Run* run) { return are_alike(*leader, *run); });

    for (Index at = waiting_ != none ? waiting_ : later_; end != end_ + followers; ++end) {
      *end = at != none ? &runs_[at] : end[-1];
      if (at != none) at = runs_[at].next;
    }
    return true;
  }

  std::span<const Run> runs_;
  Index waiting_;
  Index later_;
  Index fetched_ = later_;
  std::array<const Run*, most + followers> order_;
  std::array<const Run* const*, most> ends_;
  std::size_t teams_ = 0;
  const Run* const* team_ = nullptr;
  const Run* const* end_ = nullptr;
};

}  // namespace marrow::draw
