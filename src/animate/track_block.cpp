#include "animate/track_block.hpp"

#include "simd/prefetch.hpp"

namespace marrow::animate {

void TrackBlock::reset() {
  tracks_.clear();
  fast_ = 0;
}

void TrackBlock::set_width(Index width) {
  tracks_.reserve(width);
  clocks_.resize(width);
}

Index TrackBlock::list_unmixed(std::span<const TrackEntry> entries, std::span<ClipTime, max_unmixed_clips> clips) {
  if (entries.size() > clips.size()) return 0;
  clips[0] = {&rig::empty_clip};
  for (std::size_t at = 0; at < entries.size(); ++at) {
    const TrackEntry& entry = entries[at];
    if (!entry.replaces() || (at > 0 && entries[at - 1].track == entry.track)) return 0;
    clips[at] = {entry.clip, entry.sample_time(entry.position)};
  }
  return std::max<Index>(count_of(entries), 1);
}

void TrackBlock::add(const rig::RigData& rig) { tracks_.add().reset(rig); }

void TrackBlock::drop_last() {
  tracks_.drop_last();
  fast_ &= first_lanes(tracks_.size());
}

Lanes TrackBlock::advance_fast_clocks(double seconds) {
  Lanes slow = first_lanes(tracks_.size()) & ~fast_;
  for_each_lane(fast_, [&](Index lane) {
    if (!clocks_[lane].advance(seconds)) slow |= lane_bit(lane);
  });
  for_each_lane(slow, [&](Index lane) { simd::prefetch_bytes(&tracks_[lane], 2 * cache_line_bytes); });
  return slow;
}

const Tracks& TrackBlock::advance(Index lane, double seconds, bool may_be_fast, TrackEvents& events) {
  Tracks& tracks = edit(lane);
  tracks.advance(seconds, events);
  if (const std::optional<FastClock> clock = may_be_fast ? FastClock::of(tracks) : std::nullopt) {
    clocks_[lane] = *clock;
    fast_ |= lane_bit(lane);
  }
  return tracks;
}

void TrackBlock::prefetch_entries(Lanes lanes) const {
  for_each_lane(lanes, [&](Index lane) {
    const std::span<const TrackEntry> entries = tracks_[lane].entries();
    simd::prefetch_bytes(entries.data(), entries.size_bytes());
  });
}

void TrackBlock::prefetch_clocks() const { simd::prefetch_bytes(clocks_.data(), std::span{clocks_}.size_bytes()); }

bool TrackBlock::clocks_agree() {
  bool agree = (fast_ & ~first_lanes(tracks_.size())) == 0;
  for_each_lane(agree ? fast_ : 0, [&](Index lane) { agree = agree && FastClock::of(read(lane)) == clocks_[lane]; });
  return agree;
}

}  // namespace marrow::animate
