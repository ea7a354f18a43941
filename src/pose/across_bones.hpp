// The parts of posing that fill a whole vector with several bones, for a block that is too narrow to fill it with
// characters. They give the very bits that working bone by bone would.
#pragma once

#include <array>
#include <glm/vec2.hpp>

#include "marrow/simd.hpp"
#include "rig/data.hpp"

namespace marrow::pose {

inline constexpr Index axes_rows = 4;
inline std::size_t padded_bones(const rig::RigData& rig) { return rig.bones.size() + max_lanes - 1; }

/// Where the bones of a path constraint go. The kernel loads whole vectors, so both arrays have a tail.
struct PathDistances {
  static constexpr std::size_t most_bones = 32;

  std::array<float, most_bones + max_lanes> distances;  ///< Along the path, rising: one for each bone, and one more.
  std::array<float, most_bones + max_lanes> gaps;       ///< From each to the next.
};

/// A path constraint of one character, on an open path, whose bones do not wait for each other.
struct PathJob {
  const rig::RigData& rig;
  const rig::Constraint& constraint;
  const rig::Attachment& path;
  const float* vertices;  ///< In world space, as pairs.
  float* ends;            ///< The length to the end of each curve.
  PathDistances& along;
  float* transforms;  ///< Of a block of one lane.
  float mix_rotation;
  glm::vec2 mix_position;
  float rotation_offset;  ///< In degrees.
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
