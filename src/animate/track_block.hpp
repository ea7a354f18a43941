// The tracks of the characters of one block.
#pragma once

#include "animate/fast_clock.hpp"
#include "animate/tracks.hpp"
#include "base/recycling_vector.hpp"

namespace marrow::animate {

/// A character is *unmixed* if each of its tracks has one entry, which `TrackEntry::replaces`. Its clips are then
/// sampled one over another, with no blending. With more tracks than this it is mixed anyway.
inline constexpr Index max_unmixed_clips = 8;

struct ClipTime {
  const rig::Clip* clip = nullptr;
  double time = 0;  ///< Among the clip's keys.
};

/// A character that plays one clip keeps its time in a `FastClock`, so that updates skip its tracks, which are then out
/// of date. The tracks are private so that they can be reached only through calls that write that time back first.
class TrackBlock {
 public:
  explicit TrackBlock(std::pmr::memory_resource* memory) : tracks_(memory), clocks_(memory) {}

  /// Drops every character.
  void reset();
  /// Makes room for so many lanes.
  void set_width(Index width);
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

  /// Those that have a `FastClock`, and so a `single_clip`.
  [[nodiscard]] Lanes fast_lanes() const { return fast_; }

  /// The clip that is a lane's whole pose, or null. See `Tracks::single_entry`.
  [[nodiscard]] const rig::Clip* single_clip(Index lane) const {
    if (has_lane(fast_, lane)) return clocks_[lane].clip;
    const TrackEntry* const entry = tracks_[lane].single_entry();
    return entry != nullptr ? entry->clip : nullptr;
  }

  /// Lists an unmixed lane's clips, lowest first, and returns how many: at least one. Returns 0 for a mixed lane.
  Index list_unmixed(Index lane, std::span<ClipTime, max_unmixed_clips> clips) const {
    if (!has_lane(fast_, lane)) return list_unmixed(tracks_[lane].entries(), clips);
    clips[0] = {clocks_[lane].clip, clocks_[lane].position()};
    return 1;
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
  static Index list_unmixed(std::span<const TrackEntry> entries, std::span<ClipTime, max_unmixed_clips> clips);

  RecyclingVector<Tracks> tracks_;
  std::pmr::vector<FastClock> clocks_;
  Lanes fast_ = 0;  ///< Those whose time is in `clocks_`.
};

}  // namespace marrow::animate
