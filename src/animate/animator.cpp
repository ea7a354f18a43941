#include "animate/animator.hpp"

namespace marrow::animate {

Animator::Animator(Simd simd, std::pmr::memory_resource* memory)
    : mixer_(simd, memory),
      values_(memory),
      written_(memory),
      attachments_(memory),
      pose_{.width = simd::width_of(simd)} {
  while (attachments_.size() < pose_.width) attachments_.emplace_back(memory);
}

void Animator::reserve(const rig::RigData& rig) {
  mixer_.reserve(rig);
  values_.grow(std::size_t{rig.channels.targets()} * rig::target_channels * pose_.width);
  written_.resize(std::max<std::size_t>(written_.size(), rig.channels.targets()));
  for (AttachmentState& state : attachments_) state.reserve(rig.scratch_sizes);
}

void Animator::begin(const rig::RigData& rig, Lanes lanes) {
  MARROW_ASSERT(written_.size() >= rig.channels.targets());
  rig_ = &rig;
  pose_ = {values_.data(), written_.data(), rig.setup.data(), pose_.width};
  singles_.lanes = 0;
  std::fill_n(written_.data(), rig.channels.targets(), 0);
  for_each_lane(lanes_with_state_, [&](Index lane) { attachments_[lane].clear(); });
  lanes_with_state_ = rig.keys_attachment_state() ? lanes : 0;
}

Lanes Animator::sample_single_clips(const TrackBlock& tracks, Lanes lanes) {
  Lanes found = 0;
  for_each_lane(lanes, [&](Index lane) {
    const auto [clip, time] = tracks.single_clip(lane);
    singles_.clips[lane] = clip;
    singles_.times[lane] = key_time(time);
    exact_times_[lane] = time;
    found |= Lanes{clip != nullptr} << lane;
  });
  singles_.lanes = found;
  if (found != 0) mixer_.sample(singles_, pose_);
  return found;
}

void Animator::apply_attachment_keys(Index lane) {
  const rig::Clip& clip = *singles_.clips[lane];
  if (!clip.keys_attachment_state) return;
  AttachmentState& state = attachments_[lane];
  constexpr AttachmentBlend lowest{.over = true, .adds = true};  // There is nothing below it to fade out.
  for (const rig::DeformTimeline& deform : clip.deforms)
    state.apply(deform, singles_.times[lane], pose_.get(deform.progress.channel, lane), lowest);
  for (const rig::SequenceTimeline& sequence : clip.sequences) state.apply(sequence, exact_times_[lane], {});
  for (const rig::DrawOrderTimeline& order : clip.draw_orders) state.apply(order, singles_.times[lane], {});
}

void Animator::write_all_channels() const {
  for (Index channel = 0; channel < rig_->channels.count; ++channel) std::ignore = pose_.at(channel, 0);
}

}  // namespace marrow::animate
