// The animate stage: from the tracks of a block's characters to their local pose.
#pragma once

#include "animate/mixer.hpp"
#include "animate/track_block.hpp"

namespace marrow::animate {

/// One thread's scratch memory for the stage. Its results last until the next `begin`.
class Animator {
 public:
  Animator(Simd simd, std::pmr::memory_resource* memory);

  /// Makes room for a rig's blocks of that width.
  void reserve(const rig::RigData& rig, Index width);
  /// Lets full blocks of the rig be sampled across their lanes, which pays for its memory only in a crowd.
  void reserve_key_table(const rig::RigData& rig) { mixer_.reserve_key_table(rig); }
  /// Call it before any `rig::WorldOverrideChannel` is written. They are nearly half of all channels, and most games
  /// never use them. It holds for rigs that come later too.
  void reserve_world_overrides();

  /// Starts on some lanes of a block, from the setup pose.
  void begin(const rig::RigData& rig, Index width, Lanes lanes);

  /// Memory that a later stage will need, for sampling to ask for as it goes.
  void prefetch_meanwhile(const void* start, std::size_t bytes) { mixer_.prefetch = {start, bytes}; }

  /// Returns those of `lanes` that are unmixed, and lists their clips. See `max_unmixed_clips`.
  Lanes find_unmixed(const TrackBlock& tracks, Lanes lanes);
  /// Writes the channels of those lanes, and the attachment state of some. Call it before `mix`.
  void sample_unmixed(Lanes with_attachment_state);
  /// Writes the channels and attachment state of lanes with any tracks.
  void mix(const MixInput& input) { mixer_.mix(input, output_for(input.lanes)); }
  void apply_slider(const rig::Slider& slider, Lanes lanes, const LaneFloats& times, const LaneFloats& weights) {
    mixer_.apply_slider(slider, lanes, times, weights, output_for(lanes));
  }

  /// Writes the setup value to every channel, which turns off the shortcuts for unwritten ones.
  void write_all_channels() const;

  [[nodiscard]] const LocalPose& pose() const { return pose_; }
  [[nodiscard]] const AttachmentState& attachment_state(Index lane) const { return attachments_[lane]; }
  /// Clips may deform the meshes of many skins, of which a character shows few. So if a lane has one clip, and no path
  /// or slider needs its deforms, they are left out of its attachment state, and `update_slots` finds those that show.
  [[nodiscard]] bool defers_deforms(Index lane) const {
    return has_lane(unmixed_ & ~layered_, lane) && !rig_->has_sliders && rig_->scratch_sizes.path_rows == 0;
  }
  /// Lowest first. Empty for a lane that `find_unmixed` left out.
  [[nodiscard]] std::span<const ClipTime> unmixed_clips(Index lane) const {
    return {clips_[lane].data(), has_lane(unmixed_, lane) ? clip_counts_[lane] : 0};
  }

 private:
  [[nodiscard]] MixOutput output_for(Lanes lanes) {
    if (rig_->keys_attachment_state()) lanes_with_state_ |= lanes;
    return {*rig_, pose_, attachments_, *kernels_};
  }

  /// These take the clip of one rank, from 0, in each lane's `unmixed_clips`.
  void sample_clips(Index rank, Lanes lanes);
  void apply_attachment_keys(Index rank, Index lane);
  /// Calls `visit(value, spare)` for each channel and lane whose timeline has yet to reach its first key.
  template <class Visit>
  void for_each_unstarted(ClipLanes group, const LaneFloats& times, Visit visit);

  Simd simd_;
  Mixer mixer_;
  AlignedArray<float> values_;
  std::size_t floats_with_overrides_ = 0;  ///< The most that any rig needs, with world overrides.
  bool has_world_overrides_ = false;
  std::pmr::vector<std::uint8_t> written_;
  std::pmr::vector<AttachmentState> attachments_;  ///< One for each lane.

  const rig::RigData* rig_ = nullptr;
  const BlendKernels* kernels_ = nullptr;
  LocalPose pose_;
  Lanes lanes_ = 0;
  Lanes lanes_with_state_ = 0;  ///< Those of `attachments_` that may not be empty.
  Lanes unmixed_ = 0;
  Lanes layered_ = 0;  ///< Those of them with more than one clip.
  std::array<Index, max_lanes> clip_counts_{};
  std::array<std::array<ClipTime, max_unmixed_clips>, max_lanes> clips_{};
};

}  // namespace marrow::animate
