#include "animate/mixer.hpp"

#include <algorithm>
#include <cmath>

namespace marrow::animate {
namespace {

using rig::for_each_lane;
using rig::Lanes;
using rig::part_rows;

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

/// Sets a bit for each row that an entry keys.
void mark(const Player& player, Index entry, const rig::RigData& rig, bool unless_added, std::uint8_t* rows) {
  const Entry& marked = player.entries()[entry];
  const bool skips_addable = unless_added && marked.additive;
  if (!marked.masked && !skips_addable) {
    for (const rig::Touch touch : marked.clip->touches) rows[touch.part] |= static_cast<std::uint8_t>(touch.rows);
    return;
  }
  for (const rig::Timeline& timeline : marked.clip->timelines) {
    if (!(skips_addable && is_addable(timeline.mixing)) && moves_row(player, entry, rig, timeline.row))
      rows[timeline.row / part_rows] |= timeline.rows;
  }
  for (const rig::Deform& deform : marked.clip->deforms) {
    if (!skips_addable && moves_attachment(player, entry, rig, deform.attachment))
      rows[deform.progress.row / part_rows] |= deform.progress.rows;
  }
}

}  // namespace

void cue_solo(const rig::Clip& clip, double time, const rig::LocalPose& pose, Index lane, Cues& cues) {
  constexpr Stroke first{.over = true, .adds = true};  // There is nothing below it to look for.
  for (const rig::Deform& deform : clip.deforms)
    cues.apply(deform, key_time(time), pose.get(deform.progress.row, lane), first);
  for (const rig::Flipbook& flipbook : clip.flipbooks) cues.apply(flipbook, time, {});
  for (const rig::Reorder& reorder : clip.reorders) cues.apply(reorder, key_time(time), {});
}

/// One entry of some players that mix alike, with the weights that its place in its chain gives its timelines.
class Mixer::Layer {
 public:
  Layer(Mixer& mixer, const Ensemble& ensemble, Lanes lanes, Track track, Index index, const Canvas& canvas)
      : mixer_(mixer),
        ensemble_(ensemble),
        canvas_(canvas),
        leader_(*ensemble.players[static_cast<Index>(std::countr_zero(lanes))]),
        entry_(leader_.entries()[index]),
        track_(track),
        index_(index) {
    coat_.clip = entry_.clip;
    coat_.lanes = lanes;
    coat_.attaching = 0;
    coat_.out = index < track.current();
    coat_.sampled = mixer.sampled_.data();
    coat_.dabs = mixer.dabs_.data();
    coat_.sweeps = entry_.additive || entry_.plain_rotation ? nullptr : mixer.sweeps_.data();
    coat_.times = {};
    std::fill_n(coat_.weights.begin(), track.queue - index, rig::LaneFloats{});
  }

  void apply() {
    choose_dabs();
    for_each_lane(coat_.lanes, [this](Index lane) { weigh(lane); });
    mixer_.kernels_->sample(canvas_.rig, *coat_.clip, coat_.times, coat_.lanes, mixer_.table_, mixer_.sampled_.data());
    for_each_sweep([](float kept, float& row) { row = kept; });
    mixer_.kernels_->blend(canvas_.pose, coat_);
    for_each_sweep([](float& kept, float row) { kept = row; });
    if (coat_.clip->has_cues) for_each_lane(coat_.lanes, [this](Index lane) { apply_cues(lane); });
    for_each_lane(ensemble_.simulate ? coat_.lanes : 0, [this](Index lane) {
      if (ensemble_.travels[lane] != nullptr) add_travel(lane);
    });
  }

 private:
  [[nodiscard]] Entry& entry_in(Index lane, Index later = 0) const {
    return ensemble_.players[lane]->entries()[index_ + later];
  }

  [[nodiscard]] bool moves(const rig::Timeline& timeline) const {
    return !entry_.masked || moves_row(leader_, index_, canvas_.rig, timeline.row);
  }

  [[nodiscard]] Dab dab_of(const rig::Timeline& timeline) const {
    const Index part = timeline.row / part_rows;
    const Index parts = canvas_.rig.rows.parts();
    const bool adds = entry_.additive && is_addable(timeline.mixing);
    const Index followers = adds || is_discrete(timeline.mixing) ? 0 : track_.current() - index_;
    std::uint8_t replacers = 0;
    while (replacers < followers &&
           (mixer_.replaced_[(index_ - track_.first + replacers) * parts + part] & timeline.rows) != 0)
      ++replacers;
    return {.weight = replacers, .over = track_.first > 0 && (mixer_.below_[part] & timeline.rows) != 0, .adds = adds};
  }

  void choose_dabs() {
    Dab* dab = mixer_.dabs_.data();
    for (const rig::Timeline& timeline : coat_.clip->timelines) {
      const Dab chosen = *dab++ = moves(timeline) ? dab_of(timeline) : Dab{.skipped = true};
      if (!chosen.skipped) weights_used_ |= 1U << chosen.weight;
    }
    for (const rig::Deform& deform : coat_.clip->deforms) {
      if (moves_attachment(leader_, index_, canvas_.rig, deform.attachment))
        weights_used_ |= 1U << dab_of(deform.progress).weight;
    }
  }

  void weigh(Index lane) {
    Entry& entry = entry_in(lane);
    const bool stopped = track_.end - track_.first == 1 && entry.time >= entry.stop;
    const double presence = stopped ? 0 : entry.weight * (index_ > track_.first ? entry.fade_progress() : 1);
    const double progress = coat_.out ? entry_in(lane, 1).fade_progress() : 0;
    const double fade = presence * (1 - progress);
    coat_.times[lane] = key_time(entry.sample_time(entry.position));
    coat_.weights[0][lane] = static_cast<float>(fade);
    if (fade >= entry.attachment_min_weight && (!coat_.out || progress < entry.attachment_threshold))
      coat_.attaching |= rig::lane_bit(lane);

    // Where the next entry replaces a timeline it is held up, so that the blend of the two does not dip.
    bool spent = fade == 0;
    const Index followers = track_.current() - index_;
    for (Index replacers = 1; replacers <= followers; ++replacers) {
      const double cover = entry_in(lane, 1).weight * progress;
      const double hold = cover != 1 ? fade / (1 - cover) : presence;
      const double weight = replacers == followers ? hold : hold * (1 - entry_in(lane, replacers + 1).fade_progress());
      coat_.weights[replacers][lane] = static_cast<float>(weight);
      spent = spent && (weight == 0 || (weights_used_ >> replacers & 1U) == 0);
    }
    if (ensemble_.simulate) entry.spent = spent;
  }

  /// Visits each sweep as its player keeps it, and in its row.
  template <class Visit>
  void for_each_sweep(Visit visit) const {
    for_each_lane(coat_.sweeps != nullptr ? coat_.lanes : 0, [&, width = mixer_.width_](Index lane) {
      float* row = coat_.sweeps + lane;
      for (float& kept : std::span{ensemble_.players[lane]->sweeps(index_), coat_.clip->rotations})
        visit(kept, *std::exchange(row, row + width));
    });
  }

  [[nodiscard]] Stroke stroke_of(const rig::Timeline& timeline, Index lane) const {
    const Dab dab = dab_of(timeline);
    return {coat_.weights[dab.weight][lane], dab.over, dab.adds, coat_.out};
  }

  [[nodiscard]] float sampled(Index source, Index lane) const { return coat_.sampled[source * mixer_.width_ + lane]; }

  /// Whether any entry that plays on a lower track passes a test.
  template <class Test>
  [[nodiscard]] bool any_below(Test test) const {
    for (Index lower = 0; lower < track_.first; ++lower) {
      if (!leader_.entries()[lower].queued && test(lower, leader_.entries()[lower])) return true;
    }
    return false;
  }

  void apply_cues(Index lane) const {
    const Entry& own = entry_in(lane);
    Cues& cues = canvas_.cues[lane];
    for (const rig::Deform& deform : own.clip->deforms) {
      if (!moves_attachment(leader_, index_, canvas_.rig, deform.attachment)) continue;
      cues.apply(deform, coat_.times[lane], sampled(deform.progress.source, lane), stroke_of(deform.progress, lane));
    }
    for (const rig::Flipbook& flipbook : own.clip->flipbooks) {
      if (!moves_attachment(leader_, index_, canvas_.rig, flipbook.attachment)) continue;
      const bool over = any_below([&](Index lower, const Entry& entry) {
        return moves_attachment(leader_, lower, canvas_.rig, flipbook.attachment) &&
               std::ranges::count(entry.clip->flipbooks, flipbook.attachment, &rig::Flipbook::attachment) > 0;
      });
      cues.apply(flipbook, own.sample_time(own.position), {.over = over, .out = coat_.out});
    }
    if (own.masked) return;
    for (const rig::Reorder& reorder : own.clip->reorders) {
      const bool over = any_below([&reorder](Index /*lower*/, const Entry& entry) {
        return !entry.masked && std::ranges::any_of(entry.clip->reorders, [&reorder](const rig::Reorder& lower) {
          return overlaps(reorder, lower);
        });
      });
      const bool lingers = coat_.out && reorder.setup.folder.empty() && !over &&
                           entry_in(lane, 1).fade_progress() < own.draw_order_threshold;
      cues.apply(reorder, coat_.times[lane], {.over = over, .out = coat_.out && !lingers});
    }
  }

  /// Movement mixes as the position itself does, so that a fade between clips is a fade between their speeds.
  void add_travel(Index lane) const {
    const Entry& own = entry_in(lane);
    Travel& travel = *ensemble_.travels[lane];
    const Entry::Place from = own.locate(own.travel_from);
    const Entry::Place to = own.locate(own.travel_to);
    for (const rig::Timeline& timeline : own.clip->timelines) {
      const Index axis = timeline.row - rig::bone_row(travel.bone);
      if (axis > Index{0} + rig::BoneRow::y || !moves(timeline)) continue;
      const Stroke stroke = stroke_of(timeline, lane);
      if (stroke.over && coat_.times[lane] < timeline.first_time) continue;
      const auto probe = [&](double position) {
        rig::LaneFloats times{};
        times[lane] = std::max(key_time(own.sample_time(position)), timeline.first_time);
        mixer_.kernels_->sample(canvas_.rig, *own.clip, times, rig::lane_bit(lane), mixer_.table_,
                                mixer_.sampled_.data());
        return glm::vec2{sampled(timeline.source, lane), sampled(timeline.source + timeline.channels - 1, lane)};
      };
      glm::vec2 way = probe(to.position) - probe(from.position);
      if (to.laps != from.laps) way += (probe(own.to) - probe(own.from)) * static_cast<float>(to.laps - from.laps);
      for (int channel = 0; channel < timeline.channels; ++channel) {
        float& sum = travel.way[static_cast<int>(axis) + channel];
        sum = stroke.adds ? sum + way[channel] * stroke.weight : std::lerp(sum, way[channel], stroke.weight);
      }
    }
  }

  Coat coat_;
  Mixer& mixer_;
  const Ensemble& ensemble_;
  const Canvas& canvas_;
  const Player& leader_;  ///< It stands for them all, as does its entry.
  const Entry& entry_;
  Track track_;
  Index index_;
  std::uint32_t weights_used_ = 0;  ///< A bit for each of the coat's.
};

Mixer::Mixer(Simd simd, std::pmr::memory_resource* memory)
    : kernels_(&kernels(simd)),
      width_(simd::width_of(simd)),
      table_(memory),
      sampled_(memory),
      sweeps_(memory),
      dabs_(memory),
      below_(memory),
      replaced_(memory) {}

void Mixer::reserve(const rig::RigData& rig) {
  table_.reserve(rig);
  sampled_.grow(std::size_t{rig.needs.sampled_rows} * width_);
  sweeps_.grow(std::size_t{rig.needs.rotations} * width_);
  for (const rig::Clip& clip : rig.clips) dabs_.resize(std::max(dabs_.size(), clip.timelines.size()));
  below_.reserve(rig.rows.parts());
  replaced_.reserve(std::size_t{max_chain} * rig.rows.parts());
}

void Mixer::fold(const Ensemble& ensemble, const Canvas& canvas) {
  for (Lanes rest = ensemble.lanes; rest != 0;) {
    const Player& leader = *ensemble.players[static_cast<Index>(std::countr_zero(rest))];
    Lanes unlike = 0;
    for_each_lane(rest & (rest - 1), [&](Index lane) {
      if (!leader.mixes_like(*ensemble.players[lane])) unlike |= rig::lane_bit(lane);
    });
    fold_alike(ensemble, std::exchange(rest, unlike) & ~unlike, canvas);
  }
}

void Mixer::fold_alike(const Ensemble& ensemble, Lanes lanes, const Canvas& canvas) {
  const Player& player = *ensemble.players[static_cast<Index>(std::countr_zero(lanes))];
  const Index parts = canvas.rig.rows.parts();
  for (Index first = 0; first < player.entries().size();) {
    const Track track = player.track_at(first);
    if (player.entries()[track.current()].delay == 0) {
      replaced_.assign(std::size_t{track.current() - first} * parts, 0);
      for (Index entry = first + 1; entry < track.queue; ++entry)
        mark(player, entry, canvas.rig, true, replaced_.data() + std::size_t{entry - first - 1} * parts);
      for (Index entry = first; entry < track.queue; ++entry)
        Layer(*this, ensemble, lanes, track, entry, canvas).apply();
    }
    if (track.end == player.entries().size()) break;
    if (first == 0) below_.assign(parts, 0);
    for (; first < track.queue; ++first) mark(player, first, canvas.rig, false, below_.data());
    first = track.end;
  }
}

void Mixer::slide(const rig::Slider& slider, Lanes lanes, const rig::LaneFloats& times, const rig::LaneFloats& weights,
                  const Canvas& canvas) {
  const rig::Clip& clip = canvas.rig.clips[slider.animation];
  std::ranges::transform(clip.timelines, dabs_.begin(), [&slider](const rig::Timeline& timeline) {
    return Dab{.over = true, .adds = slider.additive && is_addable(timeline.mixing)};
  });
  kernels_->sample(canvas.rig, clip, times, lanes, table_, sampled_.data());
  kernels_->blend(canvas.pose, {&clip, lanes, lanes, false, sampled_.data(), dabs_.data(), nullptr, times, {weights}});
  for_each_lane(clip.has_cues ? lanes : 0, [&](Index lane) {
    Cues& cues = canvas.cues[lane];
    const Stroke stroke{.weight = weights[lane], .over = true, .adds = slider.additive};
    for (const rig::Deform& deform : clip.deforms)
      cues.apply(deform, times[lane], sampled_.data()[deform.progress.source * width_ + lane], stroke);
    for (const rig::Flipbook& flipbook : clip.flipbooks) cues.apply(flipbook, times[lane], stroke);
    for (const rig::Reorder& reorder : clip.reorders) cues.apply(reorder, times[lane], stroke);
  });
}

}  // namespace marrow::animate
