// The tracks of the characters of one block.
#pragma once

#include "animate/fast_clock.hpp"
#include "animate/tracks.hpp"
#include "base/recycling_vector.hpp"

namespace marrow::animate {

/// A clip that is a character's whole pose, with no mixing.
struct SingleClip {
  const rig::Clip* clip = nullptr;  ///< Null if the character must be mixed.
  double time = 0;                  ///< Among the clip's keys.
};

/// A character that plays one clip keeps its time in a `FastClock`, so that updates skip its tracks, which are then out
/// of date. The tracks are private so that they can be reached only through calls that write that time back first.
class TrackBlock {
 public:
  explicit TrackBlock(std::pmr::memory_resource* memory) : tracks_(memory), clocks_(memory) {}

  /// Drops every character.
  void reset(Index width);
  /// Adds a character with empty tracks, in the next lane.
  void add(const rig::RigData& rig);
  void drop_last();

  /// For reading. The lane's fast clock, if it has one, goes on running.
  [[nodiscard]] const Tracks& read(Index lane) {
    if (has_lane(fast_, lane)) clocks_[lane].flush(tracks_[lane]);
    return tracks_[lane];
  }

  /// For changing. This stops the lane's fast clock.
  [[nodiscard]] Tracks& edit(Index lane) {
    if (has_lane(fast_, lane)) clocks_[lane].flush(tracks_[lane]);
    fast_ &= ~lane_bit(lane);
    return tracks_[lane];
  }

  void reserve(Index lane, TrackCapacity capacity) { tracks_[lane].reserve(capacity); }

  [[nodiscard]] SingleClip single_clip(Index lane) const {
    if (has_lane(fast_, lane)) return {clocks_[lane].clip, clocks_[lane].position()};
    const TrackEntry* const entry = tracks_[lane].single_entry();
    return entry != nullptr ? SingleClip{entry->clip, entry->sample_time(entry->position)} : SingleClip{};
  }

  /// The first half of an update: moves the fast clocks on. Returns the other lanes, which each need `advance`.
  [[nodiscard]] Lanes advance_fast_clocks(double seconds);
  /// The second half. If `may_be_fast`, it starts a fast clock where one would do.
  const Tracks& advance(Index lane, double seconds, bool may_be_fast, TrackEvents& events);

  /// Asks the processor for what `advance` will read, once that which `advance_fast_clocks` asked for has come.
  void prefetch_entries(Lanes lanes) const;
  void prefetch_clocks() const;

  /// Whether every fast clock is the one that its tracks would give. For the validator.
  [[nodiscard]] bool clocks_agree();

 private:
  RecyclingVector<Tracks> tracks_;
  std::pmr::vector<FastClock> clocks_;
  Lanes fast_ = 0;  ///< Those whose time is in `clocks_`.
};

}  // namespace marrow::animate
