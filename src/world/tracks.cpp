// A character's commands on its tracks.
#include "world/arguments.hpp"
#include "world/data.hpp"

namespace marrow {

using animate::Entry;
using namespace world;

namespace {

/// Ends a command: what it raised waits for the next update.
Status raise_notices(const Seat& seat) {
  for (const animate::Notice& notice : seat.world->notices)
    seat.world->state.pending.push_back(event_of(notice, seat.rig(), *seat));
  seat.world->notices.clear();
  seat.herd->make_room(rig::count_of(seat->player.entries()));
  return Status::ok;
}

bool is_delay(double delay, bool queued) { return is_amount(queued ? std::abs(delay) : delay); }

bool are_valid(const PlayOptions& options, double duration, bool queued) {
  const double to = options.to.value_or(duration);
  return options.track < max_tracks && is_delay(options.delay, queued) && options.from <= to &&
         std::ranges::all_of(std::array{options.fade.value_or(0), options.speed, options.time, options.from,
                                        options.to.value_or(0), options.stop_at.value_or(0)},
                             is_amount) &&
         std::ranges::all_of(std::array{options.weight, options.event_threshold, options.attachment_threshold,
                                        options.draw_order_threshold, options.attachment_min_weight},
                             is_fraction);
}

Entry entry_of(const rig::Clip& clip, const PlayOptions& options) {
  Entry entry{.clip = &clip,
              .speed = options.speed,
              .delay = options.delay,
              .from = options.from,
              .to = options.to.value_or(clip.duration),
              .stop = options.stop_at.value_or(animate::never),
              .weight = options.weight,
              .position = options.from,
              .track = static_cast<std::uint8_t>(options.track),
              .loop = options.loop,
              .additive = options.additive,
              .reverse = options.reverse,
              .plain_rotation = options.plain_rotation,
              .ease = options.ease,
              .event_threshold = options.event_threshold,
              .attachment_threshold = options.attachment_threshold,
              .draw_order_threshold = options.draw_order_threshold,
              .attachment_min_weight = options.attachment_min_weight};
  if (options.time > 0) entry.seek(options.time);
  return entry;
}

Status start(const Seat& seat, const ClipRef& clip, const PlayOptions& options, bool queued) {
  if (!seat) return Status::stale_handle;
  const rig::RigData& rig = seat.rig();
  const Query<Index> index = resolve(rig.clip_list, clip);
  if (!index) return index.error();
  if (!std::ranges::all_of(options.mask, [&rig](BoneId bone) { return rig.bone_list.has(bone); }))
    return Status::wrong_rig;
  if (!are_valid(options, rig.clips[*index].duration, queued)) return Status::bad_argument;

  animate::Player& player = seat->player;
  animate::Notices& notices = seat.world->notices;
  Entry entry = entry_of(rig.clips[*index], options);
  const animate::Track track = player.track(options.track);
  if (!options.restart && !track.empty() &&
      player.entries()[queued ? track.end - 1 : track.current()].clip == entry.clip)
    return Status::ok;
  if (options.fade_in && track.empty()) {
    player.play({.track = entry.track}, {}, notices);
    entry.delay = std::max(entry.delay, 0.0);
    queued = false;
  }
  if (const rig::Clip* const before = player.predecessor(entry, queued)) {
    entry.fade = options.fade ? *options.fade : seat.herd->fades.between(before->index, *index);
  }
  queued ? player.queue(entry, options.mask, notices) : player.play(entry, options.mask, notices);
  return raise_notices(seat);
}

/// Calls `act` with a track's number, or with that of each track in use.
template <class Act>
Status on_tracks(const Seat& seat, std::uint32_t track, Act act) {
  if (track != all_tracks && track >= max_tracks) return Status::bad_argument;
  if (track != all_tracks) act(track);
  for (Index at = 0; track == all_tracks && at < seat->player.entries().size();) {
    const Index number = seat->player.entries()[at].track;
    act(number);
    at = seat->player.track(number).end;
  }
  return raise_notices(seat);
}

Query<animate::Track> find_track(const Seat& seat, std::uint32_t number) {
  if (!seat) return Status::stale_handle;
  if (number >= max_tracks) return Status::bad_argument;
  const animate::Track track = seat->player.track(number);
  if (track.empty()) return Status::absent;
  return track;
}

}  // namespace

Status Character::play(ClipRef clip, const PlayOptions& options) const noexcept {
  return start(woken_seat_of(*this), clip, options, false);
}

Status Character::queue(ClipRef clip, const PlayOptions& options) const noexcept {
  return start(woken_seat_of(*this), clip, options, true);
}

Status Character::fade_out(double seconds, const FadeOutOptions& options) const noexcept {
  const Seat seat = woken_seat_of(*this);
  if (!seat) return Status::stale_handle;
  if (!is_amount(seconds) || !is_delay(options.delay, options.queued)) return Status::bad_argument;
  return on_tracks(seat, options.track, [&](Index track) {
    const Entry entry{.delay = options.delay,
                      .stop = seconds,
                      .track = static_cast<std::uint8_t>(track),
                      .fade = seconds,
                      .ease = options.ease};
    options.queued ? seat->player.queue(entry, {}, world_->notices) : seat->player.play(entry, {}, world_->notices);
  });
}

Status Character::clear_tracks(std::uint32_t track) const noexcept {
  const Seat seat = woken_seat_of(*this);
  if (!seat) return Status::stale_handle;
  return on_tracks(seat, track, [&](Index number) { seat->player.clear(number, world_->notices); });
}

Query<TrackState> Character::track(std::uint32_t track) const noexcept {
  const Seat seat = woken_seat_of(*this);
  const Query<animate::Track> found = find_track(seat, track);
  if (!found) return found.error();
  const Entry& entry = seat->player.entries()[found->current()];
  const double position = entry.locate(entry.time).position;
  return TrackState{.clip = entry.clip->index != none ? seat.rig().clip_list.items[entry.clip->index].id : ClipId{},
                    .time = entry.time,
                    .duration = entry.length(),
                    .progress = entry.length() > 0 ? (position - entry.from) / entry.length()
                                : entry.loop       ? 0
                                                   : 1,
                    .weight = entry.weight,
                    .speed = entry.speed,
                    .fade_progress = found->current() > found->first ? entry.fade_progress() : 1,
                    .queued = found->end - found->queue,
                    .loop = entry.loop,
                    .finished = !entry.loop && position >= entry.to};
}

Status Character::set_track(std::uint32_t track, const TrackChange& change) const noexcept {
  const Seat seat = woken_seat_of(*this);
  const Query<animate::Track> found = find_track(seat, track);
  if (!found) return found.error();
  if (!is_amount(change.time.value_or(0)) || !is_amount(change.speed.value_or(0)) ||
      !is_fraction(change.progress.value_or(0)) || !is_fraction(change.weight.value_or(0)) ||
      (change.time && change.progress)) {
    return Status::bad_argument;
  }
  Entry& entry = seat->player.entries()[found->current()];
  entry.weight = change.weight.value_or(entry.weight);
  entry.speed = change.speed.value_or(entry.speed);
  if (change.loop && *change.loop != entry.loop) seat->player.set_loop(*found, *change.loop);
  if (change.time || change.progress) {
    const double time =
        change.time ? *change.time : (entry.locate(entry.time).laps + *change.progress) * entry.length();
    change.fire_skipped_events ? entry.hurry(time) : entry.seek(time);
  }
  return Status::ok;
}

Query<double> Character::speed() const noexcept {
  const Seat seat = seat_of(*this);
  if (!seat) return Status::stale_handle;
  return seat->player.speed;
}

Status Character::set_speed(double speed) const noexcept {
  const Seat seat = woken_seat_of(*this);
  if (!seat) return Status::stale_handle;
  if (!is_amount(speed)) return Status::bad_argument;
  seat->player.speed = speed;
  return Status::ok;
}

}  // namespace marrow
