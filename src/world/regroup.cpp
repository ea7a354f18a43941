#include "world/regroup.hpp"

#include <numeric>

namespace marrow::world {
namespace {

constexpr Index keys_per_clip = 4;
constexpr Index turn_keys = 16;

/// A pool's lanes as one array: a *position* counts through its blocks. Most blocks hold one key, and are passed whole.
class Positions {
 public:
  explicit Positions(InstancePool& pool)
      : blocks_(pool.blocks), shift_(static_cast<Index>(std::countr_zero(pool.blocks[0].width()))) {}

  [[nodiscard]] Block& block(Index position) const { return blocks_[position >> shift_]; }
  [[nodiscard]] Index lane(Index position) const { return position & ((1U << shift_) - 1); }
  [[nodiscard]] Index key(Index position) const { return block(position).sort_key(lane(position)); }

  /// Adds the number of characters with each key.
  void count(std::span<Index> sizes) const {
    for (Block& each : blocks_) {
      if (std::exchange(each.sort_keys_changed, false)) {
        each.one_sort_key = true;
        for (Index lane = 1; lane < each.size(); ++lane) each.one_sort_key &= each.sort_key(lane) == each.sort_key(0);
      }
      if (each.one_sort_key) sizes[each.sort_key(0)] += each.size();
      for (Index lane = 0; !each.one_sort_key && lane < each.size(); ++lane) ++sizes[each.sort_key(lane)];
    }
  }

  /// The first position in a range that has another key, or `end`.
  [[nodiscard]] Index find_other(Index position, Index end, Index own) const {
    while (position < end && key(position) == own) {
      const bool whole = block(position).one_sort_key && !block(position).sort_keys_changed;
      position += whole ? (1U << shift_) - lane(position) : 1;
    }
    return std::min(position, end);
  }

 private:
  RecyclingVector<Block>& blocks_;
  Index shift_;
};

}  // namespace

Index sort_key_of(const animate::Tracks& tracks) {
  if (tracks.entries().empty()) return 0;
  Index clip_sum = 0;
  for (const animate::TrackEntry& entry : tracks.entries()) clip_sum += entry.clip->index;
  const Index mixture = tracks.single_entry() != nullptr ? 0 : 1 + clip_sum % (keys_per_clip - 1);
  const Index lowest_clip = tracks.entries()[tracks.track_at(0).current()].clip->index;
  return (lowest_clip != none ? lowest_clip + 1 : 0) * keys_per_clip + mixture;
}

Index sort_key_of_turn(const rig::RigData& rig, Index interval, Index turn) {
  return (count_of(rig.clips) + 1) * keys_per_clip + (interval + turn) % turn_keys;
}

std::size_t sort_key_count(const rig::RigData& rig) { return (rig.clips.size() + 1) * keys_per_clip + turn_keys; }

void regroup(WorldData& data, InstancePool& pool) {
  if (pool.blocks.size() < 2 || pool.blocks[0].width() == 1 ||
      std::ranges::none_of(pool.blocks, &Block::sort_keys_changed))
    return;
  const Positions positions(pool);

  // A counting sort in place. Each key owns a range of positions. `starts[key]` is the first in it that may hold
  // another key.
  std::pmr::vector<Index>& starts = data.sort_starts;
  std::pmr::vector<Index>& ends = data.sort_ends;
  starts.assign(sort_key_count(pool.blocks[0].rig()), 0);
  positions.count(starts);
  ends.resize(starts.size());
  std::inclusive_scan(starts.begin(), starts.end(), ends.begin());
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), Index{0});

  const auto next_misplaced = [&](Index key) {
    return starts[key] = positions.find_other(starts[key], ends[key], key);
  };
  Index swaps_left = 2 * pool.blocks.size();
  for (Index key = 0; key < starts.size(); ++key) {
    for (Index from = 0; (from = next_misplaced(key)) < ends[key];) {
      if (swaps_left-- == 0) return;
      const Index to = next_misplaced(positions.key(from));
      swap_instances(data, positions.block(from), positions.lane(from), positions.block(to), positions.lane(to));
    }
  }
}

}  // namespace marrow::world
