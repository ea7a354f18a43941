// Clips' keys in the form that sampling across the lanes of a full block reads.
#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "base/aligned_array.hpp"
#include "rig/data.hpp"

namespace marrow::animate {

/// Keys transposed to an array for each coefficient. A curve's keys then fit a register or two, and each lane looks its
/// own up. Blocks in a row mostly play the same clips, so the latest are kept for as long as there is room.
class KeyTable {
 public:
  static constexpr Index fields = 8;

  /// Neighbouring curves whose keys have the same times and easing, such as x and y. One search serves them all.
  struct Timing {
    const float* times;
    const rig::CurveSet* set;
    Index first_curve;
    std::uint16_t keys;
    std::uint16_t curves;
  };

  struct Entry {
    const rig::Clip* clip;
    float* keys;  ///< Its first key in the first field. The other fields follow at intervals of `stride`.
    std::span<Timing> timings;
  };

  explicit KeyTable(std::pmr::memory_resource* memory) : floats_(memory), timings_(memory), entries_(memory) {}

  /// Makes room for a rig's clips. It also drops every entry.
  void reserve(const rig::RigData& rig);
  void clear();

  /// The cost grows with the keys in a curve, so this leaves out long clips, as well as any that there is no room for.
  [[nodiscard]] bool suits(const rig::Clip& clip) const;

  [[nodiscard]] const Entry* find(const rig::Clip& clip) const {
    const auto found = std::ranges::find(entries_, &clip, &Entry::clip);
    return found != entries_.end() ? &*found : nullptr;
  }

  /// For a clip that `suits`. The caller fills in the keys and up to one timing for each curve, and trims `timings`.
  /// It may write a vector beyond the keys. Other entries may be dropped.
  Entry& add(const rig::Clip& clip);

  [[nodiscard]] std::size_t stride() const { return stride_; }

 private:
  Index stride_ = 0;
  Index used_keys_ = 0;
  Index used_timings_ = 0;
  AlignedArray<float> floats_;  ///< [field][key]
  std::pmr::vector<Timing> timings_;
  std::pmr::vector<Entry> entries_;
};

}  // namespace marrow::animate
