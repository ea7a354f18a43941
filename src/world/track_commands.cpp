// A character's commands and queries on its tracks.
#include "world/arguments.hpp"
#include "world/data.hpp"

namespace marrow {

using animate::TrackEntry;
using animate::TrackRange;
using animate::Tracks;
using namespace world;

namespace {

/// Runs `command(tracks, events)`. What it raises waits for the next update.
template <class Command>
Status edit_tracks(const InstanceRef& ref, Command command) {
  const DefaultFloatEnvironment environment;
  Tracks& tracks = ref.block->tracks.edit(ref.lane);
  animate::TrackEvents& events = ref.world->threads.main().track_events;
  command(tracks, events);
  for (const animate::TrackEvent& raised : events)
    ref.world->state.pending_events.push_back(event_of(raised, ref.rig(), ref.instance()));
  events.clear();
  ref.pool->reserve_tracks(tracks.in_use());
  return Status::ok;
}

/// Runs `command(tracks, number, events)` for one track, or for each that is in use.
template <class Command>
Status edit_each_track(const InstanceRef& ref, std::uint32_t track, Command command) {
  if (track != all_tracks && track >= max_tracks) return Status::bad_argument;
  return edit_tracks(ref, [&](Tracks& tracks, animate::TrackEvents& events) {
    if (track != all_tracks) return command(tracks, track, events);
    for (Index at = 0; at < tracks.entries().size();) {
      const Index number = tracks.entries()[at].track;
      command(tracks, number, events);
      at = tracks.track(number).end;
    }
  });
}

bool is_delay(double delay, bool queued) { return is_amount(queued ? std::abs(delay) : delay); }

bool are_valid(const PlayOptions& options, double duration, bool queued) {
  return options.track < max_tracks && is_delay(options.delay, queued) &&
         std::ranges::all_of(std::array{options.fade.value_or(0), options.speed, options.time, options.from,
                                        options.to.value_or(0), options.stop_at.value_or(0)},
                             is_amount) &&
         std::ranges::all_of(std::array{options.weight, options.event_threshold, options.attachment_threshold,
                                        options.draw_order_threshold, options.attachment_min_weight},
                             is_fraction) &&
         std::islessequal(options.from, options.to.value_or(duration));
}

TrackEntry entry_of(const rig::Clip& clip, const PlayOptions& options) {
  TrackEntry entry{.clip = &clip,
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
                   .masked = !options.mask.empty(),
                   .ease = options.ease,
                   .event_threshold = options.event_threshold,
                   .attachment_threshold = options.attachment_threshold,
                   .draw_order_threshold = options.draw_order_threshold,
                   .attachment_min_weight = options.attachment_min_weight};
  if (options.time > 0) entry.seek(options.time);
  return entry;
}

/// Whether a clip is the track's current one or, for `queued`, its last.
bool is_newest(const Tracks& tracks, const rig::Clip& clip, Index number, bool queued) {
  const TrackRange track = tracks.track(number);
  return !track.empty() && (queued ? tracks.last_entry(track) : tracks.entries()[track.current()]).clip == &clip;
}

Status start(const InstanceRef& ref, const ClipRef& name, const PlayOptions& options, bool queued) {
  if (!ref) return Status::stale_handle;
  const rig::RigData& rig = ref.rig();
  const Query<Index> index = resolve(rig.clip_list, name);
  if (!index) return index.error();
  const rig::Clip& clip = rig.clips[*index];
  if (!std::ranges::all_of(options.mask, [&rig](BoneId bone) { return rig.bone_list.has(bone); }))
    return Status::wrong_rig;
  if (!are_valid(options, clip.duration, queued)) return Status::bad_argument;
  if (!options.restart && is_newest(ref.block->tracks.read(ref.lane), clip, options.track, queued)) return Status::ok;

  return edit_tracks(ref, [&](Tracks& tracks, animate::TrackEvents& events) {
    TrackEntry entry = entry_of(clip, options);
    if (options.fade_in && tracks.track(options.track).empty()) {
      tracks.play({.track = entry.track}, {}, events);
      entry.delay = std::max(entry.delay, 0.0);
      queued = false;
    }
    if (const rig::Clip* const before = tracks.predecessor(entry, queued))
      entry.fade = options.fade ? *options.fade : ref.pool->fades.between(before->index, *index);
    queued ? tracks.queue(entry, options.mask, events) : tracks.play(entry, options.mask, events);
  });
}

Query<TrackRange> find_track(const InstanceRef& ref, std::uint32_t number) {
  if (!ref) return Status::stale_handle;
  if (number >= max_tracks) return Status::bad_argument;
  const TrackRange track = ref.block->tracks.read(ref.lane).track(number);
  if (track.empty()) return Status::absent;
  return track;
}

}  // namespace

Status Character::play(ClipRef clip, const PlayOptions& options) const noexcept {
  return start(find(*this), clip, options, false);
}

Status Character::queue(ClipRef clip, const PlayOptions& options) const noexcept {
  return start(find(*this), clip, options, true);
}

Status Character::fade_out(double seconds, const FadeOutOptions& options) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  if (!is_amount(seconds) || !is_delay(options.delay, options.queued)) return Status::bad_argument;
  return edit_each_track(ref, options.track, [&](Tracks& tracks, Index track, animate::TrackEvents& events) {
    const TrackEntry entry{.delay = options.delay,
                           .stop = seconds,
                           .track = static_cast<std::uint8_t>(track),
                           .fade = seconds,
                           .ease = options.ease};
    options.queued ? tracks.queue(entry, {}, events) : tracks.play(entry, {}, events);
  });
}

Status Character::clear_tracks(std::uint32_t track) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  return edit_each_track(
      ref, track, [](Tracks& tracks, Index number, animate::TrackEvents& events) { tracks.clear(number, events); });
}

Query<TrackState> Character::track(std::uint32_t track) const noexcept {
  const DefaultFloatEnvironment environment;
  const InstanceRef ref = find(*this);
  const Query<TrackRange> found = find_track(ref, track);
  if (!found) return found.error();
  const TrackEntry& entry = ref.block->tracks.read(ref.lane).entries()[found->current()];
  const double position = entry.locate(entry.time).position;
  return TrackState{.clip = entry.clip->index != none ? ref.rig().clip_list.items[entry.clip->index].id : ClipId{},
                    .time = entry.time,
                    .duration = entry.length(),
                    .progress = entry.length() > 0 ? (position - entry.from) / entry.length()
                                : entry.loop       ? 0
                                                   : 1,
                    .weight = entry.weight,
                    .speed = entry.speed,
                    .fade_progress = found->size() > 1 ? entry.fade_progress() : 1,
                    .queued = entry.queue.size,
                    .loop = entry.loop,
                    .finished = !entry.loop && position >= entry.to};
}

Status Character::set_track(std::uint32_t track, const TrackChange& change) const noexcept {
  const InstanceRef ref = find(*this);
  const Query<TrackRange> found = find_track(ref, track);
  if (!found) return found.error();
  if (!is_amount(change.time.value_or(0)) || !is_amount(change.speed.value_or(0)) ||
      !is_fraction(change.progress.value_or(0)) || !is_fraction(change.weight.value_or(0)) ||
      (change.time && change.progress)) {
    return Status::bad_argument;
  }
  return edit_tracks(ref, [&](Tracks& tracks, animate::TrackEvents& /*events*/) {
    TrackEntry& entry = tracks.entries()[found->current()];
    entry.weight = change.weight.value_or(entry.weight);
    entry.speed = change.speed.value_or(entry.speed);
    if (change.loop && *change.loop != entry.loop) tracks.set_loop(*found, *change.loop);
    if (!change.time && !change.progress) return;
    const double time =
        change.time ? *change.time : (entry.locate(entry.time).laps + *change.progress) * entry.length();
    change.fire_skipped_events ? entry.skip_to(time) : entry.seek(time);
  });
}

Query<double> Character::speed() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  return ref.block->tracks.read(ref.lane).speed;
}

Status Character::set_speed(double speed) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  if (!is_amount(speed)) return Status::bad_argument;
  ref.block->tracks.edit(ref.lane).speed = speed;
  return Status::ok;
}

}  // namespace marrow
