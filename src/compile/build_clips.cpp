// Animations to clips.
#include <algorithm>
#include <map>
#include <set>

#include "compile/build.hpp"
#include "compile/cells.hpp"
#include "compile/sheets.hpp"
#include "format/error.hpp"

namespace marrow::compile {
namespace {

using format::Keyed;

/// Where a kind of timeline writes within its part, and how it mixes.
struct Target {
  Index row;
  Mixing mixing;

  template <class Row>
  Target(Row first, Mixing how) : row(static_cast<Index>(first)), mixing(how) {}
};

Target target_of(Keyed keyed) {
  using enum Mixing;
  switch (keyed) {
    case Keyed::rotate: return {BoneRow::rotation, rotation};
    case Keyed::translate:
    case Keyed::translate_x: return {BoneRow::x, offset};
    case Keyed::translate_y: return {BoneRow::y, offset};
    case Keyed::scale:
    case Keyed::scale_x: return {BoneRow::scale_x, factor};
    case Keyed::scale_y: return {BoneRow::scale_y, factor};
    case Keyed::shear:
    case Keyed::shear_x: return {BoneRow::shear_x, offset};
    case Keyed::shear_y: return {BoneRow::shear_y, offset};
    case Keyed::inherit: return {BoneRow::inherit, discrete};
    case Keyed::flip_x: return {BoneRow::flip_x, discrete};
    case Keyed::flip_y: return {BoneRow::flip_y, discrete};
    case Keyed::rgba:
    case Keyed::rgba2:
    case Keyed::alpha: return {SlotRow::alpha, color};
    case Keyed::rgb:
    case Keyed::rgb2: return {SlotRow::red, color};
    case Keyed::ik: return {IkRow::mix, absolute};
    case Keyed::ik_flags: return {IkRow::bend, discrete};
    case Keyed::transform: return {format::Property::rotation, addable};
    case Keyed::path_position: return {PathRow::position, addable};
    case Keyed::path_spacing: return {PathRow::spacing, absolute};
    case Keyed::path_mix: return {PathRow::mix_rotation, addable};
    case Keyed::inertia: return {PhysicsRow::inertia, absolute};
    case Keyed::strength: return {PhysicsRow::strength, absolute};
    case Keyed::damping: return {PhysicsRow::damping, absolute};
    case Keyed::mass: return {PhysicsRow::mass, absolute};
    case Keyed::wind: return {PhysicsRow::wind, addable};
    case Keyed::gravity: return {PhysicsRow::gravity, addable};
    case Keyed::physics_mix: return {PhysicsRow::mix, absolute};
    case Keyed::slider_time: return {SliderRow::time, addable};
    case Keyed::slider_mix: break;
  }
  return {SliderRow::mix, addable};
}

/// Files put alpha after the light colour, and rows put it before.
Index channel_for(Keyed keyed, Index row) {
  const bool has_alpha = keyed == Keyed::rgba || keyed == Keyed::rgba2;
  return has_alpha && row < 4 ? (row + 3) % 4 : row;
}

Touch touch_of(Index part, Index rows) { return {part & 0xFF'FFFFU, rows & 0xFFU}; }

class Clips {
 public:
  explicit Clips(Build& build)
      : build_(build), rig_(build.rig), store_(rig_.store), sheets_(store_, build.options.short_keys) {
    for (const format::Animation& animation : build.file.animations) {
      for (const format::DeformTimeline& deform : animation.deforms) {
        if (!progress_rows_.contains(deform.attachment)) progress_rows_[deform.attachment] = build.add_rows(1);
      }
    }
    build.add_rows(-count_of(build.setup) % part_rows);
    keyed_.resize(build.setup.size() / part_rows);
    for (const Index spring : rig_.springs) {
      for (std::size_t value = 0; value < global_springs_.size(); ++value) {
        if (rig_.constraints[spring].as<format::Physics>().global[value]) global_springs_[value].push_back(spring);
      }
    }
    for (const format::Attachment& attachment : build.file.attachments) {
      if (attachment.linked_to != none && attachment.inherits_timelines)
        heirs_.emplace(attachment.linked_to, attachment.slot);
    }
  }

  Clip compile(const format::Animation& animation, Index index) {
    clip_ = {};
    clip_.index = index;
    next_shadow_ = count_of(build_.setup);
    for (const format::AttachmentTimeline& timeline : animation.attachments) add_names(timeline);
    for (const format::CurveTimeline& timeline : animation.curves) add_curves(timeline);
    clip_.deforms = convert(animation.deforms, &Clips::deform_of);
    clip_.flipbooks = convert(animation.sequences, &Clips::flipbook_of);
    clip_.reorders = convert(animation.orders, &Clips::reorder_of);
    clip_.has_cues = !clip_.deforms.empty() || !clip_.flipbooks.empty() || !clip_.reorders.empty();
    add_signals(animation);
    finish();
    list_changes(animation);
    return clip_;
  }

 private:
  void reach(float time) { clip_.duration = std::max(clip_.duration, time); }

  template <class From, class To>
  std::span<const To> convert(const std::vector<From>& items, To (Clips::*one)(const From&)) {
    const std::span<To> converted = store_.make<To>(items.size());
    std::ranges::transform(items, converted.begin(), [&](const From& item) { return (this->*one)(item); });
    return converted;
  }

  Timeline timeline_of(Index row, Index channels, Mixing mixing, std::span<const float> times) {
    reach(times.back());
    const auto rows = static_cast<std::uint8_t>(((1U << channels) - 1) << row % part_rows);
    Timeline timeline{row, row, times[0], static_cast<std::uint8_t>(channels), rows, mixing};
    if ((keyed_[row / part_rows] & rows) != 0) {
      clip_.overlapping = true;
      timeline.source = std::exchange(next_shadow_, next_shadow_ + channels);
    }
    if (keyed_[row / part_rows] == 0) parts_.push_back(row / part_rows);
    keyed_[row / part_rows] |= rows;
    return timeline;
  }

  void add_names(const format::AttachmentTimeline& from) {
    names_.clear();
    for (const std::string_view name : from.names)
      names_.push_back(name.empty() ? 0 : static_cast<float>(rig_.name_id(from.slot, name)));
    const Timeline& timeline = timelines_.emplace_back(
        timeline_of(rig_.rows.slot(from.slot) + SlotRow::name, 1, Mixing::attachment, from.times));
    sheets_.add({.times = from.times, .values = names_},
                {.row = timeline.source, .setup = build_.setup[timeline.row], .discrete = true});
  }

  void add_curves(const format::CurveTimeline& from) {
    if (from.keyed < Keyed::rgba) return add_curves(from, bone_row(from.target));
    if (from.keyed < Keyed::ik) return add_curves(from, rig_.rows.slot(from.target));
    if (from.target != none) return add_curves(from, rig_.rows.constraint(from.target));

    reach(from.curves.times.back());
    const std::size_t value = static_cast<std::size_t>(from.keyed) - static_cast<std::size_t>(Keyed::inertia);
    for (const Index spring : global_springs_[value]) {
      store_.expect(shared_bytes_ += (from.curves.times.size() + 1) * sizeof(Key));
      add_curves(from, rig_.rows.constraint(spring));
    }
  }

  void add_curves(const format::CurveTimeline& from, Index part_row) {
    const auto [row, mixing] = target_of(from.keyed);
    const auto channels = static_cast<Index>(format::channel_count(from.keyed));
    const Timeline timeline = timelines_.emplace_back(timeline_of(part_row + row, channels, mixing, from.curves.times));
    format::Curves curves = from.curves;
    if (mixing == Mixing::discrete) curves.kinds = {};
    for (Index i = 0; i < channels; ++i) {
      const float setup = build_.setup[timeline.row + i];
      const bool scale_adds = mixing == Mixing::factor && build_.file.traits.scale_keys_add;
      const float offset = mixing == Mixing::rotation || mixing == Mixing::offset ? setup : 0;
      sheets_.add(curves, {.row = timeline.source + i,
                           .setup = setup,
                           .offset = scale_adds ? setup - 1 : offset,
                           .factor = mixing == Mixing::factor && !scale_adds ? setup : 1,
                           .index = channel_for(from.keyed, i),
                           .count = channels,
                           .discrete = mixing == Mixing::discrete});
    }

    const bool unwrapped = mixing == Mixing::rotation && build_.file.traits.rotation_short_way;
    const auto far = [](float angle) { return angle < -180 || angle >= 180; };
    if (unwrapped && timeline.source == timeline.row && std::ranges::any_of(curves.values, far))
      wrapped_.push_back(timeline.row);
  }

  Deform deform_of(const format::DeformTimeline& from) {
    const Timeline progress = timeline_of(progress_rows_[from.attachment], 1, Mixing::offset, from.progress.times);
    sheets_.add(from.progress, {.row = progress.source});
    const auto [entry, fresh] = cells_.try_emplace(from.attachment);
    Cells& cells = entry->second;
    if (fresh) {
      const format::Vertices& vertices = build_.file.attachments[from.attachment].vertices;
      store_.expect(shared_bytes_ += (vertices.influences.size() + rig_.bones.size()) * sizeof(Index));
      cells.assign(vertices);
    }
    const std::span<DeformKey> keys = store_.make<DeformKey>(from.keys.size());
    std::ranges::transform(from.keys, keys.begin(),
                           [&](const format::DeformKey& key) { return cells.deform(key, store_); });
    for (DeformKey& key : keys) key.attachment = from.attachment;
    return {progress, from.attachment, store_.copy(from.progress.times), keys};
  }

  Flipbook flipbook_of(const format::SequenceTimeline& from) {
    reach(from.keys.back().time);
    if (flipped_.insert(from.attachment).second) {
      const auto touch = [this](Index slot) {
        changing_[rig_.rows.slot(slot) / part_rows] |= 1U << (Index{0} + SlotRow::name);
      };
      touch(build_.file.attachments[from.attachment].slot);
      for (auto heir = heirs_.lower_bound({from.attachment, 0}); heir != heirs_.end() && heir->first == from.attachment;
           ++heir) {
        store_.expect(shared_bytes_ += sizeof(Touch));
        touch(heir->second);
      }
    }
    return {from.attachment, store_.copy(from.keys)};
  }

  Reorder reorder_of(const format::OrderTimeline& from) {
    reach(from.keys.back().time);
    const std::span<const Index> folder = store_.copy(from.folder);
    const std::span<OrderKey> keys = store_.make<OrderKey>(from.keys.size());
    std::ranges::transform(from.keys, keys.begin(), [&](const format::OrderKey& key) {
      return OrderKey{folder, store_.copy(key.offsets), key.time};
    });
    return {{folder, {}, 0}, keys};
  }

  void add_signals(const format::Animation& animation) {
    const std::span<format::EventKey> events = store_.copy(animation.events);
    for (format::EventKey& key : events) {
      key.text = store_.text(key.text);
      reach(key.time);
    }
    clip_.events = events;

    std::vector<ResetKey> resets;
    for (const format::ResetTimeline& timeline : animation.resets) {
      for (const float time : timeline.times) resets.push_back({time, timeline.constraint});
      reach(timeline.times.back());
    }
    std::ranges::sort(resets, {}, &ResetKey::time);
    clip_.resets = store_.copy(resets);
  }

  void list_changing_slots() {
    for (const Sheet& sheet : clip_.sheets) {
      for (const Index stepped : sheet.rows) {
        const Index row = stepped / Sheet::row_step;
        if (row >= rig_.rows.slots && row < rig_.rows.constraints) changing_[row / part_rows] |= 1U << row % part_rows;
      }
    }
    std::vector<Touch> slots;
    for (const auto& [part, rows] : std::exchange(changing_, {})) slots.push_back(touch_of(part, rows));
    clip_.slots = store_.copy(slots);
  }

  void list_changes(const format::Animation& animation) {
    const auto fades = [](Touch touch) { return (touch.rows & ~(1U << (Index{0} + SlotRow::name))) != 0; };
    clip_.drifts = !clip_.deforms.empty() || !clip_.flipbooks.empty() || std::ranges::any_of(clip_.slots, fades);
    if (clip_.drifts) return;
    std::vector<float> times;
    for (const format::AttachmentTimeline& timeline : animation.attachments)
      times.insert(times.end(), timeline.times.begin(), timeline.times.end());
    for (const Reorder& reorder : clip_.reorders)
      std::ranges::transform(reorder.keys, std::back_inserter(times), &OrderKey::time);
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    clip_.changes = store_.copy(times);
  }

  void finish() {
    sheets_.finish(clip_);
    clip_.timelines = store_.copy(timelines_);
    clip_.wrapped = store_.copy(wrapped_);

    const std::span<Touch> touches = store_.make<Touch>(parts_.size());
    std::ranges::transform(parts_, touches.begin(),
                           [this](Index part) { return touch_of(part, std::exchange(keyed_[part], {})); });
    clip_.touches = touches;
    list_changing_slots();

    Needs& needs = rig_.needs;
    needs.sampled_rows = std::max(needs.sampled_rows, next_shadow_);
    clip_.rotations = static_cast<Index>(std::ranges::count(timelines_, Mixing::rotation, &Timeline::mixing));
    needs.rotations = std::max(needs.rotations, clip_.rotations);
    needs.deforms = std::max(needs.deforms, count_of(clip_.deforms));
    needs.flipbooks = std::max(needs.flipbooks, count_of(clip_.flipbooks));
    needs.reorders = std::max(needs.reorders, count_of(clip_.reorders));
    timelines_.clear();
    wrapped_.clear();
    parts_.clear();
    flipped_.clear();
  }

  Build& build_;
  RigData& rig_;
  Store& store_;
  Sheets sheets_;
  std::map<Index, Cells> cells_;  ///< By attachment.
  std::array<std::vector<Index>, std::tuple_size_v<decltype(format::Physics::global)>> global_springs_;
  std::map<Index, Index> progress_rows_;     ///< By attachment.
  std::set<std::pair<Index, Index>> heirs_;  ///< The slots of the linked meshes that play an attachment's keys.
  std::size_t shared_bytes_ = 0;             ///< What the copies of timelines with many targets come to.

  Clip clip_;
  Index next_shadow_ = 0;
  std::vector<Timeline> timelines_;
  std::vector<Index> wrapped_;
  std::vector<std::uint8_t> keyed_;
  std::vector<Index> parts_;
  std::vector<float> names_;
  std::set<Index> flipped_;          ///< Attachments with sequence keys.
  std::map<Index, Index> changing_;  ///< The rows of slots, by part.
};

std::span<const Touch> all_keyed_slots(RigData& rig) {
  const Index first = rig.rows.slots / part_rows;
  std::vector<Touch> slots(rig.slots.size());
  for (const Clip& clip : rig.clips) {
    for (const std::span<const Touch> touches : {clip.touches, clip.slots}) {
      for (const Touch touch : touches) {
        if (const Index slot = touch.part - first; slot < slots.size())
          slots[slot] = touch_of(touch.part, slots[slot].rows | touch.rows);
      }
    }
  }
  std::erase_if(slots, [](Touch touch) { return touch.rows == 0; });
  return rig.store.copy(slots);
}

}  // namespace

void build_clips(Build& build) {
  RigData& rig = build.rig;
  Clips compiler(build);
  const std::span<Clip> clips = rig.store.make<Clip>(build.file.animations.size());
  for (Index index = 0; index < clips.size(); ++index) {
    const format::Animation& animation = build.file.animations[index];
    try {
      clips[index] = compiler.compile(animation, index);
    } catch (const std::runtime_error& error) {
      format::fail("animations[", index, "] ", format::Quoted{animation.name}, ": ", error.what());
    }
    build.clip_list[index].duration = clips[index].duration;
  }
  rig.clips = clips;
  rig.keyed_slots = all_keyed_slots(rig);
}

}  // namespace marrow::compile
