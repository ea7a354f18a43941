// One playing of one clip.
#pragma once

#include <cstdint>
#include <limits>
#include <memory_resource>
#include <vector>

#include "marrow/event.hpp"
#include "marrow/tracks.hpp"
#include "rig/clip.hpp"

namespace marrow::animate {

inline constexpr double never = std::numeric_limits<double>::infinity();
inline constexpr double max_amount = 1e12;  ///< Of a time or a speed.

/// The entries that wait on one track, as a linked list in a `ClipQueues`.
struct Queue {
  Index first = none;
  Index last = none;
  Index size = 0;
};

/// Its *time* is its clock, which runs on through loops. Its *position* is where in the clip that time comes to.
/// The members that every update reads come first. Those with the names of `PlayOptions` members mean the same.
struct TrackEntry {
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
  double laps = 0;        ///< Loops completed.
  double last_time = -1;  ///< At the latest update that it played in, or −1 before the first.
  double last_position = -1;
  double next_key = -never;  ///< No event or physics reset is keyed between `last_position` and this position.
  double step_from = 0;      ///< The times that the latest update took it between, for root motion.
  double step_to = 0;

  std::uint8_t track = 0;
  bool loop = false;
  bool additive = false;
  bool reverse = false;
  bool plain_rotation = false;
  bool masked = false;
  bool faded_out = false;   ///< All its timelines had weight 0 when it was last mixed.
  bool usual_fade = false;  ///< Its fade comes from `World::set_fade`, and so depends on the clip before it.
  Queue queue{};            ///< Empty in all but a track's current entry.
  float event_threshold = 0;
  float attachment_threshold = 0;
  float draw_order_threshold = 0;
  float attachment_min_weight = 0;

  double fade = 0;  ///< The length of the fade into it.
  double fade_time = 0;
  Ease ease = nullptr;
  double requested_delay = 0;  ///< While it is queued: `PlayOptions::delay`, from which `delay` follows.
  Tag tag = 0;

  struct Location {
    double position;
    double laps;
  };

  [[nodiscard]] double length() const { return to - from; }
  [[nodiscard]] Location locate(double clock) const;
  /// The time among the clip's keys for a position.
  [[nodiscard]] double sample_time(double at) const { return reverse ? clip->duration - at : at; }
  /// Whether, alone on its track, it simply replaces the values that it keys.
  [[nodiscard]] bool replaces() const {
    return weight == 1 && delay == 0 && time < stop && !additive && !masked && !clip->overlapping &&
           sample_time(position) >= 0;
  }
  /// Of the fade into it, 0..1, with its easing.
  [[nodiscard]] double fade_progress() const;
  /// Sets its clock, so that no key before that time fires.
  void seek(double clock);
  /// Sets its clock, so that the next update fires the keys that were passed.
  void skip_to(double clock);
};

/// Whether a fade has yet to reach a threshold. Rounding it as thresholds are makes 0.3 reach 0.3.
inline bool is_below(double progress, float threshold) {
  return threshold == 1 ? progress < 1 : static_cast<float>(progress) < threshold;
}

/// Something that happened on a track: an entry's start or end, an event key or a physics reset.
struct TrackEvent {
  const rig::Clip* clip = nullptr;
  EventKind kind = EventKind::keyed;
  std::uint8_t track = 0;
  const rig::EventKey* key = nullptr;
  const rig::ResetKey* reset = nullptr;  ///< If set, this is for the pose and not for the game.
  Tag tag = 0;
};

using TrackEvents = std::pmr::vector<TrackEvent>;

inline TrackEvent event_of(const TrackEntry& entry, EventKind kind, const rig::EventKey* key = nullptr) {
  return {entry.clip, kind, entry.track, key, nullptr, entry.tag};
}

}  // namespace marrow::animate
