// Settings and state of the tracks on which a character plays clips. Times are in seconds.
// Tracks are numbered from 0, and higher ones play over lower ones.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "marrow/ids.hpp"

namespace marrow {

/// Track numbers are below this.
inline constexpr std::uint32_t max_tracks = 256;
/// Stands for every track that is in use, in `Character::fade_out` and `Character::clear_tracks`.
inline constexpr std::uint32_t all_tracks = UINT32_MAX;

/// Your own number for one call of `play` or `queue`. 0 is no tag.
using Tag = std::uint64_t;

/// The shape of a fade: from 0..1 to 0..1. It must be pure, since any thread may call it.
using Ease = double (*)(double) noexcept;

constexpr double ease_in(double x) noexcept { return x * x; }
constexpr double ease_out(double x) noexcept { return x * (2 - x); }
constexpr double ease_in_out(double x) noexcept { return x * x * (3 - 2 * x); }

/// Numbers are finite and not negative, but for the `delay` of a queued clip.
struct PlayOptions {
  std::uint32_t track = 0;
  bool loop = false;
  /// If false, and the clip is already the track's newest, nothing changes. Use it to choose a clip in every frame.
  bool restart = true;
  /// The length of the crossfade from the clip before. By default, what `World::set_fade` says.
  std::optional<double> fade{};
  /// On an empty track, fade in over the lower tracks. Without it the clip starts at full weight there.
  bool fade_in = false;
  Ease ease = nullptr;  ///< Null is linear.
  double weight = 1;    ///< 0..1.
  double speed = 1;     ///< Of the clip, not of its fade.
  double time = 0;      ///< Where its clock starts. Events keyed before that do not fire.
  /// For `play`, the wait before the track shows. For `queue`, the time on the previous clip's clock at which
  /// this one starts; 0 or less counts back from the start that makes the fade end with that clip or its loop.
  double delay = 0;
  bool additive = false;  ///< Add to the lower tracks instead of replacing them.
  bool reverse = false;
  /// Blend angles as plain numbers. Otherwise a blend takes the short way round, and keeps to it.
  bool plain_rotation = false;
  double from = 0;                  ///< The part of the clip that plays.
  std::optional<double> to{};       ///< By default, its duration.
  std::optional<double> stop_at{};  ///< The time on its clock at which the track empties itself.
  /// Only these bones, their slots and the constraints on them are animated. Empty means all. It is copied.
  std::span<const BoneId> mask{};

  /// While the clip fades out, its events, attachments and draw order last until the fade is this far on, 0..1.
  double event_threshold = 0;
  double attachment_threshold = 0;
  double draw_order_threshold = 0;
  /// Its attachments show only while its weight is at least this.
  double attachment_min_weight = 0;

  /// Its events and its state carry this, which tells it from another playing of the same clip. A tagged clip always
  /// raises a last event, even if its character is despawned: `end` if it has started, and otherwise `discard`.
  Tag tag = 0;
};

struct FadeOutOptions {
  std::uint32_t track = 0;
  Ease ease = nullptr;
  /// Wait for the queue instead of discarding it. `delay` is then as in `PlayOptions`.
  bool queued = false;
  double delay = 0;
};

/// One playing of a clip: the newest of a track, or one that is queued or fading out.
struct TrackState {
  ClipId clip;          ///< Empty while the track fades out.
  double time = 0;      ///< Its clock, which runs on through loops and past the end.
  double duration = 0;  ///< Of the part that plays.
  double progress = 0;  ///< Through that part or its present loop, 0..1.
  double weight = 1;
  double speed = 1;
  double fade_progress = 1;  ///< 0..1.
  std::uint32_t queued = 0;  ///< Clips that wait behind it.
  bool loop = false;
  bool finished = false;  ///< It does not loop, and has reached its end.
  Tag tag = 0;
  std::uint32_t track = 0;
  bool started = true;  ///< False while it is queued.
  double delay = 0;     ///< If it is queued, the time on the previous clip's clock at which it starts.
  double fade = 0;      ///< The length of the fade into it.
};

/// Changes to one playing of a clip. What is left empty stays as it is.
struct TrackChange {
  std::optional<double> time{};
  std::optional<double> progress{};  ///< 0..1, instead of `time`. 1 finishes a clip that does not loop.
  std::optional<double> weight{};
  std::optional<double> speed{};
  std::optional<bool> loop{};        ///< The clip stays at its place, and its clock starts again from the present lap.
  bool fire_skipped_events = false;  ///< Whether the keys that a seek passes fire in the next update.
  std::optional<double> fade{};      ///< The length of the fade into it.
  std::optional<double> delay{};     ///< As in `PlayOptions`. For a clip that has started it gives `Status::no_effect`.
};

}  // namespace marrow
