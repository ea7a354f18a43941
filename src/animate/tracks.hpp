// One character's tracks: which clips play on them, and when.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>

#include "animate/clip_queues.hpp"
#include "animate/track_entry.hpp"
#include "base/compact_vector.hpp"
#include "rig/data.hpp"

namespace marrow::animate {

/// The most entries that crossfade on one track.
inline constexpr Index max_fading_entries = 16;

/// Where one track lies among `Tracks::entries`. The last is its *current* entry, and those before it are fading out,
/// oldest first.
struct TrackRange {
  Index first = 0;
  Index end = 0;

  [[nodiscard]] bool empty() const { return first == end; }
  [[nodiscard]] Index size() const { return end - first; }
  [[nodiscard]] Index current() const { return end - 1; }
};

/// Where one entry is. It tests false if there is no such entry.
struct EntryPlace {
  explicit operator bool() const { return at != none; }
  [[nodiscard]] bool is_queued() const { return node != none; }

  Index at = none;             ///< Among `Tracks::entries`: the entry itself, or the one whose queue it is in.
  Index node = none;           ///< Among `Tracks::queues`.
  Index previous_node = none;  ///< None for the first in its queue.
};

/// How many entries a character has needed, or has room for.
struct TrackCapacity {
  Index playing = 2;
  Index queued = 0;
  bool masked = false;

  friend bool operator==(TrackCapacity, TrackCapacity) = default;
};

/// The playing entries of all tracks lie in one array, sorted by track, since the mixer applies them in that order.
/// Commands and `advance` change it. The mixer changes only `TrackEntry::faded_out` and the rotation deltas.
class Tracks {
 public:
  explicit Tracks(std::pmr::memory_resource* memory)
      : entries_(memory), rotation_deltas_(memory), masks_(memory), queues_(memory) {}

  /// Empties every track without raising events, for a new character of that rig.
  void reset(const rig::RigData& rig);
  void reserve(TrackCapacity capacity);
  [[nodiscard]] TrackCapacity in_use() const { return {count_of(entries_), queues_.peak(), masks_.capacity() > 0}; }

  [[nodiscard]] std::span<TrackEntry> entries() { return entries_; }
  [[nodiscard]] std::span<const TrackEntry> entries() const { return entries_; }
  [[nodiscard]] const ClipQueues& queues() const { return queues_; }

  /// Empty, at the place where it would be, for a track that is not in use.
  [[nodiscard]] TrackRange track(Index number) const {
    Index first = 0;
    while (first < entries_.size() && entries_[first].track < number) ++first;
    return first < entries_.size() && entries_[first].track == number ? track_at(first) : TrackRange{first, first};
  }

  /// The track whose first entry is there.
  [[nodiscard]] TrackRange track_at(Index first) const {
    Index end = first + 1;
    while (end < entries_.size() && entries_[end].track == entries_[first].track) ++end;
    return {first, end};
  }

  /// The last entry of a track's queue or, with nothing queued, its current entry. The track must not be empty.
  [[nodiscard]] const TrackEntry& last_entry(TrackRange track) const {
    const TrackEntry& current = entries_[track.current()];
    return current.queue.size > 0 ? queues_.entry(current.queue.last) : current;
  }

  [[nodiscard]] const TrackEntry& entry(EntryPlace place) const {
    return place.is_queued() ? queues_.entry(place.node) : entries_[place.at];
  }
  [[nodiscard]] TrackEntry& entry(EntryPlace place) {
    return place.is_queued() ? queues_.entry(place.node) : entries_[place.at];
  }

  /// The queued entry that follows an entry, if any.
  [[nodiscard]] EntryPlace next_queued(EntryPlace place) const {
    const Index node = place.is_queued() ? queues_.next(place.node) : entries_[place.at].queue.first;
    return node != none ? EntryPlace{place.at, node, place.node} : EntryPlace{};
  }

  /// Every entry in turn: track after track, each with its queue at its end.
  template <class Visit>
  void for_each_entry(Visit visit) const {
    for (Index at = 0; at < entries_.size(); ++at) {
      for (EntryPlace place{at}; place; place = next_queued(place)) visit(place);
    }
  }

  /// Whether an entry waits for the mixer to say if it has faded out, and so may end.
  [[nodiscard]] bool has_finished_fade() const;

  /// The entry whose clip, sampled as it stands, is the character's whole pose. Null if mixing is needed.
  /// With every track empty, it is an entry of the empty clip.
  [[nodiscard]] const TrackEntry* single_entry() const {
    static constexpr TrackEntry idle{};
    if (entries_.size() != 1) return entries_.empty() ? &idle : nullptr;
    return entries_[0].replaces() ? entries_.data() : nullptr;
  }

  /// For each rotation timeline of an entry: the angle, as last mixed, from the pose below it to its own. It tells
  /// which way round a blend is going.
  [[nodiscard]] std::span<float> rotation_deltas(Index entry) {
    return std::span{rotation_deltas_}.subspan(std::size_t{entry} * rotations_, entries_[entry].clip->rotations);
  }

  /// Whether an entry's mask, if it has one, holds the bone.
  [[nodiscard]] bool moves_bone(Index entry, Index bone) const {
    return !entries_[entry].masked || (masks_[entry * mask_words_ + bone / 32] >> bone % 32 & 1U) != 0;
  }

  /// Whether both apply the same timelines in the same way, whatever their times and weights.
  [[nodiscard]] bool mixes_like(const Tracks& other) const;

  /// The clip that an entry would fade from if it were played or queued now, or null.
  [[nodiscard]] const rig::Clip* predecessor(const TrackEntry& entry, bool queued) const;

  /// Starts an entry now, and discards its track's queue.
  void play(const TrackEntry& entry, std::span<const BoneId> mask, TrackEvents& events);
  /// A delay of 0 or less counts back from the end of the predecessor.
  void queue(TrackEntry entry, std::span<const BoneId> mask, TrackEvents& events);
  void clear(Index number, TrackEvents& events);
  /// Removes an entry from its queue, and returns the place of the one that followed it.
  EntryPlace discard(EntryPlace queued, TrackEvents& events);
  /// Works out a queued entry's delay from the one requested, its fade and its predecessor.
  void schedule(EntryPlace queued);
  /// The entry stays at its position, so turning a loop off finishes the present lap.
  void set_loop(EntryPlace place, bool loop);

  /// Moves the clocks on, and reports what they pass.
  void advance(double seconds, TrackEvents& events);

  double speed = 1;  ///< Of all clips and fades.

 private:
  /// Returns the new entry's mask, cleared, for the caller to fill. It may be empty if the entry is not masked.
  std::span<std::uint32_t> insert(Index at, const TrackEntry& entry);
  void end_entry(Index at, TrackEvents& events);
  void start_entry(Index at, bool interrupts, TrackEvents& events);
  void discard_queue(TrackRange track, TrackEvents& events);
  [[nodiscard]] bool restarts_unplayed(TrackRange track, const TrackEntry& entry) const;

  void advance_track(TrackRange track, double seconds, TrackEvents& events);
  void start_queued(TrackRange track, double seconds, double step, TrackEvents& events);
  void advance_fades(TrackRange track, double seconds, TrackEvents& events);

  CompactVector<TrackEntry> entries_;
  CompactVector<float> rotation_deltas_;  ///< [entry][rotation timeline]
  CompactVector<std::uint32_t> masks_;    ///< [entry][word], or empty until an entry has one. See `BoneMask`.
  Index rotations_ = 0;
  Index mask_words_ = 0;
  ClipQueues queues_;
};

}  // namespace marrow::animate
