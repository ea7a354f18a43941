#include "animate/attachment_state.hpp"

#include <algorithm>
#include <functional>

namespace marrow::animate {
namespace {

/// The last key that has been reached, or null. There is at least one. It takes no branch that depends on the time.
template <class Key, class Time, class TimeOf = std::identity>
const Key* key_at(std::span<const Key> keys, Time time, TimeOf time_of = {}) {
  const auto is_reached = [&](std::size_t at) { return std::invoke(time_of, keys[at]) <= time; };
  std::size_t last = 0;
  for (std::size_t count = keys.size(); count > 1; count -= count / 2)
    last += is_reached(last + count / 2) * (count / 2);
  return is_reached(last) ? &keys[last] : nullptr;
}

}  // namespace

bool orders_same_slots(const rig::Clip& lower, const rig::DrawOrderTimeline& upper) {
  return std::ranges::any_of(lower.draw_orders, [folder = upper.setup.folder](const rig::DrawOrderTimeline& below) {
    return below.setup.folder.empty() || std::ranges::find_first_of(folder, below.setup.folder) != folder.end();
  });
}

void AttachmentState::reserve(const rig::ScratchSizes& sizes) {
  constexpr std::size_t layers = 4;
  constexpr Index usual = 64;  // More than this grows on demand.
  deforms.reserve(layers * std::min(sizes.deforms, usual));
  orders.reserve(layers * std::min(sizes.draw_orders, usual));
  frames_.reserve(layers * std::min(sizes.sequences, usual));
}

std::optional<DeformTerm> deform_term(const rig::DeformTimeline& timeline, float time, float progress, float weight) {
  const float* const reached = key_at(timeline.times, time);
  if (reached == nullptr) return {};
  const rig::DeformKey* const key = timeline.keys.data() + (reached - timeline.times.data());
  const glm::vec2 weights =
      (key == &timeline.keys.back() ? glm::vec2{1, 0} : glm::vec2{1 - progress, progress}) * weight;
  if ((weights[0] == 0 || key[0].count == 0) && (weights[1] == 0 || key[1].count == 0)) return {};
  return DeformTerm{key, weights};
}

void AttachmentState::apply(const rig::DeformTimeline& timeline, float time, float progress, AttachmentBlend blend) {
  if (timeline.times[0] <= time ? !blend.adds : !blend.over) {
    for (DeformTerm& term : deforms) {
      if (term.attachment() == timeline.attachment) term.weights *= 1 - blend.weight;
    }
  }
  if (const std::optional<DeformTerm> term = deform_term(timeline, time, progress, blend.weight))
    deforms.push_back(*term);
}

void AttachmentState::apply(const rig::SequenceTimeline& timeline, double time, AttachmentBlend blend) {
  const rig::SequenceKey* const key = blend.fading_out ? nullptr : key_at(timeline.keys, time, &rig::SequenceKey::time);
  if (key == nullptr && blend.over) return;
  std::erase_if(frames_, [&timeline](const Frame& frame) { return frame.attachment == timeline.attachment; });
  if (key == nullptr) return;
  const bool advances = key->mode != rig::SequenceMode::hold && key->delay > 0;
  const double frames_passed = advances ? std::min((time - key->time) / key->delay + 0.00001, 0x1p53) : 0;
  frames_.push_back(
      {timeline.attachment, key->mode, std::max(key->index, 0) + static_cast<std::int64_t>(frames_passed)});
}

void AttachmentState::apply(const rig::DrawOrderTimeline& timeline, float time, AttachmentBlend blend) {
  const rig::DrawOrderKey* key = blend.fading_out ? nullptr : key_at(timeline.keys, time, &rig::DrawOrderKey::time);
  if (key == nullptr && blend.over) return;
  if (key == nullptr) key = &timeline.setup;
  if (key->folder.empty()) orders.clear();
  if (!key->offsets.empty() || !orders.empty()) orders.push_back(key);
}

Index AttachmentState::frame(const rig::Attachment& attachment) const {
  const auto found = std::ranges::find(frames_, attachment.source, &Frame::attachment);
  if (found == frames_.end() || attachment.frames.size() == 1) return attachment.setup_frame;
  const std::int64_t count = found->count;
  const std::int64_t last = std::ssize(attachment.frames) - 1;
  const auto bounce = [last](std::int64_t frame) { return last - std::abs(frame % (2 * last) - last); };
  switch (found->mode) {
    case rig::SequenceMode::loop: return static_cast<Index>(count % (last + 1));
    case rig::SequenceMode::pingpong: return static_cast<Index>(bounce(count));
    case rig::SequenceMode::once_reverse: return static_cast<Index>(last - std::min(count, last));
    case rig::SequenceMode::loop_reverse: return static_cast<Index>(last - count % (last + 1));
    case rig::SequenceMode::pingpong_reverse: return static_cast<Index>(bounce(count + last));
    case rig::SequenceMode::hold:
    case rig::SequenceMode::once: break;
  }
  return static_cast<Index>(std::min(count, last));
}

}  // namespace marrow::animate
