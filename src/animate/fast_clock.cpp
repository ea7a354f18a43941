#include "animate/fast_clock.hpp"

#include <algorithm>

namespace marrow::animate {

std::optional<FastClock> FastClock::of(const Tracks& tracks) {
  if (tracks.entries().empty() || tracks.single_entry() == nullptr) return std::nullopt;
  const TrackEntry& entry = tracks.entries()[0];
  const double lap_start = entry.laps * entry.length();
  const double due = lap_start + (std::min(entry.next_key, entry.to) - entry.from);
  // The margin is far more than any rounding. Stopping early changes nothing.
  const FastClock clock{.clip = entry.clip,
                        .time = entry.time,
                        .tracks_speed = tracks.speed,
                        .speed = entry.speed,
                        .due = std::min(due - 1e-9 * (due + entry.to), entry.stop),
                        .lap_start = lap_start,
                        .from = entry.from};
  const bool in_step = entry.last_time == entry.time && entry.time >= lap_start &&
                       entry.laps < TrackEntry::exact_laps && entry.last_position == clock.position();
  if (entry.reverse || entry.queue.size > 0 || !in_step || !(clock.time < clock.due)) return std::nullopt;
  return clock;
}

}  // namespace marrow::animate
