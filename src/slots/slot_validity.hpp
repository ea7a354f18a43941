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
  /// The widest ranges round those times. With sliders or sequences, which can change attachments at any time, a range
  /// is empty.
  SlotValidity(const rig::RigData& rig, std::span<const animate::ClipTime> clips);

  [[nodiscard]] bool has_same_clips(std::span<const animate::ClipTime> clips) const {
    return holds_for_each(clips, [](const Range& /*range*/, double /*time*/) { return true; });
  }

  /// Whether no attachment or draw order key has been passed. The ends of ranges are keys' times, so this agrees with
  /// `animate::key_time`, which rounds down.
  [[nodiscard]] bool passes_no_key(std::span<const animate::ClipTime> clips) const {
    return holds_for_each(clips,
                          [](const Range& range, double time) { return range.from <= time && time < range.until; });
  }

  /// Whether nothing at all has changed, colours and deforms included.
  [[nodiscard]] bool is_unchanged(std::span<const animate::ClipTime> clips) const {
    return !varies_ && passes_no_key(clips);
  }

  /// The one clip that the character played, or else null.
  [[nodiscard]] const rig::Clip* single_clip(const rig::RigData& rig) const {
    return count_ == 1 ? &clip_at(rig, 0) : nullptr;
  }

  /// Whether no range contains a key. For the validator.
  [[nodiscard]] bool is_sound(const rig::RigData& rig) const;

 private:
  static constexpr std::size_t most_clips = 3;

  struct Range {
    float from = 0;
    float until = 0;
  };

  /// For `rig::empty_clip`, whose index is `none`, it wraps round to 0.
  static Index number_of(const rig::Clip& clip) { return clip.index + 1; }
  [[nodiscard]] const rig::Clip& clip_at(const rig::RigData& rig, std::size_t at) const {
    return numbers_[at] > 0 ? rig.clips[numbers_[at] - 1U] : rig::empty_clip;
  }

  template <class Test>
  [[nodiscard]] bool holds_for_each(std::span<const animate::ClipTime> clips, Test test) const {
    if (clips.size() != count_ || clips.empty()) return false;
    for (std::size_t at = 0; at < clips.size(); ++at) {
      if (numbers_[at] != number_of(*clips[at].clip) || !test(ranges_[at], clips[at].time)) return false;
    }
    return true;
  }

  // Every pose reads these, so they are kept to half a cache line.
  std::uint8_t count_ = 0;
  bool varies_ = false;  ///< See `rig::Clip::slots_vary`.
  std::array<std::uint16_t, most_clips> numbers_{};
  std::array<Range, most_clips> ranges_{};
};

}  // namespace marrow::slots
