// A character's commands and queries on its tracks.
#include "world/track_commands.hpp"

#include "world/arguments.hpp"

namespace marrow {

using animate::EntryPlace;
using animate::TrackEntry;
using animate::TrackRange;
using animate::Tracks;
using namespace world;

namespace {

/// What a command raises waits for the next update.
void raise_later(const InstanceRef& ref, const animate::TrackEvent& raised) {
  add_event(ref.world->state.pending_events, event_of(raised, ref.rig(), ref.instance()));
}

/// Runs `command(tracks, events)`.
template <class Command>
Status edit_tracks(const InstanceRef& ref, Command command) {
  const DefaultFloatEnvironment environment;
  Tracks& tracks = ref.block->tracks.edit(ref.lane);
  animate::TrackEvents& events = ref.world->threads.main().track_events;
  command(tracks, events);
  for (const animate::TrackEvent& raised : events) raise_later(ref, raised);
  events.clear();
  ref.pool->reserve_tracks(tracks.in_use());
  ref.world->note(Change::command);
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
                   .usual_fade = !options.fade,
                   .event_threshold = static_cast<float>(options.event_threshold),
                   .attachment_threshold = static_cast<float>(options.attachment_threshold),
                   .draw_order_threshold = static_cast<float>(options.draw_order_threshold),
                   .attachment_min_weight = static_cast<float>(options.attachment_min_weight),
                   .ease = options.ease,
                   .tag = options.tag};
  if (options.time > 0) entry.seek(options.time);
  return entry;
}

/// The track's current entry or, for `queued`, its last. Null for an empty track.
const TrackEntry* newest_entry(const Tracks& tracks, Index number, bool queued) {
  const TrackRange track = tracks.track(number);
  if (track.empty()) return nullptr;
  return queued ? &tracks.last_entry(track) : &tracks.entries()[track.current()];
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
  if (!options.restart) {
    const TrackEntry* const newest = newest_entry(ref.block->tracks.read(ref.lane), options.track, queued);
    if (newest != nullptr && newest->clip == &clip) {
      if (options.tag != 0 && options.tag != newest->tag)
        raise_later(ref, {.clip = &clip, .kind = EventKind::discard, .track = newest->track, .tag = options.tag});
      return Status::ok;
    }
  }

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

Query<EntryPlace> find_current(const InstanceRef& ref, std::uint32_t number) {
  if (!ref) return Status::stale_handle;
  if (number >= max_tracks) return Status::bad_argument;
  const TrackRange track = ref.block->tracks.read(ref.lane).track(number);
  if (track.empty()) return Status::absent;
  return EntryPlace{track.current()};
}

Query<EntryPlace> find_tagged(const InstanceRef& ref, Tag tag) {
  if (!ref) return Status::stale_handle;
  const Tracks& tracks = ref.block->tracks.read(ref.lane);
  EntryPlace found;
  tracks.for_each_entry([&](EntryPlace place) {
    if (tracks.entry(place).tag == tag) found = place;
  });
  if (!found || tag == 0) return Status::absent;
  return found;
}

Query<TrackState> state_of(const InstanceRef& ref, const Query<EntryPlace>& found) {
  if (!found) return found.error();
  const DefaultFloatEnvironment environment;
  const Tracks& tracks = ref.block->tracks.read(ref.lane);
  const TrackEntry& entry = tracks.entry(*found);
  const bool started = !found->is_queued();
  const double position = entry.locate(entry.time).position;
  const double no_length_progress = entry.loop ? 0 : 1;
  const bool fades_in = found->at > tracks.track(entry.track).first;
  TrackState state{.clip = entry.clip->index != none ? ref.rig().clip_list.items[entry.clip->index].id : ClipId{},
                   .time = entry.time,
                   .duration = entry.length(),
                   .progress = entry.length() > 0 ? (position - entry.from) / entry.length() : no_length_progress,
                   .weight = entry.weight,
                   .speed = entry.speed,
                   .fade_progress = fades_in ? entry.fade_progress() : 1,
                   .queued = entry.queue.size,
                   .loop = entry.loop,
                   .finished = started && !entry.loop && position >= entry.to,
                   .tag = entry.tag,
                   .track = entry.track,
                   .started = started,
                   .delay = entry.delay,
                   .fade = entry.fade};
  if (started) return state;
  state.fade_progress = 0;
  for (EntryPlace place = tracks.next_queued(*found); place; place = tracks.next_queued(place)) ++state.queued;
  return state;
}

bool is_possible(const TrackChange& change) {
  return is_amount(change.time.value_or(0)) && is_amount(change.speed.value_or(0)) &&
         is_amount(change.fade.value_or(0)) && is_delay(change.delay.value_or(0), true) &&
         is_fraction(change.progress.value_or(0)) && is_fraction(change.weight.value_or(0)) &&
         !(change.time && change.progress);
}

Status change_entry(const InstanceRef& ref, const Query<EntryPlace>& found, const TrackChange& change) {
  if (!found) return found.error();
  if (!is_possible(change)) return Status::bad_argument;
  if (change.delay && !found->is_queued()) return Status::no_effect;
  return edit_tracks(ref, [&](Tracks& tracks, animate::TrackEvents& /*events*/) {
    TrackEntry& entry = tracks.entry(*found);
    entry.weight = change.weight.value_or(entry.weight);
    entry.speed = change.speed.value_or(entry.speed);
    entry.fade = change.fade.value_or(entry.fade);
    entry.usual_fade = entry.usual_fade && !change.fade;
    entry.requested_delay = change.delay.value_or(entry.requested_delay);
    if (change.loop && *change.loop != entry.loop) tracks.set_loop(*found, *change.loop);
    if (change.time || change.progress) {
      const double time =
          change.time ? *change.time : (entry.locate(entry.time).laps + *change.progress) * entry.length();
      change.fire_skipped_events ? entry.skip_to(time) : entry.seek(time);
    }
    if (!found->is_queued()) return;
    if (change.fade || change.delay) tracks.schedule(*found);
    if (const EntryPlace next = tracks.next_queued(*found)) tracks.schedule(next);
  });
}

/// Removes the entries with a tag from the queue behind `current`. The others go on as if those had never been queued.
/// Returns whether there were any.
bool cancel_behind(EntryPlace current, Tag tag, const Fades& fades, Tracks& tracks, animate::TrackEvents& events) {
  const Index size = tracks.entry(current).queue.size;
  for (EntryPlace place = tracks.next_queued(current); place;) {
    if (tracks.entry(place).tag != tag) {
      place = tracks.next_queued(place);
    } else if (place = tracks.discard(place, events); place) {
      TrackEntry& next = tracks.entry(place);
      const TrackEntry& before = tracks.entry({place.at, place.previous_node});
      if (next.usual_fade) next.fade = fades.between(before.clip->index, next.clip->index);
      tracks.schedule(place);
    }
  }
  return tracks.entry(current).queue.size < size;
}

}  // namespace

void world::end_tagged_entries(const InstanceRef& ref) {
  const Tracks& tracks = ref.block->tracks.read(ref.lane);
  tracks.for_each_entry([&](EntryPlace place) {
    const TrackEntry& entry = tracks.entry(place);
    if (entry.tag != 0) raise_later(ref, event_of(entry, place.is_queued() ? EventKind::discard : EventKind::end));
  });
}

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
  const InstanceRef ref = find(*this);
  return state_of(ref, find_current(ref, track));
}

Status Character::set_track(std::uint32_t track, const TrackChange& change) const noexcept {
  const InstanceRef ref = find(*this);
  return change_entry(ref, find_current(ref, track), change);
}

Query<TrackState> Character::queued(std::uint32_t track, std::uint32_t position) const noexcept {
  const InstanceRef ref = find(*this);
  const Query<EntryPlace> current = find_current(ref, track);
  if (!current) return current.error();
  const Tracks& tracks = ref.block->tracks.read(ref.lane);
  if (position >= tracks.entry(*current).queue.size) return Status::absent;
  EntryPlace place = *current;
  for (Index passed = 0; passed <= position; ++passed) place = tracks.next_queued(place);
  return state_of(ref, place);
}

Query<TrackState> Character::tagged(Tag tag) const noexcept {
  const InstanceRef ref = find(*this);
  return state_of(ref, find_tagged(ref, tag));
}

Status Character::set_tagged(Tag tag, const TrackChange& change) const noexcept {
  const InstanceRef ref = find(*this);
  return change_entry(ref, find_tagged(ref, tag), change);
}

Status Character::cancel(Tag tag) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  bool found = false;
  edit_tracks(ref, [&](Tracks& tracks, animate::TrackEvents& events) {
    for (Index at = 0; tag != 0 && at < tracks.entries().size(); ++at)
      found |= cancel_behind({at}, tag, ref.pool->fades, tracks, events);
  });
  return found ? Status::ok : Status::absent;
}

Query<double> Character::speed() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  return ref.block->tracks.read(ref.lane).speed;
}

Status Character::set_speed(double speed) const noexcept {
  const DefaultFloatEnvironment environment;
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  if (!is_amount(speed)) return Status::bad_argument;
  ref.block->tracks.edit(ref.lane).speed = speed;
  return Status::ok;
}

}  // namespace marrow
