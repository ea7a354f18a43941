#include "animate/cues.hpp"

#include <algorithm>

namespace marrow::animate {
namespace {

/// The last key that has been reached, or null.
template <class Key, class Time = std::identity>
const Key* key_at(std::span<const Key> keys, double time, Time time_of = {}) {
  const auto next = std::ranges::upper_bound(keys, time, std::less<double>{}, time_of);
  return next == keys.begin() ? nullptr : &next[-1];
}

}  // namespace

void Cues::reserve(const rig::Needs& needs) {
  constexpr std::size_t layers = 4;
  constexpr Index usual = 64;  // More than this grows on demand.
  deforms.reserve(layers * std::min(needs.deforms, usual));
  orders.reserve(layers * std::min(needs.reorders, usual));
  frames_.reserve(layers * std::min(needs.flipbooks, usual));
}

void Cues::apply(const rig::Deform& deform, float time, float progress, Stroke stroke) {
  const float* const reached = key_at(deform.times, time);
  if (reached == nullptr && stroke.over) return;
  if (reached == nullptr || !stroke.adds) {
    for (rig::DeformTerm& term : deforms) {
      if (term.attachment() == deform.attachment) term.shares *= 1 - stroke.weight;
    }
  }
  if (reached == nullptr) return;

  const rig::DeformKey* const key = deform.keys.data() + (reached - deform.times.data());
  const glm::vec2 shares =
      (key == &deform.keys.back() ? glm::vec2{1, 0} : glm::vec2{1 - progress, progress}) * stroke.weight;
  if ((shares[0] != 0 && key[0].count != 0) || (shares[1] != 0 && key[1].count != 0)) deforms.push_back({key, shares});
}

void Cues::apply(const rig::Flipbook& flipbook, double time, Stroke stroke) {
  const rig::SequenceKey* const key = stroke.out ? nullptr : key_at(flipbook.keys, time, &rig::SequenceKey::time);
  if (key == nullptr && stroke.over) return;
  std::erase_if(frames_, [&flipbook](const Frame& frame) { return frame.attachment == flipbook.attachment; });
  if (key == nullptr) return;
  const bool runs = key->mode != rig::SequenceMode::hold && key->delay > 0;
  const double passed = runs ? std::min((time - key->time) / key->delay + 0.00001, 0x1p53) : 0;
  frames_.push_back({flipbook.attachment, key->mode, std::max(key->index, 0) + static_cast<std::int64_t>(passed)});
}

void Cues::apply(const rig::Reorder& reorder, float time, Stroke stroke) {
  const rig::OrderKey* key = stroke.out ? nullptr : key_at(reorder.keys, time, &rig::OrderKey::time);
  if (key == nullptr && stroke.over) return;
  if (key == nullptr) key = &reorder.setup;
  if (key->folder.empty()) orders.clear();
  if (!key->offsets.empty() || !orders.empty()) orders.push_back(key);
}

Index Cues::frame(const rig::Attachment& attachment, Index source) const {
  const auto found = std::ranges::find(frames_, source, &Frame::attachment);
  if (found == frames_.end() || attachment.frames == 1) return attachment.setup_frame;
  const std::int64_t count = found->count;
  const std::int64_t last = attachment.frames - 1;
  const auto bounce = [last](std::int64_t frame) { return last - std::abs(frame % (2 * last) - last); };
  switch (found->mode) {
    case rig::SequenceMode::loop: return static_cast<Index>(count % attachment.frames);
    case rig::SequenceMode::pingpong: return static_cast<Index>(bounce(count));
    case rig::SequenceMode::once_reverse: return static_cast<Index>(last - std::min(count, last));
    case rig::SequenceMode::loop_reverse: return static_cast<Index>(last - count % attachment.frames);
    case rig::SequenceMode::pingpong_reverse: return static_cast<Index>(bounce(count + last));
    case rig::SequenceMode::hold:
    case rig::SequenceMode::once: break;
  }
  return static_cast<Index>(std::min(count, last));
}

}  // namespace marrow::animate
