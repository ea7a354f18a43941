// The parts of posing that fill a whole vector with several bones, for a block that is too narrow to fill it with
// characters. They give the very bits that working bone by bone would.
#pragma once

#include <array>

#include "base/aligned_array.hpp"
#include "marrow/simd.hpp"
#include "rig/data.hpp"

namespace marrow::pose {

inline constexpr Index axes_rows = 4;
inline std::size_t padded_bones(const rig::RigData& rig) {
  return (rig.bones.size() + max_lanes - 1) / max_lanes * max_lanes;
}

/// The widest block that these kernels take.
inline constexpr Index most_narrow_lanes = 4;

/// Where the bones of a path constraint go, in rows of one float for each of the block's lanes. The kernel loads whole
/// vectors, so both arrays have a tail.
struct PathDistances {
  static constexpr std::size_t most_bones = 32;
  using Rows = std::array<float, most_bones * most_narrow_lanes + 2 * max_lanes>;

  alignas(cache_line_bytes) Rows distances;  ///< Along the path, rising: one row for each bone, and one more.
  alignas(cache_line_bytes) Rows gaps;       ///< From each to the next.
};

/// A path constraint of a narrow block, on an open path, whose bones do not wait for each other.
struct PathJob {
  const rig::RigData& rig;
  const rig::Constraint& constraint;
  const rig::Attachment& path;
  const float* vertices;  ///< In world space, two rows each.
  float* ends;            ///< The length to the end of each curve, a row each.
  PathDistances& along;
  const float* mixes;  ///< Four rows: the mixes of rotation, x and y, and then the offset to the rotation, in degrees.
  float* transforms;
  Index width;
  Lanes lanes;  ///< Those to move.
};

struct AcrossBonesKernels {
  /// Works out the axes of all bones in their parents' spaces. `channels` are those of a narrow block: [channel][lane].
  /// Each bone gets `axes_rows` rows: its x axis, and then its y axis. Both arrays have room for `padded_bones`.
  void (*find_local_axes)(const float* channels, Index bones, Index width, float* axes);
  /// It does nothing for `Simd::scalar`.
  void (*place_along_path)(const PathJob& job);
};

const AcrossBonesKernels& across_bones(Simd simd);

}  // namespace marrow::pose
