// What clips set besides channels: deforms, the frames of sequences and the draw order.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

#include "animate/deform.hpp"

namespace marrow::animate {

/// How one deform, sequence or draw order timeline acts on what lies below it.
struct AttachmentBlend {
  float weight = 1;
  bool over = false;  ///< With no key to show it changes nothing, instead of going toward the setup pose.
  bool adds = false;
  bool fading_out = false;
};

/// Whether a clip on a lower track orders slots that a timeline does, which makes that `AttachmentBlend::over`.
bool orders_same_slots(const rig::Clip& lower, const rig::DrawOrderTimeline& upper);

/// What a timeline adds to its attachment's points, if anything. `progress` is the value of its progress channel.
std::optional<DeformTerm> deform_term(const rig::DeformTimeline& timeline, float time, float progress, float weight);

/// One character's, in a thread's scratch memory. Deforms and frames are set on an attachment, and reach whichever
/// slots come to show it or its linked meshes.
class AttachmentState {
 public:
  explicit AttachmentState(std::pmr::memory_resource* memory) : deforms(memory), orders(memory), frames_(memory) {}

  void reserve(const rig::ScratchSizes& sizes);

  void clear() {
    deforms.clear();
    orders.clear();
    frames_.clear();
  }

  /// `progress` is the value of the timeline's progress channel.
  void apply(const rig::DeformTimeline& timeline, float time, float progress, AttachmentBlend blend);
  void apply(const rig::SequenceTimeline& timeline, double time, AttachmentBlend blend);
  void apply(const rig::DrawOrderTimeline& timeline, float time, AttachmentBlend blend);

  /// Which of its frames an attachment shows.
  [[nodiscard]] Index frame(const rig::Attachment& attachment) const;

  std::pmr::vector<DeformTerm> deforms;
  std::pmr::vector<const rig::DrawOrderKey*> orders;  ///< To apply in turn to the setup order.

 private:
  struct Frame {
    Index attachment;
    rig::SequenceMode mode;
    std::int64_t count;  ///< Frames gone by, from the key's first.
  };

  std::pmr::vector<Frame> frames_;
};

}  // namespace marrow::animate
