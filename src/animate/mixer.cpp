#include "animate/mixer.hpp"

#include <algorithm>

#include "animate/blend.hpp"

namespace marrow::animate {
namespace {

using rig::part_rows;

std::uint8_t rows_of(const rig::Timeline& timeline) {
  return static_cast<std::uint8_t>(((1U << timeline.channels) - 1) << timeline.row % part_rows);
}

bool moves_bone(const Player& player, Index entry, Index bone) {
  return !player.entries()[entry].masked || player.in_mask(entry, bone);
}

bool moves_attachment(const Player& player, Index entry, const rig::RigData& rig, Index attachment) {
  return moves_bone(player, entry, rig.pieces[rig.attachments[attachment].first_piece].mesh.bone);
}

/// A mask of bones takes in their slots, and the constraints that move any of them.
bool moves_row(const Player& player, Index entry, const rig::RigData& rig, Index row) {
  if (!player.entries()[entry].masked) return true;
  if (row < rig.rows.slots) return player.in_mask(entry, row / part_rows);
  if (row < rig.rows.constraints) return player.in_mask(entry, rig.slots[(row - rig.rows.slots) / part_rows].bone);
  const std::span<const rig::Link> links = rig.constraints[(row - rig.rows.constraints) / part_rows].links;
  return std::ranges::any_of(links, [&](rig::Link link) { return player.in_mask(entry, link.bone); });
}

bool overlaps(const rig::Reorder& upper, const rig::Reorder& lower) {
  const std::span<const Index> folder = upper.setup.folder;
  return lower.setup.folder.empty() || std::ranges::find_first_of(folder, lower.setup.folder) != folder.end();
}

}  // namespace

void cue_solo(const rig::Clip& clip, double time, const rig::LocalPose& pose, Index lane, Cues& cues) {
  constexpr Stroke first{.over = true, .adds = true};  // There is nothing below it to look for.
  for (const rig::Deform& deform : clip.deforms)
    cues.apply(deform, key_time(time), pose.get(deform.progress.row, lane), first);
  for (const rig::Flipbook& flipbook : clip.flipbooks) cues.apply(flipbook, time, {});
  for (const rig::Reorder& reorder : clip.reorders) cues.apply(reorder, key_time(time), {});
}

/// One entry's timelines, with the weights that its place in its chain gives them.
class Mixer::Layer {
 public:
  Layer(Mixer& mixer, Player& player, Track track, Index index, const Canvas& canvas)
      : mixer_(mixer),
        player_(player),
        canvas_(canvas),
        track_(track),
        index_(index),
        entry_(player.entries()[index]),
        parts_(canvas.rig.rows.parts()),
        time_(key_time(entry_.sample_time(entry_.position))),
        out_(index < track.current()) {
    const bool stopped = track.end - track.first == 1 && entry_.time >= entry_.stop;
    const double presence = stopped ? 0 : entry_.weight * (index > track.first ? entry_.fade_progress() : 1);
    fade_ = hold_ = presence;
    if (!out_) return;

    // Where the next entry replaces a timeline it is held up, so that the blend of the two does not dip.
    const Entry& next = player.entries()[index + 1];
    next_progress_ = next.fade_progress();
    fade_ = presence * (1 - next_progress_);
    if (const double cover = next.weight * next_progress_; cover != 1) hold_ = fade_ / (1 - cover);
  }

  void apply(Travel* travel) {
    const rig::Clip& clip = *entry_.clip;
    mixer_.kernels_->sample(canvas_.rig, clip, time_ > 0 ? time_ : 0, mixer_.sampled_.data());
    float* sweep = player_.sweeps(index_);
    const bool sweeps = !entry_.additive && !entry_.plain_rotation;
    const rig::LocalPose pose = canvas_.pose;
    const float* const sampled = mixer_.sampled_.data();
    const Index lane = canvas_.lane;
    for (const rig::Timeline& timeline : clip.timelines) {
      float* const own_sweep = timeline.mixing == Mixing::rotation && sweeps ? sweep++ : nullptr;
      if (entry_.masked && !moves_row(player_, index_, canvas_.rig, timeline.row)) continue;
      Stroke stroke = stroke_of(timeline);
      if (timeline.mixing == Mixing::attachment) {
        if (fade_ < entry_.attachment_min_weight || (out_ && next_progress_ >= entry_.attachment_threshold)) continue;
        stroke.out = false;
      }
      blend(timeline, sampled, time_, stroke, own_sweep, pose, lane);
      if (travel != nullptr && timeline.row / part_rows == travel->bone) add_travel(timeline, stroke, *travel);
    }
    if (clip.has_cues) apply_cues();
    if (travel != nullptr) player_.entries()[index_].spent = fade_ == 0 && !held_;
  }

 private:
  [[nodiscard]] Stroke stroke_of(const rig::Timeline& timeline) {
    const Index part = timeline.row / part_rows;
    const std::uint8_t rows = rows_of(timeline);
    const bool adds = entry_.additive && is_addable(timeline.mixing);
    double weight = fade_;
    if (out_ && !adds && !is_discrete(timeline.mixing)) {
      Index later = index_ + 1;
      while (later < track_.queue && (mixer_.replaced_[(later - track_.first - 1) * parts_ + part] & rows) != 0)
        ++later;
      if (later > index_ + 1)
        weight = later == track_.queue ? hold_ : hold_ * (1 - player_.entries()[later].fade_progress());
      held_ |= weight != 0;
    }
    return {static_cast<float>(weight), track_.first > 0 && (mixer_.below_[part] & rows) != 0, adds, out_};
  }

  /// Whether any entry that plays on a lower track passes a test.
  template <class Test>
  [[nodiscard]] bool any_below(Test test) const {
    for (Index lower = 0; lower < track_.first; ++lower) {
      if (!player_.entries()[lower].queued && test(lower, player_.entries()[lower])) return true;
    }
    return false;
  }

  void apply_cues() {
    const rig::Clip& clip = *entry_.clip;
    for (const rig::Deform& deform : clip.deforms) {
      if (!moves_attachment(player_, index_, canvas_.rig, deform.attachment)) continue;
      canvas_.cues.apply(deform, time_, mixer_.sampled_[deform.progress.source], stroke_of(deform.progress));
    }
    for (const rig::Flipbook& flipbook : clip.flipbooks) {
      if (!moves_attachment(player_, index_, canvas_.rig, flipbook.attachment)) continue;
      const bool over = any_below([&](Index lower, const Entry& entry) {
        return moves_attachment(player_, lower, canvas_.rig, flipbook.attachment) &&
               std::ranges::count(entry.clip->flipbooks, flipbook.attachment, &rig::Flipbook::attachment) > 0;
      });
      canvas_.cues.apply(flipbook, entry_.sample_time(entry_.position), {.over = over, .out = out_});
    }
    if (entry_.masked) return;
    for (const rig::Reorder& reorder : clip.reorders) {
      const bool over = any_below([&reorder](Index /*lower*/, const Entry& entry) {
        return !entry.masked && std::ranges::any_of(entry.clip->reorders, [&reorder](const rig::Reorder& lower) {
          return overlaps(reorder, lower);
        });
      });
      const bool lingers = reorder.setup.folder.empty() && !over && next_progress_ < entry_.draw_order_threshold;
      canvas_.cues.apply(reorder, time_, {.over = over, .out = out_ && !lingers});
    }
  }

  /// Movement mixes as the position itself does, so that a fade between clips is a fade between their speeds.
  void add_travel(const rig::Timeline& timeline, Stroke stroke, Travel& travel) const {
    const Index axis = timeline.row % part_rows;
    if (axis > Index{0} + rig::BoneRow::y || (stroke.over && time_ < timeline.first_time)) return;
    const auto probe = [&](double position) {
      const float time = std::max({key_time(entry_.sample_time(position)), timeline.first_time, 0.F});
      mixer_.kernels_->sample(canvas_.rig, *entry_.clip, time, mixer_.probed_.data());
      return glm::vec2{mixer_.probed_[timeline.source], mixer_.probed_[timeline.source + timeline.channels - 1]};
    };
    const Entry::Place from = entry_.locate(entry_.travel_from);
    const Entry::Place to = entry_.locate(entry_.travel_to);
    glm::vec2 way = probe(to.position) - probe(from.position);
    if (to.laps != from.laps) way += (probe(entry_.to) - probe(entry_.from)) * static_cast<float>(to.laps - from.laps);
    for (int channel = 0; channel < timeline.channels; ++channel) {
      float& sum = travel.way[static_cast<int>(axis) + channel];
      sum = stroke.adds ? sum + way[channel] * stroke.weight : mix(sum, way[channel], stroke.weight);
    }
  }

  Mixer& mixer_;
  Player& player_;
  const Canvas& canvas_;
  Track track_;
  Index index_;
  const Entry entry_;
  Index parts_;
  float time_;
  bool out_;
  bool held_ = false;
  double fade_ = 0;
  double hold_ = 0;
  double next_progress_ = 0;
};

void Mixer::reserve(const rig::RigData& rig) {
  constexpr std::size_t usual_chain = Player::max_chain;
  sampled_.resize(std::max<std::size_t>(sampled_.size(), rig.needs.sampled_rows));
  probed_.resize(sampled_.size());
  below_.reserve(rig.rows.parts());
  replaced_.reserve(usual_chain * rig.rows.parts());
}

void Mixer::mark(const Player& player, Index entry, const rig::RigData& rig, bool unless_added,
                 std::uint8_t* rows) const {
  const Entry& marked = player.entries()[entry];
  const bool skips_addable = unless_added && marked.additive;
  if (!marked.masked && !skips_addable) {
    for (const rig::Touch touch : marked.clip->touches) rows[touch.part] |= static_cast<std::uint8_t>(touch.rows);
    return;
  }
  for (const rig::Timeline& timeline : marked.clip->timelines) {
    if (!(skips_addable && is_addable(timeline.mixing)) && moves_row(player, entry, rig, timeline.row))
      rows[timeline.row / part_rows] |= rows_of(timeline);
  }
  for (const rig::Deform& deform : marked.clip->deforms) {
    if (!skips_addable && moves_attachment(player, entry, rig, deform.attachment))
      rows[deform.progress.row / part_rows] |= rows_of(deform.progress);
  }
}

void Mixer::fold(Player& player, const Canvas& canvas, Travel* travel) {
  const Index parts = canvas.rig.rows.parts();
  for (Index first = 0; first < player.entries().size();) {
    const Track track = player.track_at(first);
    if (player.entries()[track.current()].delay == 0) {
      replaced_.assign(std::size_t{track.current() - first} * parts, 0);
      for (Index entry = first + 1; entry < track.queue; ++entry)
        mark(player, entry, canvas.rig, true, &replaced_[(entry - first - 1) * parts]);
      for (Index entry = first; entry < track.queue; ++entry) Layer(*this, player, track, entry, canvas).apply(travel);
    }
    if (track.end == player.entries().size()) break;
    if (first == 0) below_.assign(parts, 0);
    for (; first < track.queue; ++first) mark(player, first, canvas.rig, false, below_.data());
    first = track.end;
  }
}

void Mixer::slide(const format::Slider& slider, float time, float weight, const Canvas& canvas) {
  if (!(time >= 0)) return;
  const rig::Clip& clip = canvas.rig.clips[slider.animation];
  const auto stroke = [&](bool addable) {
    return Stroke{.weight = weight, .over = true, .adds = slider.additive && addable};
  };
  time = std::min(time, std::numeric_limits<float>::max());
  kernels_->sample(canvas.rig, clip, time, sampled_.data());
  for (const rig::Timeline& timeline : clip.timelines) {
    blend(timeline, sampled_.data(), time, stroke(is_addable(timeline.mixing)), nullptr, canvas.pose, canvas.lane);
  }
  for (const rig::Deform& deform : clip.deforms)
    canvas.cues.apply(deform, time, sampled_[deform.progress.source], stroke(true));
  for (const rig::Flipbook& flipbook : clip.flipbooks) canvas.cues.apply(flipbook, time, stroke(false));
  for (const rig::Reorder& reorder : clip.reorders) canvas.cues.apply(reorder, time, stroke(false));
}

}  // namespace marrow::animate
