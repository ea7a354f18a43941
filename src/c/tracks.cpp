// Playing clips.
#include "c/bridge.hpp"

using namespace marrow;
using namespace marrow::c;

namespace {

/// Empty for a value that marrow.h does not name.
std::optional<Ease> ease_of(marrow_ease ease) {
  switch (ease) {
    case MARROW_EASE_LINEAR: return nullptr;
    case MARROW_EASE_IN: return ease_in;
    case MARROW_EASE_OUT: return ease_out;
    case MARROW_EASE_IN_OUT: return ease_in_out;
    default: return std::nullopt;
  }
}

template <class Command>
marrow_status start(Command command, marrow_character character, marrow_clip_id clip,
                    const marrow_play_options* options) {
  const marrow_play_options given = any_null(options) ? marrow_default_play_options() : *options;
  if (any_null(given.mask) && given.mask_count != 0) return MARROW_NULL_ARGUMENT;
  const std::optional<Ease> ease = ease_of(given.ease);
  if (!ease) return MARROW_BAD_ARGUMENT;
  const IdList<BoneId> mask(given.mask, given.mask_count);
  const PlayOptions converted{.track = given.track,
                              .loop = given.loop,
                              .restart = given.restart,
                              .fade = maybe(given.has_fade, given.fade),
                              .fade_in = given.fade_in,
                              .ease = *ease,
                              .weight = given.weight,
                              .speed = given.speed,
                              .time = given.time,
                              .delay = given.delay,
                              .additive = given.additive,
                              .reverse = given.reverse,
                              .plain_rotation = given.plain_rotation,
                              .from = given.from,
                              .to = maybe(given.has_to, given.to),
                              .stop_at = maybe(given.has_stop_at, given.stop_at),
                              .mask = mask.items(),
                              .event_threshold = given.event_threshold,
                              .attachment_threshold = given.attachment_threshold,
                              .draw_order_threshold = given.draw_order_threshold,
                              .attachment_min_weight = given.attachment_min_weight,
                              .tag = given.tag};
  return to_c(std::invoke(command, from_c(character), from_c(clip), converted));
}

marrow_track_state state_to_c(const TrackState& it) {
  return {to_c(it.clip), it.time,     it.duration, it.progress, it.weight,  it.speed, it.fade_progress, it.queued,
          it.loop,       it.finished, it.tag,      it.track,    it.started, it.delay, it.fade,          {}};
}

TrackChange change_of(const marrow_track_change& it) {
  return {.time = maybe(it.has_time, it.time),
          .progress = maybe(it.has_progress, it.progress),
          .weight = maybe(it.has_weight, it.weight),
          .speed = maybe(it.has_speed, it.speed),
          .loop = maybe(it.has_loop, it.loop),
          .fire_skipped_events = it.fire_skipped_events,
          .fade = maybe(it.has_fade, it.fade),
          .delay = maybe(it.has_delay, it.delay)};
}

}  // namespace

static_assert(MARROW_ALL_TRACKS == all_tracks);

marrow_play_options marrow_default_play_options() {
  marrow_play_options options{};
  options.restart = PlayOptions{}.restart;
  options.weight = PlayOptions{}.weight;
  options.speed = PlayOptions{}.speed;
  return options;
}

marrow_fade_out_options marrow_default_fade_out_options() { return {}; }

marrow_status marrow_character_play(marrow_character character, marrow_clip_id clip,
                                    const marrow_play_options* options) {
  return start(&Character::play, character, clip, options);
}

marrow_status marrow_character_queue(marrow_character character, marrow_clip_id clip,
                                     const marrow_play_options* options) {
  return start(&Character::queue, character, clip, options);
}

marrow_status marrow_character_fade_out(marrow_character character, double seconds,
                                        const marrow_fade_out_options* options) {
  const marrow_fade_out_options given = any_null(options) ? marrow_default_fade_out_options() : *options;
  const std::optional<Ease> ease = ease_of(given.ease);
  if (!ease) return MARROW_BAD_ARGUMENT;
  return to_c(from_c(character).fade_out(seconds, {given.track, *ease, given.queued, given.delay}));
}

marrow_status marrow_character_clear_tracks(marrow_character character, uint32_t track) {
  return to_c(from_c(character).clear_tracks(track));
}

marrow_status marrow_character_track(marrow_character character, uint32_t track, marrow_track_state* state) {
  return answer(from_c(character).track(track), state, state_to_c);
}

marrow_status marrow_character_set_track(marrow_character character, uint32_t track,
                                         const marrow_track_change* change) {
  return any_null(change) ? MARROW_NULL_ARGUMENT : to_c(from_c(character).set_track(track, change_of(*change)));
}

marrow_status marrow_character_queued(marrow_character character, uint32_t track, uint32_t position,
                                      marrow_track_state* state) {
  return answer(from_c(character).queued(track, position), state, state_to_c);
}

marrow_status marrow_character_tagged(marrow_character character, marrow_tag tag, marrow_track_state* state) {
  return answer(from_c(character).tagged(tag), state, state_to_c);
}

marrow_status marrow_character_set_tagged(marrow_character character, marrow_tag tag,
                                          const marrow_track_change* change) {
  return any_null(change) ? MARROW_NULL_ARGUMENT : to_c(from_c(character).set_tagged(tag, change_of(*change)));
}

marrow_status marrow_character_cancel(marrow_character character, marrow_tag tag) {
  return to_c(from_c(character).cancel(tag));
}

marrow_status marrow_character_speed(marrow_character character, double* speed) {
  return answer(from_c(character).speed(), speed, std::identity{});
}

marrow_status marrow_character_set_speed(marrow_character character, double speed) {
  return to_c(from_c(character).set_speed(speed));
}
