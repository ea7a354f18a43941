// One character's tracks: what plays on them, and when.
#pragma once

#include <cstdint>
#include <limits>
#include <memory_resource>
#include <span>
#include <vector>

#include "marrow/event.hpp"
#include "marrow/tracks.hpp"
#include "rig/data.hpp"

namespace marrow::animate {

using rig::Index;

inline constexpr double never = std::numeric_limits<double>::infinity();
inline constexpr double max_amount = 1e12;  ///< Of a time or a speed.

/// One playing of one clip. Its *time* is its clock, and its *position* is where in the clip that comes to.
struct Entry {
  static constexpr double exact_laps = 0x1p29;  ///< Durations are floats, so fewer laps than this multiply exactly.

  const rig::Clip* clip = &rig::empty_clip;
  double time = 0;
  double speed = 1;
  double delay = 0;
  double from = 0;
  double to = 0;
  double stop = never;
  double weight = 1;

  double position = 0;
  double laps = 0;
  double last_time = -1;  ///< At its latest evaluation, or −1 before the first.
  double last_position = -1;
  double quiet_until = -never;  ///< No event or reset is keyed between `last_position` and here.
  double travel_from = 0;       ///< The stretch of its clock that the latest update covered.
  double travel_to = 0;

  std::uint8_t track = 0;
  bool queued = false;
  bool loop = false;
  bool additive = false;
  bool reverse = false;
  bool plain_rotation = false;
  bool masked = false;
  bool spent = false;  ///< All its timelines had weight 0 at its latest evaluation.

  double fade = 0;  ///< The length of the fade into it.
  double fade_time = 0;
  Ease ease = nullptr;
  double event_threshold = 0;
  double attachment_threshold = 0;
  double draw_order_threshold = 0;
  double attachment_min_weight = 0;

  struct Place {
    double position;
    double laps;
  };

  [[nodiscard]] double length() const { return to - from; }
  [[nodiscard]] Place locate(double clock) const;
  [[nodiscard]] double sample_time(double at) const { return reverse ? clip->duration - at : at; }
  /// Of the fade into it, if it has a predecessor.
  [[nodiscard]] double fade_progress() const;
  /// Sets its clock, so that nothing before there fires.
  void seek(double clock);
  /// Sets its clock, so that the next update fires what lies between.
  void hurry(double clock);
};

/// Something that happened on a track: a notification, an event key or a physics reset.
struct Notice {
  const rig::Clip* clip = nullptr;
  EventKind kind = EventKind::keyed;
  std::uint8_t track = 0;
  const rig::EventKey* event = nullptr;
  const rig::ResetKey* reset = nullptr;
};

using Notices = std::pmr::vector<Notice>;

/// Where one track lies among a player's entries: first its chain of crossfades, oldest first, then its queue.
struct Track {
  Index first = 0;
  Index queue = 0;
  Index end = 0;

  [[nodiscard]] bool empty() const { return first == end; }
  [[nodiscard]] Index current() const { return queue - 1; }
};

class Player {
 public:
  explicit Player(std::pmr::memory_resource* memory) : entries_(memory), sweeps_(memory), masks_(memory) {}

  void reset(const rig::RigData& rig);
  void reserve(std::size_t entries);

  [[nodiscard]] std::span<Entry> entries() { return entries_; }
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

  [[nodiscard]] Track track(Index number) const {
    Index first = 0;
    while (first < entries_.size() && entries_[first].track < number) ++first;
    return first < entries_.size() && entries_[first].track == number ? track_at(first) : Track{first, first, first};
  }

  /// The track whose first entry is there.
  [[nodiscard]] Track track_at(Index first) const {
    Track track{first, first + 1, first + 1};
    for (; track.end < entries_.size() && entries_[track.end].track == entries_[first].track; ++track.end) {
      if (!entries_[track.end].queued) ++track.queue;
    }
    return track;
  }

  /// The way round that each of an entry's rotations is being blended.
  [[nodiscard]] float* sweeps(Index entry) { return sweeps_.data() + std::size_t{entry} * rotations_; }
  [[nodiscard]] bool in_mask(Index entry, Index bone) const {
    return (masks_[entry * mask_words_ + bone / 32] >> bone % 32 & 1U) != 0;
  }

  /// Whether both fold the same timelines in the same way, whatever their times and weights.
  [[nodiscard]] bool mixes_like(const Player& other) const;

  /// The clip that an entry would fade from, or null.
  [[nodiscard]] const rig::Clip* predecessor(const Entry& entry, bool queued) const;

  void play(const Entry& entry, std::span<const BoneId> mask, Notices& notices);
  /// A delay of 0 or less counts back from the end of the predecessor.
  void queue(Entry entry, std::span<const BoneId> mask, Notices& notices);
  void clear(Index number, Notices& notices);
  /// The newest entry stays at its place in its clip, so turning a loop off finishes the present lap.
  void set_loop(Track track, bool loop);

  /// Moves the clocks on, and reports what they pass.
  void advance(double seconds, Notices& notices);

  double speed = 1;

 private:
  void insert(Index at, const Entry& entry, std::span<const BoneId> mask);
  void erase(Index first, Index end);
  void end_entry(Index at, Notices& notices);
  void make_current(Index at, bool interrupts, Notices& notices);
  [[nodiscard]] bool restarts_unseen(const Track& track, const Entry& entry) const;

  void advance_track(Track track, double seconds, Notices& notices);
  void hand_over(Track track, double seconds, double step, Notices& notices);
  void advance_fades(Track track, double seconds, Notices& notices);

  std::pmr::vector<Entry> entries_;  ///< By track.
  std::pmr::vector<float> sweeps_;
  std::pmr::vector<std::uint32_t> masks_;
  Index rotations_ = 0;
  Index mask_words_ = 0;
};

}  // namespace marrow::animate
