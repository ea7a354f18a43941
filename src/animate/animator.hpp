// The animate stage: from the tracks of a block's characters to their local pose.
#pragma once

#include "animate/mixer.hpp"
#include "animate/track_block.hpp"

namespace marrow::animate {

/// One thread's scratch memory for the stage. Its results last until the next `begin`.
class Animator {
 public:
  Animator(Simd simd, std::pmr::memory_resource* memory);

  void reserve(const rig::RigData& rig);

  /// Starts on some lanes of a block, from the setup pose.
  void begin(const rig::RigData& rig, Lanes lanes);

  /// Writes the channels of each of `lanes` that plays a single clip, and returns those lanes. Call it once, first.
  Lanes sample_single_clips(const TrackBlock& tracks, Lanes lanes);
  /// Applies such a lane's deform, sequence and draw order keys. A caller that knows their result may skip it.
  void apply_attachment_keys(Index lane);
  /// Writes the channels and attachment state of lanes with any tracks.
  void mix(const MixInput& input) { mixer_.mix(input, output()); }
  void apply_slider(const rig::Slider& slider, Lanes lanes, const LaneFloats& times, const LaneFloats& weights) {
    mixer_.apply_slider(slider, lanes, times, weights, output());
  }

  /// Writes the setup value to every channel, which turns off the shortcuts for unwritten ones.
  void write_all_channels() const;

  [[nodiscard]] const LocalPose& pose() const { return pose_; }
  [[nodiscard]] const AttachmentState& attachment_state(Index lane) const { return attachments_[lane]; }
  /// Null for a lane that `sample_single_clips` left out.
  [[nodiscard]] const rig::Clip* single_clip(Index lane) const {
    return has_lane(singles_.lanes, lane) ? singles_.clips[lane] : nullptr;
  }
  [[nodiscard]] float single_time(Index lane) const { return singles_.times[lane]; }

 private:
  [[nodiscard]] MixOutput output() { return {*rig_, pose_, attachments_}; }

  Mixer mixer_;
  AlignedArray<float> values_;
  std::pmr::vector<std::uint8_t> written_;
  std::pmr::vector<AttachmentState> attachments_;  ///< One for each lane.

  const rig::RigData* rig_ = nullptr;
  LocalPose pose_;
  Lanes lanes_with_state_ = 0;  ///< Those of `attachments_` that may not be empty.
  SingleClips singles_{};
  std::array<double, max_lanes> exact_times_{};  ///< Of `singles_`. Sequences count frames in double precision.
};

}  // namespace marrow::animate
