#include "animate/animator.hpp"

namespace marrow::animate {

Animator::Animator(Simd simd, std::pmr::memory_resource* memory)
    : simd_(simd), mixer_(simd, memory), values_(memory), written_(memory), attachments_(memory) {}

void Animator::reserve_world_overrides() {
  if (!std::exchange(has_world_overrides_, true)) values_.grow(floats_with_overrides_);
}

void Animator::reserve(const rig::RigData& rig, Index width) {
  mixer_.reserve(rig, width);
  // Kernels read whole vectors of bones.
  const auto floats_for = [width](std::size_t channels) { return channels * width + max_lanes * rig::target_channels; };
  floats_with_overrides_ = std::max(floats_with_overrides_, floats_for(rig.channels.count));
  values_.grow(has_world_overrides_ ? floats_with_overrides_ : floats_for(rig.channels.world_overrides));
  written_.resize(std::max<std::size_t>(written_.size(), rig.channels.targets()));
  while (attachments_.size() < width) attachments_.emplace_back(attachments_.get_allocator().resource());
  for (Index lane = 0; lane < width; ++lane) attachments_[lane].reserve(rig.scratch_sizes);
}

void Animator::begin(const rig::RigData& rig, Index width, Lanes lanes) {
  MARROW_ASSERT(written_.size() >= rig.channels.targets() && attachments_.size() >= width);
  rig_ = &rig;
  kernels_ = &simd::kernels_for<BlendKernels>(simd_, width);
  pose_ = {values_.data(), written_.data(), rig.setup.data(), simd::is_narrow(width, simd_) ? rig.channels.slots : 0,
           width};
  lanes_ = lanes;
  unmixed_ = 0;
  std::fill_n(written_.data(), rig.channels.targets(), 0);
  if (pose_.copied > 0) kernels_->copy_setup(pose_);
  for_each_lane(lanes_with_state_, [&](Index lane) { attachments_[lane].clear(); });
  lanes_with_state_ = 0;
}

Lanes Animator::find_unmixed(const TrackBlock& tracks, Lanes lanes) {
  Lanes found = 0;
  Lanes layered = 0;
  for_each_lane(lanes, [&](Index lane) {
    const Index count = clip_counts_[lane] = tracks.list_unmixed(lane, clips_[lane]);
    found |= Lanes{count > 0} << lane;
    layered |= Lanes{count > 1} << lane;
  });
  layered_ = layered;
  return unmixed_ = found;
}

void Animator::sample_unmixed(Lanes with_attachment_state) {
  if (!rig_->keys_attachment_state()) with_attachment_state = 0;
  lanes_with_state_ |= with_attachment_state;
  Lanes lanes = unmixed_;
  for (Index rank = 0; lanes != 0; ++rank) {
    sample_clips(rank, lanes);
    for_each_lane(lanes & with_attachment_state, [&](Index lane) { apply_attachment_keys(rank, lane); });
    lanes &= layered_;
    for_each_lane(lanes, [&](Index lane) { lanes &= ~(Lanes{clip_counts_[lane] == rank + 1} << lane); });
  }
}

template <class Visit>
void Animator::for_each_unstarted(ClipLanes group, const LaneFloats& times, Visit visit) {
  Lanes early = 0;
  for_each_lane(group.lanes, [&](Index lane) { early |= Lanes{times[lane] < group.clip->latest_start} << lane; });
  if (early == 0) return;
  for (const rig::Timeline& timeline : group.clip->timelines) {
    for_each_lane(timeline.first_time > 0 ? early : 0, [&](Index lane) {
      for (Index i = 0; i < timeline.count && times[lane] < timeline.first_time; ++i)
        visit(pose_.values[(timeline.channel + i) * pose_.width + lane],
              mixer_.spare_rows()[(timeline.sample + i) * pose_.width + lane]);
    });
  }
}

void Animator::sample_clips(Index rank, Lanes lanes) {
  LaneFloats times{};
  std::array<ClipLanes, max_lanes> all;
  std::span<ClipLanes> groups;
  for (Lanes rest = lanes; rest != 0; rest &= ~groups.back().lanes) {
    ClipLanes group{clips_[lowest_lane(rest)][rank].clip, 0};
    for_each_lane(rest, [&](Index lane) { group.lanes |= Lanes{clips_[lane][rank].clip == group.clip} << lane; });
    all[groups.size()] = group;
    groups = {all.data(), groups.size() + 1};
  }
  for_each_lane(lanes, [&](Index lane) { times[lane] = key_time(clips_[lane][rank].time); });

  // The lowest clip lies on the setup pose. A higher one must also set values back to that, and must leave what lies
  // below a timeline until its first key.
  const bool over = rank > 0;
  const auto constants_of = [over](const rig::Clip& clip) { return over ? clip.constants : clip.non_setup_constants; };
  const bool overwrites_all = !over && groups[0].lanes == lanes_;
  for (const ClipLanes group : groups) {
    const std::span<const rig::ChannelMask> masks = over ? group.clip->keyed : group.clip->changed;
    overwrites_all ? pose_.mark_written(masks) : kernels_->open_channels(pose_, masks);
  }
  for (const ClipLanes group : groups) {
    if (over) for_each_unstarted(group, times, [](float& value, float& kept) { kept = value; });
  }
  mixer_.sample_curves(groups, times, pose_);
  for (const ClipLanes group : groups) {
    const rig::Clip& clip = *group.clip;
    kernels_->finish_channels({rig::Destination::channels, pose_.values, pose_.setup, group.lanes, constants_of(clip),
                               clip.wrapped, clip.slots_vary ? clip.slots : std::span<const rig::ChannelMask>{}});
    if (over) for_each_unstarted(group, times, [](float& value, float& kept) { value = kept; });
  }
}

void Animator::apply_attachment_keys(Index rank, Index lane) {
  const auto [clip, exact_time] = clips_[lane][rank];
  if (!clip->keys_attachment_state) return;
  const float time = key_time(exact_time);
  AttachmentState& state = attachments_[lane];
  // The lowest clip has nothing below it to replace, so adding is the same and quicker.
  const AttachmentBlend blend{.over = true, .adds = rank == 0};
  for (const rig::DeformTimeline& deform : clip->deforms.first(defers_deforms(lane) ? 0 : clip->deforms.size()))
    state.apply(deform, time, pose_.get(deform.progress.channel, lane), blend);
  for (const rig::SequenceTimeline& sequence : clip->sequences) state.apply(sequence, exact_time, blend);
  for (const rig::DrawOrderTimeline& order : clip->draw_orders) {
    const auto orders_them = [&order](const ClipTime& lower) { return orders_same_slots(*lower.clip, order); };
    state.apply(order, time, {.over = std::any_of(clips_[lane].begin(), clips_[lane].begin() + rank, orders_them)});
  }
}

void Animator::write_all_channels() const {
  for (Index channel = 0; channel < rig_->channels.count; ++channel) std::ignore = pose_.at(channel, 0);
}

}  // namespace marrow::animate
