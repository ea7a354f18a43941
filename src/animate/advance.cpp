// Moves one character's tracks on in time, and reports the keys and ends that they pass.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "animate/tracks.hpp"

namespace marrow::animate {
namespace {

/// Which events an entry may raise. One that is fading out may raise none. Physics resets always fire.
struct EventFilter {
  bool keyed = true;
  bool complete = true;
};

/// Fires the keys whose positions are in (after, until], in the order played, and returns the next one's position.
template <class Key, class Fire>
double pass_keys(std::span<const Key> keys, const TrackEntry& entry, double after, double until, Fire fire) {
  const auto walk = [&](auto first, auto end) {
    const auto position = [&entry](const Key& key) { return entry.sample_time(key.time); };
    first = std::partition_point(first, end,
                                 [&](const Key& key) { return position(key) <= after || position(key) < entry.from; });
    while (first != end && position(*first) <= std::min(until, entry.to)) {
      // Keys that share a time fire in file order, even in reverse.
      const auto next = std::find_if(first, end, [&first](const Key& key) { return key.time != first->time; });
      std::for_each_n(std::min(&*first, &*std::prev(next)), next - first, fire);
      first = next;
    }
    return first != end ? position(*first) : never;
  };
  return entry.reverse ? walk(keys.rbegin(), keys.rend()) : walk(keys.begin(), keys.end());
}

void fire_keys(TrackEntry& entry, double after, double until, EventFilter filter, TrackEvents& events) {
  const double event = pass_keys(entry.clip->events, entry, after, until, [&](const rig::EventKey& key) {
    if (filter.keyed) events.push_back(event_of(entry, EventKind::keyed, &key));
  });
  const double reset = pass_keys(entry.clip->resets, entry, after, until,
                                 [&](const rig::ResetKey& key) { events.push_back({.reset = &key}); });
  entry.next_key = std::min(event, reset);
}

void raise_events(TrackEntry& entry, bool completed, EventFilter filter, TrackEvents& events) {
  const bool wrapped = entry.last_position > entry.position;
  fire_keys(entry, entry.last_position, wrapped ? entry.to : entry.position, filter, events);
  if (completed && filter.complete) events.push_back(event_of(entry, EventKind::complete));
  if (wrapped) fire_keys(entry, -never, entry.position, filter, events);
}

/// Brings an entry's position up to its clock, and raises what lies between.
inline void catch_up(TrackEntry& entry, EventFilter filter, TrackEvents& events) {
  const auto [position, laps] = entry.locate(entry.time);
  const bool completed =
      entry.loop ? laps > entry.laps || entry.length() == 0 : position >= entry.to && entry.last_position < entry.to;
  entry.position = position;
  if (completed || position < entry.last_position || position >= entry.next_key)
    raise_events(entry, completed, filter, events);
  entry.laps = laps;
  entry.last_position = position;
  entry.last_time = entry.time;
  entry.step_from = std::exchange(entry.step_to, entry.time);
}

EventFilter filter_while_fading(const TrackEntry& outgoing, const TrackEntry& next) {
  return {is_below(next.fade_progress(), outgoing.event_threshold) && next.fade > 0, next.fade > 0};
}

}  // namespace

TrackEntry::Location TrackEntry::locate(double clock) const {
  const double span = length();
  if (!loop) return {clock < span ? std::min(from + clock, to) : to, 0};
  // Mostly it is still in the same lap.
  if (const double rest = clock - laps * span; rest >= 0 && rest < span && laps < exact_laps)
    return {from + rest, laps};
  if (span == 0) return {from, 0};
  const double rest = std::fmod(clock, span);
  return {from + rest, std::min(std::round((clock - rest) / span), 0x1p53)};
}

void Tracks::advance(double seconds, TrackEvents& events) {
  seconds *= speed;
  for (Index first = 0; first < entries_.size();) {
    const Index number = entries_[first].track;
    advance_track(track_at(first), seconds, events);
    while (first < entries_.size() && entries_[first].track == number) ++first;
  }
  for (Index first = 0; first < entries_.size();) {
    const TrackRange range = track_at(first);
    first = range.end;
    if (entries_[range.current()].delay > 0) continue;
    for (Index at = range.first; at < range.current(); ++at)
      catch_up(entries_[at], filter_while_fading(entries_[at], entries_[at + 1]), events);
    catch_up(entries_[range.current()], {}, events);
  }
}

void Tracks::advance_track(TrackRange track, double seconds, TrackEvents& events) {
  TrackEntry& current = entries_[track.current()];
  double step = seconds * current.speed;
  if (current.delay > 0) {
    current.delay -= step;
    if (current.delay > 0) return;
    step = -std::exchange(current.delay, 0);
  }
  if (current.queue.size > 0) {
    if (queues_.entry(current.queue.first).delay <= current.last_time)
      return start_queued(track, seconds, step, events);
  } else if (track.size() == 1 && current.last_time >= current.stop) {
    return end_entry(track.first, events);
  }
  current.time += step;
  if (track.size() > 1) advance_fades(track, seconds, events);
}

/// It comes a frame after the clock passes the delay, so the new entry's clock makes up for that.
void Tracks::start_queued(TrackRange track, double seconds, double step, TrackEvents& events) {
  TrackEntry& current = entries_[track.current()];
  const Index node = current.queue.first;
  queues_.erase_after(current.queue, none);
  TrackEntry& next = queues_.entry(node);
  next.queue = std::exchange(current.queue, {});
  // A speed may be as small as a double can be.
  if (current.speed != 0)
    next.time += std::min((current.last_time - next.delay) / current.speed + seconds, max_amount) * next.speed;
  current.time += step;
  next.delay = 0;

  const std::span<std::uint32_t> mask = insert(track.end, next);
  std::ranges::copy(queues_.mask(node).first(mask.size()), mask.begin());
  for (Index at = track.first + 1; at <= track.end; ++at) entries_[at].fade_time += seconds;
  start_entry(track.end, true, events);
}

void Tracks::advance_fades(TrackRange track, double seconds, TrackEvents& events) {
  bool all_finished = true;
  for (Index at = track.first; at < track.current();) {
    TrackEntry& outgoing = entries_[at];
    TrackEntry& next = entries_[at + 1];
    if (next.last_time < 0 || next.fade_time < next.fade) {
      outgoing.time += seconds * outgoing.speed;
      next.fade_time += seconds;
      all_finished = false;
    } else if (outgoing.faded_out || next.fade == 0) {
      end_entry(at, events);
      --track.end;
      continue;
    }
    ++at;
  }
  for (Index at = track.current(); all_finished && at-- > track.first;) end_entry(at, events);
}

}  // namespace marrow::animate
