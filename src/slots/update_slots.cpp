#include "slots/update_slots.hpp"

namespace marrow::slots {
namespace {

using rig::SlotChannel;

constexpr Index name_channel = 1U << index_of(SlotChannel::name);
constexpr Index color_channels = name_channel - 1;

/// Reads slots from one lane of the local pose into a character's states.
class SlotReader {
 public:
  SlotReader(const BlockInput& input, Index lane, const rig::WornSkins& skins, bool same_skins,
             const LaneOutput& output)
      : input_(input),
        rig_(input.rig),
        local_(input.animator.pose()),
        skins_(skins),
        states_(output.states),
        summary_(output.summary),
        lane_(lane),
        same_skins_(same_skins) {}

  /// `channels` has a bit for each of the slot's that may have changed.
  void read(Index slot, Index channels) {
    const rig::Drawable* const old = states_.slots[slot].drawable;
    const rig::Drawable* const drawable = (channels & name_channel) != 0 ? drawable_in(slot, old) : old;
    if (drawable == old && (drawable == nullptr || (channels & color_channels) == 0)) return;
    change = std::max(
        change, states_.set(slot, {drawable, drawable != nullptr ? colors_of(slot, *drawable) : Colors{}}, summary_));
  }

  void read(rig::ChannelMask mask, Index among) {
    if (const Index channels = mask.channels & among)
      read(mask.target - rig_.channels.slots / rig::target_channels, channels);
  }

  /// Skips the slots that had their setup values last time and are unwritten now.
  void read_keyed_slots() {
    const std::uint64_t written = input_.written_slots();
    for (std::uint64_t due = std::exchange(states_.non_setup_slots, written) | written; due != 0; due &= due - 1) {
      for (auto at = static_cast<std::size_t>(std::countr_zero(due)); at < rig_.keyed_slots.size(); at += 64)
        read(rig_.keyed_slots[at], name_channel | color_channels);
    }
  }

  SlotChange change = SlotChange::none;

 private:
  [[nodiscard]] Colors colors_of(Index slot, const rig::Drawable& drawable) const {
    using enum SlotChannel;
    const std::size_t first = rig_.channels.slot(slot);
    const auto get = [written = local_.written[first / rig::target_channels], setup = local_.setup + first,
                      values = local_.values + first * local_.width + lane_,
                      width = std::size_t{local_.width}](SlotChannel field) {
      return (written >> index_of(field) & 1U) != 0 ? values[index_of(field) * width] : setup[index_of(field)];
    };
    const bool has_dark = rig_.slots[slot].has_dark || states_.adjusted(slot).has_dark;
    return {pack(glm::vec4{get(red), get(green), get(blue), get(alpha)} * drawable.attachment->color),
            has_dark ? pack({get(dark_red), get(dark_green), get(dark_blue), 0}) : 0};
  }

  [[nodiscard]] const rig::Drawable* drawable_in(Index slot, const rig::Drawable* old) const {
    const auto name = static_cast<Index>(local_.get(rig_.channels.slot(slot) + SlotChannel::name, lane_));
    const bool same = same_skins_ && old != nullptr && old->attachment->name == name;
    const rig::Attachment* const found = same ? old->attachment : skins_.shown(rig_, slot, name);
    if (found == nullptr || !input_.pose.is_active(rig_.slots[slot].bone, lane_)) return nullptr;
    return &found->frames[found->frames.size() == 1 ? 0 : input_.animator.attachment_state(lane_).frame(*found)];
  }

  const BlockInput& input_;
  const rig::RigData& rig_;
  const animate::LocalPose& local_;
  const rig::WornSkins& skins_;
  SlotStates& states_;
  SlotSummary& summary_;
  Index lane_;
  bool same_skins_;  ///< Neither its skins nor its slot overrides have changed since its slots were last read.
};

/// Clips may deform many attachments that a character does not show, such as those of other skins.
void keep_shown_deforms(const BlockInput& input, Index lane, SlotStates& states) {
  states.deforms.clear();
  states.deformed_slots = 0;
  const auto keep_if_shown = [&](Index attachment, auto find_term) {
    const rig::Attachment& deformed = input.rig.attachments[attachment];
    const rig::Drawable* const shown = states.slots[deformed.slot].drawable;
    if (!deformed.linked_elsewhere && (shown == nullptr || shown->attachment->source != attachment)) return;
    const std::optional<animate::DeformTerm> term = find_term();
    if (!term) return;
    states.deforms.push_back(*term);
    states.deformed_slots |= deformed.linked_elsewhere ? UINT64_MAX : std::uint64_t{1} << deformed.slot % 64;
  };

  const animate::Animator& animator = input.animator;
  for (const animate::DeformTerm& term : animator.attachment_state(lane).deforms)
    keep_if_shown(term.attachment(), [&term] { return term; });
  if (!animator.defers_deforms(lane)) return;
  const animate::ClipTime playing = animator.unmixed_clips(lane)[0];
  for (const rig::DeformTimeline& deform : playing.clip->deforms) {
    keep_if_shown(deform.attachment, [&] {
      return animate::deform_term(deform, animate::key_time(playing.time),
                                  animator.pose().get(deform.progress.channel, lane), 1);
    });
  }
}

}  // namespace

std::uint64_t BlockInput::written_slots() const {
  if (written_slots_) return *written_slots_;
  if (rig.scratch_sizes.sequences > 0) return UINT64_MAX;  // Sequence keys write no channel.
  std::uint64_t written = 0;
  for (std::size_t at = 0; at < rig.keyed_slots.size(); ++at)
    written |= std::uint64_t{animator.pose().written[rig.keyed_slots[at].target] != 0} << at % 64;
  return written_slots_.emplace(written);
}

void update_slots(const BlockInput& input, Index lane, const rig::WornSkins& skins, bool every_slot,
                  const LaneOutput& output, DrawOrderSolver& solver) {
  const rig::RigData& rig = input.rig;
  const std::span<const animate::ClipTime> clips = input.animator.unmixed_clips(lane);
  const bool passes_no_key = output.validity.passes_no_key(clips);
  SlotStates& states = output.states;
  SlotReader reader(input, lane, skins, !every_slot, output);
  if (every_slot) {
    reader.change = SlotChange::shown;
    states.non_setup_slots = UINT64_MAX;
    for (Index slot = 0; slot < rig.slots.size(); ++slot) reader.read(slot, name_channel | color_channels);
  } else if (output.validity.has_same_clips(clips) && !rig.has_sliders) {
    const Index channels = passes_no_key ? color_channels : name_channel | color_channels;
    for (const animate::ClipTime& playing : clips) {
      for (const rig::ChannelMask changing : playing.clip->slots) reader.read(changing, channels);
    }
  } else {
    reader.read_keyed_slots();
  }
  if (!passes_no_key) output.validity = SlotValidity(rig, clips);

  if (rig.keys_attachment_state()) {
    const animate::AttachmentState& keyed = input.animator.attachment_state(lane);
    keep_shown_deforms(input, lane, states);
    output.summary.deformed = !states.deforms.empty();
    if (!std::ranges::equal(keyed.orders, states.orders)) {
      states.orders.assign(keyed.orders.data(), keyed.orders.data() + keyed.orders.size());
      reader.change = SlotChange::shown;
    }
  }
  if (reader.change == SlotChange::colored) states.find_colored_runs(output.summary);
  if (reader.change == SlotChange::shown) states.summarise(rig, solver, output.summary);
}

}  // namespace marrow::slots
