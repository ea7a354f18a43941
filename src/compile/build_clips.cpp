// Turns animations into clips. Each animated number is a channel. Each target, which is a bone, slot or constraint,
// owns eight channels.
#include <algorithm>
#include <map>
#include <set>

#include "compile/build.hpp"
#include "compile/curve_sets.hpp"
#include "compile/influence_blocks.hpp"
#include "format/error.hpp"

namespace marrow::compile {
namespace {

using format::Keyed;

/// The first of its target's channels that a kind of timeline writes, and how it mixes.
struct KeyedChannels {
  Index channel;
  Mixing mixing;

  template <class Channel>
  KeyedChannels(Channel first, Mixing how) : channel(static_cast<Index>(first)), mixing(how) {}
};

KeyedChannels channels_of(Keyed keyed) {
  using enum Mixing;
  switch (keyed) {
    case Keyed::rotate: return {BoneChannel::rotation, rotation};
    case Keyed::translate:
    case Keyed::translate_x: return {BoneChannel::x, offset};
    case Keyed::translate_y: return {BoneChannel::y, offset};
    case Keyed::scale:
    case Keyed::scale_x: return {BoneChannel::scale_x, factor};
    case Keyed::scale_y: return {BoneChannel::scale_y, factor};
    case Keyed::shear:
    case Keyed::shear_x: return {BoneChannel::shear_x, offset};
    case Keyed::shear_y: return {BoneChannel::shear_y, offset};
    case Keyed::inherit: return {BoneChannel::inherit, discrete};
    case Keyed::flip_x: return {BoneChannel::flip_x, discrete};
    case Keyed::flip_y: return {BoneChannel::flip_y, discrete};
    case Keyed::rgba:
    case Keyed::rgba2:
    case Keyed::alpha: return {SlotChannel::alpha, color};
    case Keyed::rgb:
    case Keyed::rgb2: return {SlotChannel::red, color};
    case Keyed::ik: return {IkChannel::mix, absolute};
    case Keyed::ik_flags: return {IkChannel::bend, discrete};
    case Keyed::transform: return {format::Property::rotation, addable};
    case Keyed::path_position: return {PathChannel::position, addable};
    case Keyed::path_spacing: return {PathChannel::spacing, absolute};
    case Keyed::path_mix: return {PathChannel::mix_rotation, addable};
    case Keyed::inertia: return {PhysicsChannel::inertia, absolute};
    case Keyed::strength: return {PhysicsChannel::strength, absolute};
    case Keyed::damping: return {PhysicsChannel::damping, absolute};
    case Keyed::mass: return {PhysicsChannel::mass, absolute};
    case Keyed::wind: return {PhysicsChannel::wind, addable};
    case Keyed::gravity: return {PhysicsChannel::gravity, addable};
    case Keyed::physics_mix: return {PhysicsChannel::mix, absolute};
    case Keyed::slider_time: return {SliderChannel::time, addable};
    case Keyed::slider_mix: break;
  }
  return {SliderChannel::mix, addable};
}

/// Files put alpha after the light colour, and channels put it before.
Index file_index_of(Keyed keyed, Index channel) {
  const bool has_alpha = keyed == Keyed::rgba || keyed == Keyed::rgba2;
  return has_alpha && channel < 4 ? (channel + 3) % 4 : channel;
}

ChannelMask mask_of(Index target, Index bits) { return {target & 0xFF'FFFFU, bits & 0xFFU}; }

class ClipBuilder {
 public:
  explicit ClipBuilder(Build& build)
      : build_(build), rig_(build.rig), arena_(rig_.arena), curve_sets_(arena_, build.options.short_keys) {
    for (const format::Animation& animation : build.file.animations) {
      for (const format::DeformTimeline& deform : animation.deforms) {
        if (!progress_channels_.contains(deform.attachment))
          progress_channels_[deform.attachment] = build.add_channels(1);
      }
    }
    build.add_channels(-count_of(build.setup) % target_channels);
    keyed_.resize(build.setup.size() / target_channels);
    for (const Index number : rig_.physics) {
      for (std::size_t value = 0; value < global_physics_.size(); ++value) {
        if (rig_.constraints[number].as<format::Physics>().global[value]) global_physics_[value].push_back(number);
      }
    }
    for (const format::Attachment& attachment : build.file.attachments) {
      if (attachment.linked_to != none && attachment.inherits_timelines)
        linked_meshes_.emplace(attachment.linked_to, attachment.slot);
    }
  }

  Clip compile(const format::Animation& animation, Index index) {
    clip_ = {};
    clip_.index = index;
    samples_ = 0;
    for (const format::AttachmentTimeline& timeline : animation.attachments) add_attachment_keys(timeline);
    for (const format::CurveTimeline& timeline : animation.curves) add_curves(timeline);
    clip_.deforms = convert(animation.deforms, &ClipBuilder::deform_of);
    clip_.sequences = convert(animation.sequences, &ClipBuilder::sequence_of);
    clip_.draw_orders = convert(animation.orders, &ClipBuilder::draw_order_of);
    clip_.keys_attachment_state = !clip_.deforms.empty() || !clip_.sequences.empty() || !clip_.draw_orders.empty();
    add_events_and_resets(animation);
    finish();
    list_slot_change_times(animation);
    return clip_;
  }

 private:
  [[nodiscard]] bool is_slot_channel(Index channel) const {
    return channel >= rig_.channels.slots && channel < rig_.channels.constraints;
  }

  void extend_to(float time) { clip_.duration = std::max(clip_.duration, time); }

  template <class From, class To>
  std::span<const To> convert(const std::vector<From>& items, To (ClipBuilder::*one)(const From&)) {
    const std::span<To> converted = arena_.make<To>(items.size());
    std::ranges::transform(items, converted.begin(), [&](const From& item) { return (this->*one)(item); });
    return converted;
  }

  Timeline timeline_of(Index channel, Index count, Mixing mixing, std::span<const float> times) {
    extend_to(times.back());
    const auto bits = static_cast<std::uint8_t>(((1U << count) - 1) << channel % target_channels);
    if (std::max(channel, samples_) + count > Timeline::most_samples)
      format::fail("a rig has at most ", Timeline::most_samples, " animated values");
    const Timeline timeline{channel & Timeline::most_samples,
                            bits,
                            std::exchange(samples_, samples_ + count) & Timeline::most_samples,
                            count & 0xFU,
                            index_of(mixing) & 0xFU,
                            times[0]};
    clip_.overlapping |= (keyed_[channel / target_channels] & bits) != 0;
    if (keyed_[channel / target_channels] == 0) targets_.push_back(channel / target_channels);
    keyed_[channel / target_channels] |= bits;
    // Over another clip, a timeline changes its channels when it starts, even if it then holds still.
    clip_.latest_start = std::max(clip_.latest_start, times[0]);
    if (times[0] > 0 && is_slot_channel(channel)) changing_[channel / target_channels] |= bits;
    return timeline;
  }

  void add_attachment_keys(const format::AttachmentTimeline& from) {
    const std::span<float> names = std::span{build_.key_names}.subspan(build_.next_key_name, from.names.size());
    build_.next_key_name += names.size();
    const Timeline& timeline = timelines_.emplace_back(
        timeline_of(rig_.channels.slot(from.slot) + SlotChannel::name, 1, Mixing::attachment, from.times));
    curve_sets_.add(
        {.times = from.times, .values = names},
        {.place = {timeline.channel, timeline.sample}, .setup = build_.setup[timeline.channel], .discrete = true});
  }

  void add_curves(const format::CurveTimeline& from) {
    if (from.keyed < Keyed::rgba) return add_curves(from, bone_channels(from.target));
    if (from.keyed < Keyed::ik) return add_curves(from, rig_.channels.slot(from.target));
    if (from.target != none) return add_curves(from, rig_.channels.constraint(from.target));

    extend_to(from.curves.times.back());
    const std::size_t value = static_cast<std::size_t>(from.keyed) - static_cast<std::size_t>(Keyed::inertia);
    for (const Index number : global_physics_[value]) {
      arena_.expect(shared_bytes_ += (from.curves.times.size() + 1) * sizeof(Key));
      add_curves(from, rig_.channels.constraint(number));
    }
  }

  void add_curves(const format::CurveTimeline& from, Index first_channel) {
    const auto [channel, mixing] = channels_of(from.keyed);
    const auto count = static_cast<Index>(format::channel_count(from.keyed));
    const Timeline timeline =
        timelines_.emplace_back(timeline_of(first_channel + channel, count, mixing, from.curves.times));
    format::Curves curves = from.curves;
    if (mixing == Mixing::discrete) curves.kinds = {};
    for (Index i = 0; i < count; ++i) {
      const float setup = build_.setup[timeline.channel + i];
      const bool scale_adds = mixing == Mixing::factor && build_.file.traits.scale_keys_add;
      const float offset = mixing == Mixing::rotation || mixing == Mixing::offset ? setup : 0;
      curve_sets_.add(curves, {.place = {timeline.channel + i, timeline.sample + i},
                               .setup = setup,
                               .offset = scale_adds ? setup - 1 : offset,
                               .factor = mixing == Mixing::factor && !scale_adds ? setup : 1,
                               .index = file_index_of(from.keyed, i),
                               .count = count,
                               .discrete = mixing == Mixing::discrete});
    }

    const bool unwrapped = mixing == Mixing::rotation && build_.file.traits.rotation_short_way;
    const auto beyond_half_turn = [](float angle) { return angle < -180 || angle >= 180; };
    if (unwrapped && std::ranges::any_of(curves.values, beyond_half_turn))
      wrapped_.push_back({timeline.channel, timeline.sample});
    // Listing its channels has them clamped, even if they hold still.
    if (mixing == Mixing::color &&
        std::ranges::any_of(curves.values, [](float value) { return value < 0 || value > 1; }))
      changing_[timeline.channel / target_channels] |= timeline.mask;
  }

  DeformTimeline deform_of(const format::DeformTimeline& from) {
    const Timeline progress = timeline_of(progress_channels_[from.attachment], 1, Mixing::offset, from.progress.times);
    curve_sets_.add(from.progress, {.place = {progress.channel, progress.sample}});
    const auto [entry, fresh] = blocks_.try_emplace(from.attachment);
    InfluenceBlocks& blocks = entry->second;
    if (fresh) {
      const format::Vertices& vertices = build_.file.attachments[from.attachment].vertices;
      arena_.expect(shared_bytes_ += (vertices.influences.size() + rig_.bones.size()) * sizeof(Index));
      blocks.assign(vertices, build_.origin_bone());
    }
    const std::span<DeformKey> keys = arena_.make<DeformKey>(from.keys.size());
    std::ranges::transform(from.keys, keys.begin(),
                           [&](const format::DeformKey& key) { return blocks.deform(key, arena_); });
    for (DeformKey& key : keys) key.attachment = from.attachment;
    return {progress, from.attachment, arena_.copy(from.progress.times), keys};
  }

  SequenceTimeline sequence_of(const format::SequenceTimeline& from) {
    extend_to(from.keys.back().time);
    const bool fresh = sequenced_.insert(from.attachment).second;
    clip_.overlapping |= !fresh;
    if (fresh) {
      const auto mask = [this](Index slot) {
        changing_[rig_.channels.slot(slot) / target_channels] |= 1U << (index_of(SlotChannel::name));
      };
      mask(build_.file.attachments[from.attachment].slot);
      for (auto linked = linked_meshes_.lower_bound({from.attachment, 0});
           linked != linked_meshes_.end() && linked->first == from.attachment; ++linked) {
        arena_.expect(shared_bytes_ += sizeof(ChannelMask));
        mask(linked->second);
      }
    }
    return {from.attachment, arena_.copy(from.keys)};
  }

  DrawOrderTimeline draw_order_of(const format::OrderTimeline& from) {
    extend_to(from.keys.back().time);
    const std::span<const Index> folder = arena_.copy(from.folder);
    const std::span<DrawOrderKey> keys = arena_.make<DrawOrderKey>(from.keys.size());
    std::ranges::transform(from.keys, keys.begin(), [&](const format::OrderKey& key) {
      return DrawOrderKey{folder, arena_.copy(key.offsets), key.time};
    });
    return {{folder, {}, 0}, keys};
  }

  void add_events_and_resets(const format::Animation& animation) {
    const std::span<format::EventKey> events = arena_.copy(animation.events);
    for (format::EventKey& key : events) {
      key.text = arena_.text(key.text);
      extend_to(key.time);
    }
    clip_.events = events;

    std::vector<ResetKey> resets;
    for (const format::ResetTimeline& timeline : animation.resets) {
      for (const float time : timeline.times) resets.push_back({time, timeline.constraint});
      extend_to(timeline.times.back());
    }
    std::ranges::sort(resets, {}, &ResetKey::time);
    clip_.resets = arena_.copy(resets);
  }

  void list_changing_slots() {
    for (const CurveSet& set : clip_.curve_sets) {
      for (const Index channel : set.channels) {
        if (is_slot_channel(channel)) changing_[channel / target_channels] |= 1U << channel % target_channels;
      }
    }
    std::vector<ChannelMask> slots;
    for (const auto& [target, bits] : std::exchange(changing_, {})) slots.push_back(mask_of(target, bits));
    clip_.slots = arena_.copy(slots);
  }

  /// Lists the times of attachment and draw order keys, so that the frames between them can skip those.
  void list_slot_change_times(const format::Animation& animation) {
    const auto keys_color = [](ChannelMask mask) {
      return (mask.channels & ~(1U << (index_of(SlotChannel::name)))) != 0;
    };
    clip_.slots_vary =
        !clip_.deforms.empty() || !clip_.sequences.empty() || std::ranges::any_of(clip_.slots, keys_color);
    std::vector<float> times;
    for (const format::AttachmentTimeline& timeline : animation.attachments)
      times.insert(times.end(), timeline.times.begin(), timeline.times.end());
    for (const DrawOrderTimeline& order : clip_.draw_orders)
      std::ranges::transform(order.keys, std::back_inserter(times), &DrawOrderKey::time);
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    clip_.slot_change_times = arena_.copy(times);
  }

  /// Moves the bits of `keyed_` to a list, in the order of `targets_`.
  std::span<const ChannelMask> take_masks() {
    const std::span<ChannelMask> masks = arena_.make<ChannelMask>(targets_.size());
    std::ranges::transform(targets_, masks.begin(),
                           [this](Index target) { return mask_of(target, std::exchange(keyed_[target], {})); });
    return masks;
  }

  void finish() {
    curve_sets_.finish(clip_);
    clip_.timelines = arena_.copy(timelines_);
    clip_.wrapped = arena_.copy(wrapped_);

    std::ranges::sort(targets_);
    clip_.keyed = take_masks();
    const auto mark = [this](Index channel) {
      keyed_[channel / target_channels] |= static_cast<std::uint8_t>(1U << channel % target_channels);
    };
    for (const CurveSet& set : clip_.curve_sets) std::ranges::for_each(set.channels, mark);
    for (const Constant& constant : clip_.non_setup_constants) mark(constant.place.channel);
    std::erase_if(targets_, [this](Index target) { return keyed_[target] == 0; });
    clip_.changed = take_masks();
    list_changing_slots();

    ScratchSizes& sizes = rig_.scratch_sizes;
    sizes.samples = std::max(sizes.samples, samples_);
    clip_.rotations = static_cast<Index>(std::ranges::count(timelines_, Mixing::rotation, &Timeline::mixing));
    sizes.rotations = std::max(sizes.rotations, clip_.rotations);
    sizes.deforms = std::max(sizes.deforms, count_of(clip_.deforms));
    for (const DeformTimeline& deform : clip_.deforms)
      sizes.deformed_floats = std::max(sizes.deformed_floats, rig_.attachments[deform.attachment].floats);
    sizes.sequences = std::max(sizes.sequences, count_of(clip_.sequences));
    sizes.draw_orders = std::max(sizes.draw_orders, count_of(clip_.draw_orders));
    timelines_.clear();
    wrapped_.clear();
    targets_.clear();
    sequenced_.clear();
  }

  Build& build_;
  RigData& rig_;
  Arena& arena_;
  CurveSets curve_sets_;
  std::map<Index, InfluenceBlocks> blocks_;  ///< By attachment.
  std::array<std::vector<Index>, std::tuple_size_v<decltype(format::Physics::global)>> global_physics_;
  std::map<Index, Index> progress_channels_;         ///< By attachment.
  std::set<std::pair<Index, Index>> linked_meshes_;  ///< (source attachment, slot), if it inherits timelines.
  std::size_t shared_bytes_ = 0;                     ///< Memory that can grow faster than the file.

  // Of the clip being built.
  Clip clip_;
  Index samples_ = 0;
  std::vector<Timeline> timelines_;
  std::vector<Place> wrapped_;
  std::vector<std::uint8_t> keyed_;  ///< For each target, a bit for each keyed channel.
  std::vector<Index> targets_;       ///< Where `keyed_` is not 0.
  std::set<Index> sequenced_;        ///< Attachments with sequence keys.
  std::map<Index, Index> changing_;  ///< Like `keyed_`, for the channels of slots that change as the clip plays.
};

std::span<const ChannelMask> all_keyed_slots(RigData& rig) {
  const Index first = rig.channels.slots / target_channels;
  std::vector<ChannelMask> slots(rig.slots.size());
  for (const Clip& clip : rig.clips) {
    for (const std::span<const ChannelMask> keyed : {clip.keyed, clip.slots}) {
      for (const ChannelMask mask : keyed) {
        if (const Index slot = mask.target - first; slot < slots.size())
          slots[slot] = mask_of(mask.target, slots[slot].channels | mask.channels);
      }
    }
  }
  std::erase_if(slots, [](ChannelMask mask) { return mask.channels == 0; });
  return rig.arena.copy(slots);
}

}  // namespace

void build_clips(Build& build) {
  RigData& rig = build.rig;
  ClipBuilder compiler(build);
  const std::span<Clip> clips = rig.arena.make<Clip>(build.file.animations.size());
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
