#include "animate/mixer.hpp"

#include <algorithm>
#include <cmath>

namespace marrow::animate {
namespace {

using rig::target_channels;

bool moves_attachment(const Tracks& tracks, Index entry, const rig::RigData& rig, Index attachment) {
  return !tracks.entries()[entry].masked || tracks.moves_bone(entry, rig.slots[rig.attachments[attachment].slot].bone);
}

/// A mask of bones takes in their slots, and the constraints that move any of them.
bool moves_channel(const Tracks& tracks, Index entry, const rig::RigData& rig, Index channel) {
  if (!tracks.entries()[entry].masked) return true;
  if (channel < rig.channels.slots) return tracks.moves_bone(entry, channel / target_channels);
  if (channel < rig.channels.constraints)
    return tracks.moves_bone(entry, rig.slots[(channel - rig.channels.slots) / target_channels].bone);
  const std::span<const rig::ConstrainedBone> bones =
      rig.constraints[(channel - rig.channels.constraints) / target_channels].bones;
  return std::ranges::any_of(bones, [&](rig::ConstrainedBone moved) { return tracks.moves_bone(entry, moved.bone); });
}

/// Sets a bit, in one byte for each target, for each channel that an entry keys.
void mark_keyed(const Tracks& tracks, Index entry, const rig::RigData& rig, bool unless_added, std::uint8_t* channels) {
  const TrackEntry& marked = tracks.entries()[entry];
  const bool skips_addable = unless_added && marked.additive;
  if (!marked.masked && !skips_addable) {
    for (const rig::ChannelMask mask : marked.clip->keyed)
      channels[mask.target] |= static_cast<std::uint8_t>(mask.channels);
    return;
  }
  for (const rig::Timeline& timeline : marked.clip->timelines) {
    if (!(skips_addable && is_addable(timeline.mixing())) && moves_channel(tracks, entry, rig, timeline.channel))
      channels[timeline.channel / target_channels] |= static_cast<std::uint8_t>(timeline.mask);
  }
  for (const rig::DeformTimeline& deform : marked.clip->deforms) {
    if (!skips_addable && moves_attachment(tracks, entry, rig, deform.attachment))
      channels[deform.progress.channel / target_channels] |= static_cast<std::uint8_t>(deform.progress.mask);
  }
}

}  // namespace

/// What the other entries of a character key, as far as it decides how one entry's timelines blend.
struct Mixer::Neighbours {
  [[nodiscard]] TimelineBlend blend_of(const rig::Timeline& timeline) const {
    const Index target = timeline.channel / target_channels;
    const bool adds = additive && is_addable(timeline.mixing());
    const Index most = adds || is_discrete(timeline.mixing()) ? 0 : followers;
    // Most fades have one follower, for which this takes no branch.
    Index replacers = followers > 0 ? Index{most > 0} & Index{(replaced[target] & timeline.mask) != 0} : 0;
    for (Index next = 1; next < followers && replacers == next; ++next)
      replacers += Index{(replaced[next * targets + target] & timeline.mask) != 0};
    return {.weight = static_cast<std::uint8_t>(replacers),
            .over = keyed_below != nullptr && (keyed_below[target] & timeline.mask) != 0,
            .adds = adds};
  }

  const std::uint8_t* keyed_below;  ///< [target], or null for the lowest track.
  const std::uint8_t* replaced;     ///< [follower][target]
  Index followers;                  ///< The later entries of its track.
  Index targets;
  bool additive;
};

/// One entry of some characters that mix alike. It works out the weight of each timeline from the entry's place among
/// the crossfades of its track, and then samples and blends the clip.
class Mixer::Layer {
 public:
  Layer(Mixer& mixer, const MixInput& input, Lanes lanes, TrackRange track, Index index, const MixOutput& output)
      : mixer_(mixer),
        input_(input),
        output_(output),
        first_tracks_(*input.tracks[lowest_lane(lanes)]),
        entry_(first_tracks_.entries()[index]),
        track_(track),
        index_(index),
        neighbours_{track.first > 0 ? mixer.keyed_below_.data() : nullptr,
                    mixer.replaced_.data() + std::size_t{index - track.first} * output.rig.channels.targets(),
                    track.current() - index, output.rig.channels.targets(), entry_.additive} {
    layer_.clip = entry_.clip;
    layer_.lanes = lanes;
    layer_.attaching = 0;
    layer_.fading_out = index < track.current();
    layer_.sampled = mixer.sampled_.data();
    layer_.blends = mixer.blends_.data();
    layer_.rotation_deltas = entry_.additive || entry_.plain_rotation ? nullptr : mixer.rotation_deltas_.data();
    layer_.times = {};
    std::fill_n(layer_.weights.begin(), track.end - index, LaneFloats{});
  }

  void apply() {
    for_each_lane(layer_.lanes,
                  [this](Index lane) { simd::prefetch_all<float>(input_.tracks[lane]->rotation_deltas(index_)); });
    choose_blends();
    for_each_lane(layer_.lanes, [this](Index lane) { weigh(lane); });
    mixer_.sample({layer_.clip, layer_.lanes}, layer_.times, output_);
    // At full weight, rotations neither read their deltas nor change them.
    if (full_weight_) layer_.rotation_deltas = nullptr;
    for_each_rotation_delta([](float kept, float& in_lanes) { in_lanes = kept; });
    output_.kernels.blend(output_.pose, layer_);
    if (!input_.read_only) for_each_rotation_delta([](float& kept, float in_lanes) { kept = in_lanes; });
    if (layer_.clip->keys_attachment_state)
      for_each_lane(layer_.lanes, [this](Index lane) { apply_attachment_keys(lane); });
    for_each_lane(input_.simulate ? layer_.lanes : 0, [this](Index lane) {
      if (input_.root_motions[lane] != nullptr) add_root_motion(lane);
    });
  }

 private:
  [[nodiscard]] TrackEntry& entry_in(Index lane, Index later = 0) const {
    return input_.tracks[lane]->entries()[index_ + later];
  }

  [[nodiscard]] bool moves(const rig::Timeline& timeline) const {
    return !entry_.masked || moves_channel(first_tracks_, index_, output_.rig, timeline.channel);
  }

  [[nodiscard]] TimelineBlend blend_of(const rig::Timeline& timeline) const { return neighbours_.blend_of(timeline); }

  void choose_blends() {
    // Copies, which the compiler knows that no store changes.
    const Neighbours neighbours = neighbours_;
    const bool masked = entry_.masked;
    std::uint32_t weights_used = 0;
    TimelineBlend* timeline_blend = mixer_.blends_.data();
    // The only or the newest entry of the lowest track blends every timeline alike.
    const bool alike =
        !masked && !neighbours.additive && neighbours.followers == 0 && neighbours.keyed_below == nullptr;
    if (alike) {
      std::fill_n(timeline_blend, layer_.clip->timelines.size(), TimelineBlend{});
      return;
    }
    for (const rig::Timeline& timeline : layer_.clip->timelines) {
      const bool skipped = masked && !moves(timeline);
      *timeline_blend = skipped ? TimelineBlend{.skipped = true} : neighbours.blend_of(timeline);
      weights_used |= std::uint32_t{!skipped} << timeline_blend++->weight;
    }
    for (const rig::DeformTimeline& deform : layer_.clip->deforms) {
      if (moves_attachment(first_tracks_, index_, output_.rig, deform.attachment))
        weights_used |= 1U << blend_of(deform.progress).weight;
    }
    weights_used_ = weights_used;
  }

  void weigh(Index lane) {
    TrackEntry& entry = entry_in(lane);
    const bool stopped = track_.size() == 1 && entry.queue.size == 0 && entry.time >= entry.stop;
    const double presence = stopped ? 0 : entry.weight * (index_ > track_.first ? entry.fade_progress() : 1);
    const double progress = layer_.fading_out ? entry_in(lane, 1).fade_progress() : 0;
    const double fade = presence * (1 - progress);
    layer_.times[lane] = key_time(entry.sample_time(entry.position));
    layer_.weights[0][lane] = static_cast<float>(fade);
    full_weight_ &= fade == 1 && !layer_.fading_out;
    if (layer_.weights[0][lane] >= entry.attachment_min_weight &&
        (!layer_.fading_out || is_below(progress, entry.attachment_threshold)))
      layer_.attaching |= lane_bit(lane);

    // Where the next entry replaces a timeline it is held up, so that the blend of the two does not dip.
    bool faded_out = fade == 0;
    const Index followers = track_.current() - index_;
    for (Index replacers = 1; replacers <= followers; ++replacers) {
      const double cover = entry_in(lane, 1).weight * progress;
      const double hold = cover != 1 ? fade / (1 - cover) : presence;
      const double weight = replacers == followers ? hold : hold * (1 - entry_in(lane, replacers + 1).fade_progress());
      layer_.weights[replacers][lane] = static_cast<float>(weight);
      faded_out = faded_out && (weight == 0 || (weights_used_ >> replacers & 1U) == 0);
    }
    if (input_.simulate) entry.faded_out = faded_out;
  }

  /// Visits each rotation delta as its character keeps it, and as the kernel does.
  template <class Visit>
  void for_each_rotation_delta(Visit visit) const {
    for_each_lane(layer_.rotation_deltas != nullptr ? layer_.lanes : 0, [&, width = output_.pose.width](Index lane) {
      float* in_lanes = layer_.rotation_deltas + lane;
      for (float& kept : input_.tracks[lane]->rotation_deltas(index_))
        visit(kept, *std::exchange(in_lanes, in_lanes + width));
    });
  }

  [[nodiscard]] AttachmentBlend attachment_blend_of(const rig::Timeline& timeline, Index lane) const {
    const TimelineBlend timeline_blend = blend_of(timeline);
    return {layer_.weights[timeline_blend.weight][lane], timeline_blend.over, timeline_blend.adds, layer_.fading_out};
  }

  [[nodiscard]] float sampled(Index sample, Index lane) const {
    return layer_.sampled[sample * output_.pose.width + lane];
  }

  /// Whether any entry that plays on a lower track passes a test.
  template <class Test>
  [[nodiscard]] bool any_below(Test test) const {
    for (Index lower = 0; lower < track_.first; ++lower) {
      if (test(lower, first_tracks_.entries()[lower])) return true;
    }
    return false;
  }

  void apply_attachment_keys(Index lane) const {
    const TrackEntry& own = entry_in(lane);
    AttachmentState& state = output_.attachments[lane];
    for (const rig::DeformTimeline& deform : own.clip->deforms) {
      if (!moves_attachment(first_tracks_, index_, output_.rig, deform.attachment)) continue;
      state.apply(deform, layer_.times[lane], sampled(deform.progress.sample, lane),
                  attachment_blend_of(deform.progress, lane));
    }
    for (const rig::SequenceTimeline& sequence : own.clip->sequences) {
      if (!moves_attachment(first_tracks_, index_, output_.rig, sequence.attachment)) continue;
      const bool over = any_below([&](Index lower, const TrackEntry& entry) {
        return moves_attachment(first_tracks_, lower, output_.rig, sequence.attachment) &&
               std::ranges::count(entry.clip->sequences, sequence.attachment, &rig::SequenceTimeline::attachment) > 0;
      });
      state.apply(sequence, own.sample_time(own.position), {.over = over, .fading_out = layer_.fading_out});
    }
    if (own.masked) return;
    for (const rig::DrawOrderTimeline& draw_order : own.clip->draw_orders) {
      const bool over = any_below([&draw_order](Index /*lower*/, const TrackEntry& entry) {
        return !entry.masked && orders_same_slots(*entry.clip, draw_order);
      });
      const bool lingers = layer_.fading_out && draw_order.setup.folder.empty() && !over &&
                           is_below(entry_in(lane, 1).fade_progress(), own.draw_order_threshold);
      state.apply(draw_order, layer_.times[lane], {.over = over, .fading_out = layer_.fading_out && !lingers});
    }
  }

  /// Movement mixes as the position itself does, so that a fade between clips is a fade between their speeds.
  void add_root_motion(Index lane) const {
    const TrackEntry& own = entry_in(lane);
    RootMotion& motion = *input_.root_motions[lane];
    const TrackEntry::Location from = own.locate(own.step_from);
    const TrackEntry::Location to = own.locate(own.step_to);
    for (const rig::Timeline& timeline : own.clip->timelines) {
      const Index axis = timeline.channel - rig::bone_channels(motion.bone);
      if (axis > index_of(rig::BoneChannel::y) || !moves(timeline)) continue;
      const AttachmentBlend blend = attachment_blend_of(timeline, lane);
      if (blend.over && layer_.times[lane] < timeline.first_time) continue;
      const auto probe = [&](double position) {
        LaneFloats times{};
        times[lane] = std::max(key_time(own.sample_time(position)), timeline.first_time);
        mixer_.sample({own.clip, lane_bit(lane)}, times, output_);
        return glm::vec2{sampled(timeline.sample, lane), sampled(Index{timeline.sample} + timeline.count - 1U, lane)};
      };
      glm::vec2 moved = probe(to.position) - probe(from.position);
      if (to.laps != from.laps) moved += (probe(own.to) - probe(own.from)) * static_cast<float>(to.laps - from.laps);
      for (int channel = 0; channel < static_cast<int>(timeline.count); ++channel) {
        float& sum = motion.delta[static_cast<int>(axis) + channel];
        sum = blend.adds ? sum + moved[channel] * blend.weight : std::lerp(sum, moved[channel], blend.weight);
      }
    }
  }

  BlendLayer layer_;
  Mixer& mixer_;
  const MixInput& input_;
  const MixOutput& output_;
  const Tracks& first_tracks_;  ///< The first lane's. Its entries' clips, flags and masks are everyone's.
  const TrackEntry& entry_;
  TrackRange track_;
  Index index_;
  Neighbours neighbours_;
  bool full_weight_ = true;         ///< In every lane.
  std::uint32_t weights_used_ = 0;  ///< A bit for each of `BlendLayer::weights`.
};

Mixer::Mixer(Simd simd, std::pmr::memory_resource* memory)
    : simd_(simd),
      table_(memory),
      sampled_(memory),
      rotation_deltas_(memory),
      blends_(memory),
      keyed_below_(memory),
      replaced_(memory) {}

void Mixer::reserve(const rig::RigData& rig, Index width) {
  table_.clear();  // A new rig may reuse a freed one's address.
  sampled_.grow(std::size_t{rig.scratch_sizes.samples} * width);
  rotation_deltas_.grow(std::size_t{rig.scratch_sizes.rotations} * width);
  for (const rig::Clip& clip : rig.clips) blends_.resize(std::max(blends_.size(), clip.timelines.size()));
  keyed_below_.reserve(rig.channels.targets());
  replaced_.reserve(std::size_t{max_fading_entries} * rig.channels.targets());
}

void Mixer::sample(ClipLanes group, const LaneFloats& times, const MixOutput& output) {
  LaneFloats clamped;
  std::ranges::transform(times, clamped.begin(), [](float time) { return time > 0 ? time : 0; });
  constexpr rig::Destination destination = rig::Destination::samples;
  sample_kernels(simd_).sample_curves(
      {{&group, 1}, clamped, destination, sampled_.data(), output.pose.width, table_, prefetch});
  output.kernels.finish_channels(
      {destination, sampled_.data(), output.pose.setup, group.lanes, group.clip->constants, group.clip->wrapped, {}});
}

void Mixer::mix(const MixInput& input, const MixOutput& output) {
  for (Lanes rest = input.lanes; rest != 0;) {
    const Tracks& first = *input.tracks[lowest_lane(rest)];
    Lanes unlike = 0;
    for_each_lane(rest & (rest - 1), [&](Index lane) {
      if (!first.mixes_like(*input.tracks[lane])) unlike |= lane_bit(lane);
    });
    mix_alike(input, std::exchange(rest, unlike) & ~unlike, output);
  }
}

void Mixer::mix_alike(const MixInput& input, Lanes lanes, const MixOutput& output) {
  const Tracks& tracks = *input.tracks[lowest_lane(lanes)];
  const Index targets = output.rig.channels.targets();
  for (Index first = 0; first < tracks.entries().size();) {
    const TrackRange track = tracks.track_at(first);
    if (tracks.entries()[track.current()].delay == 0) {
      replaced_.assign(std::size_t{track.current() - first} * targets, 0);
      for (Index entry = first + 1; entry < track.end; ++entry)
        mark_keyed(tracks, entry, output.rig, true, replaced_.data() + std::size_t{entry - first - 1} * targets);
      for (Index entry = first; entry < track.end; ++entry) Layer(*this, input, lanes, track, entry, output).apply();
    }
    if (track.end == tracks.entries().size()) break;
    if (first == 0) keyed_below_.assign(targets, 0);
    for (; first < track.end; ++first) mark_keyed(tracks, first, output.rig, false, keyed_below_.data());
  }
}

void Mixer::apply_slider(const rig::Slider& slider, Lanes lanes, const LaneFloats& times, const LaneFloats& weights,
                         const MixOutput& output) {
  const rig::Clip& clip = output.rig.clips[slider.animation];
  std::ranges::transform(clip.timelines, blends_.begin(), [&slider](const rig::Timeline& timeline) {
    return TimelineBlend{.over = true, .adds = slider.additive && is_addable(timeline.mixing())};
  });
  sample({&clip, lanes}, times, output);
  output.kernels.blend(output.pose,
                       {&clip, lanes, lanes, false, sampled_.data(), blends_.data(), nullptr, times, {weights}});
  for_each_lane(clip.keys_attachment_state ? lanes : 0, [&](Index lane) {
    AttachmentState& state = output.attachments[lane];
    const AttachmentBlend blend{.weight = weights[lane], .over = true, .adds = slider.additive};
    for (const rig::DeformTimeline& deform : clip.deforms)
      state.apply(deform, times[lane], sampled_.data()[deform.progress.sample * output.pose.width + lane], blend);
    for (const rig::SequenceTimeline& sequence : clip.sequences) state.apply(sequence, times[lane], blend);
    for (const rig::DrawOrderTimeline& draw_order : clip.draw_orders) state.apply(draw_order, times[lane], blend);
  });
}

}  // namespace marrow::animate
