// What clips set besides rows: deforms, frames of sequences and the draw order.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "rig/deform.hpp"

namespace marrow::animate {

using rig::Index;

/// How one timeline acts on what lies below it.
struct Stroke {
  float weight = 1;
  bool over = false;  ///< With no key to show it leaves things be, instead of going toward the setup pose.
  bool adds = false;
  bool out = false;  ///< Its clip is fading away.
};

/// Cues go to an attachment, and reach whichever slots come to show it or its heirs.
class Cues {
 public:
  explicit Cues(std::pmr::memory_resource* memory) : deforms(memory), orders(memory), frames_(memory) {}

  void reserve(const rig::Needs& needs);

  void clear() {
    deforms.clear();
    orders.clear();
    frames_.clear();
  }

  void apply(const rig::Deform& deform, float time, float progress, Stroke stroke);
  void apply(const rig::Flipbook& flipbook, double time, Stroke stroke);
  void apply(const rig::Reorder& reorder, float time, Stroke stroke);

  /// The frame that an attachment shows when it plays the keys of `source`.
  [[nodiscard]] Index frame(const rig::Attachment& attachment, Index source) const;

  std::pmr::vector<rig::DeformTerm> deforms;
  std::pmr::vector<const rig::OrderKey*> orders;  ///< To apply in turn to the setup order.

 private:
  struct Frame {
    Index attachment;
    rig::SequenceMode mode;
    std::int64_t count;  ///< Frames gone by, from the key's first.
  };

  std::pmr::vector<Frame> frames_;
};

}  // namespace marrow::animate
