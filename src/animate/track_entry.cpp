#include "animate/track_entry.hpp"

#include <algorithm>
#include <cmath>

namespace marrow::animate {

double TrackEntry::fade_progress() const {
  if (fade_time >= fade) return 1;
  const double progress = ease != nullptr ? ease(fade_time / fade) : fade_time / fade;
  return progress > 0 ? std::min(progress, 1.0) : 0;
}

void TrackEntry::seek(double clock) {
  skip_to(clock);
  laps = locate(clock).laps;
  last_position = std::nextafter(position, -never);
  next_key = -never;
}

void TrackEntry::skip_to(double clock) {
  time = step_from = step_to = clock;
  position = locate(clock).position;
}

}  // namespace marrow::animate
