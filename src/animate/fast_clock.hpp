// Most characters, in most frames, play one clip and pass none of its events. This counts their time cheaply.
#pragma once

#include <optional>

#include "animate/tracks.hpp"

namespace marrow::animate {

/// All that an update needs of such a character until its next event, in less than a cache line. It counts time with
/// the same bits as `Tracks::advance` would.
struct FastClock {
  /// Empty if the tracks have more to do than to count. Call it straight after `Tracks::advance`.
  static std::optional<FastClock> of(const Tracks& tracks);

  /// False, with nothing changed, if `Tracks::advance` must take over.
  [[nodiscard]] bool advance(double seconds) {
    const double next = time + seconds * tracks_speed * speed;
    if (next >= due) return false;
    time = next;
    return true;
  }

  [[nodiscard]] double position() const { return from + (time - lap_start); }

  /// Writes its time back to the tracks that it was made from.
  void flush(Tracks& tracks) const {
    TrackEntry& entry = tracks.entries()[0];
    entry.time = entry.last_time = entry.step_from = entry.step_to = time;
    entry.position = entry.last_position = position();
  }

  friend bool operator==(const FastClock&, const FastClock&) = default;

  const rig::Clip* clip = nullptr;
  double time = 0;
  double tracks_speed = 1;
  double speed = 1;
  double due = 0;  ///< A little before the next event, or the end of the lap.
  double lap_start = 0;
  double from = 0;
};

}  // namespace marrow::animate
