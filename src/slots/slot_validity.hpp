// For how long a character's slots keep their attachments and their order.
#pragma once

#include <array>
#include <span>

#include "animate/track_block.hpp"

namespace marrow::slots {

/// The unmixed clips that a character's slots were last updated for, and in each the time between two of its attachment
/// or draw order keys. It has no clips for a character that is mixed, or that has more than fit here.
class SlotValidity {
 public:
  SlotValidity() = default;
  /// The widest ranges round those times. Sliders and sequences can change attachments at any time, and leave them
  /// empty.
  SlotValidity(const rig::RigData& rig, std::span<const animate::ClipTime> clips);

  [[nodiscard]] bool has_same_clips(std::span<const animate::ClipTime> clips) const {
    return holds_for_each(clips, [](const Range& /*range*/, const animate::ClipTime& /*playing*/) { return true; });
  }

  /// Whether no attachment or draw order key has been passed.
  [[nodiscard]] bool passes_no_key(std::span<const animate::ClipTime> clips) const {
    return holds_for_each(clips,
                          [](const Range& range, const animate::ClipTime& playing) { return range.has(playing.time); });
  }

  /// Whether nothing at all has changed, colours and deforms included.
  [[nodiscard]] bool holds(std::span<const animate::ClipTime> clips) const { return !varies_ && passes_no_key(clips); }

  /// The one clip that the character played, or else null.
  [[nodiscard]] const rig::Clip* single_clip(const rig::RigData& rig) const {
    return count_ == 1 ? &clip_of(rig, ranges_[0]) : nullptr;
  }

  /// Whether no range holds a key. For the validator.
  [[nodiscard]] bool is_sound(const rig::RigData& rig) const;

 private:
  struct Range {
    /// Its ends are keys' times, so this agrees with `animate::key_time`, which rounds down.
    [[nodiscard]] bool has(double time) const { return from <= time && time < until; }

    Index clip = none;
    float from = 0;
    float until = 0;
  };

  static const rig::Clip& clip_of(const rig::RigData& rig, const Range& range) {
    return range.clip != none ? rig.clips[range.clip] : rig::empty_clip;
  }

  template <class Test>
  [[nodiscard]] bool holds_for_each(std::span<const animate::ClipTime> clips, Test test) const {
    if (clips.size() != count_ || clips.empty()) return false;
    for (std::size_t at = 0; at < clips.size(); ++at) {
      if (ranges_[at].clip != clips[at].clip->index || !test(ranges_[at], clips[at])) return false;
    }
    return true;
  }

  std::uint8_t count_ = 0;
  bool varies_ = false;  ///< See `rig::Clip::slots_vary`.
  std::array<Range, 3> ranges_{};
};

}  // namespace marrow::slots
