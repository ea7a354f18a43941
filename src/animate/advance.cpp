// Moves tracks on in time, and reports the keys and ends that they pass.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "animate/player.hpp"

namespace marrow::animate {
namespace {

/// Which notices an entry may raise. Physics resets always fire.
struct Voice {
  bool events = true;
  bool completes = true;
};

/// Fires the keys whose positions are in (after, until], in the order played, and gives the next one's position.
template <class Key, class Fire>
double pass_keys(std::span<const Key> keys, const Entry& entry, double after, double until, Fire fire) {
  const auto walk = [&](auto first, auto end) {
    const auto place = [&entry](const Key& key) { return entry.sample_time(key.time); };
    first = std::partition_point(first, end,
                                 [&](const Key& key) { return place(key) <= after || place(key) < entry.from; });
    while (first != end && place(*first) <= std::min(until, entry.to)) {
      // Keys that share a time fire in file order, even in reverse.
      const auto next = std::find_if(first, end, [&first](const Key& key) { return key.time != first->time; });
      std::for_each_n(std::min(&*first, &*std::prev(next)), next - first, fire);
      first = next;
    }
    return first != end ? place(*first) : never;
  };
  return entry.reverse ? walk(keys.rbegin(), keys.rend()) : walk(keys.begin(), keys.end());
}

void pass_window(Entry& entry, double after, double until, Voice voice, Notices& notices) {
  const double event = pass_keys(entry.clip->events, entry, after, until, [&](const rig::EventKey& key) {
    if (voice.events) notices.push_back({entry.clip, EventKind::keyed, entry.track, &key});
  });
  const double reset = pass_keys(entry.clip->resets, entry, after, until,
                                 [&](const rig::ResetKey& key) { notices.push_back({.reset = &key}); });
  entry.quiet_until = std::min(event, reset);
}

void announce(Entry& entry, bool completed, Voice voice, Notices& notices) {
  const bool wrapped = entry.last_position > entry.position;
  pass_window(entry, entry.last_position, wrapped ? entry.to : entry.position, voice, notices);
  if (completed && voice.completes) notices.push_back({entry.clip, EventKind::complete, entry.track});
  if (wrapped) pass_window(entry, -never, entry.position, voice, notices);
}

inline void evaluate(Entry& entry, Voice voice, Notices& notices) {
  const auto [position, laps] = entry.locate(entry.time);
  const bool completed =
      entry.loop ? laps > entry.laps || entry.length() == 0 : position >= entry.to && entry.last_position < entry.to;
  entry.position = position;
  if (completed || position < entry.last_position || position >= entry.quiet_until)
    announce(entry, completed, voice, notices);
  entry.laps = laps;
  entry.last_position = position;
  entry.last_time = entry.time;
  entry.travel_from = std::exchange(entry.travel_to, entry.time);
}

}  // namespace

Entry::Place Entry::locate(double clock) const {
  const double span = length();
  if (!loop) return {clock < span ? std::min(from + clock, to) : to, 0};
  // Mostly it is still in the same lap.
  if (const double rest = clock - laps * span; rest >= 0 && rest < span && laps < exact_laps)
    return {from + rest, laps};
  if (span == 0) return {from, 0};
  const double rest = std::fmod(clock, span);
  return {from + rest, std::min(std::round((clock - rest) / span), 0x1p53)};
}

void Player::advance(double seconds, Notices& notices) {
  seconds *= speed;
  if (entries_.size() == 1 && entries_[0].delay == 0 && entries_[0].last_time < entries_[0].stop) {
    entries_[0].time += seconds * entries_[0].speed;
    return evaluate(entries_[0], {}, notices);
  }

  for (Index first = 0; first < entries_.size();) {
    const Index number = entries_[first].track;
    advance_track(track_at(first), seconds, notices);
    first = track(number).end;
  }
  for (Index first = 0; first < entries_.size();) {
    const Track chain = track_at(first);
    for (Index at = chain.first; at < chain.queue && entries_[chain.current()].delay == 0; ++at) {
      const Entry* const next = at < chain.current() ? &entries_[at + 1] : nullptr;
      evaluate(entries_[at],
               next != nullptr
                   ? Voice{next->fade_progress() < entries_[at].event_threshold && next->fade > 0, next->fade > 0}
                   : Voice{},
               notices);
    }
    first = chain.end;
  }
}

void Player::advance_track(Track track, double seconds, Notices& notices) {
  Entry& current = entries_[track.current()];
  double step = seconds * current.speed;
  if (current.delay > 0) {
    current.delay -= step;
    if (current.delay > 0) return;
    step = -std::exchange(current.delay, 0);
  }
  if (track.queue < track.end && entries_[track.queue].delay <= current.last_time)
    return hand_over(track, seconds, step, notices);
  if (track.end - track.first == 1 && current.last_time >= current.stop) return end_entry(track.first, notices);
  current.time += step;
  advance_fades(track, seconds, notices);
}

/// It comes a frame after the clock passes the delay, so the new entry's clock makes up for that.
void Player::hand_over(Track track, double seconds, double step, Notices& notices) {
  Entry& current = entries_[track.current()];
  Entry& next = entries_[track.queue];
  // A speed may be as small as a double can be.
  if (current.speed != 0)
    next.time += std::min((current.last_time - next.delay) / current.speed + seconds, max_amount) * next.speed;
  current.time += step;
  next.delay = 0;
  for (Index at = track.first + 1; at <= track.queue; ++at) entries_[at].fade_time += seconds;
  make_current(track.queue, true, notices);
}

void Player::advance_fades(Track track, double seconds, Notices& notices) {
  bool all_ripe = true;
  for (Index at = track.first; at < track.current();) {
    Entry& outgoing = entries_[at];
    Entry& next = entries_[at + 1];
    if (next.last_time < 0 || next.fade_time < next.fade) {
      outgoing.time += seconds * outgoing.speed;
      next.fade_time += seconds;
      all_ripe = false;
    } else if (outgoing.spent || next.fade == 0) {
      end_entry(at, notices);
      --track.queue;
      continue;
    }
    ++at;
  }
  for (Index at = track.current(); all_ripe && at-- > track.first;) end_entry(at, notices);
}

}  // namespace marrow::animate
