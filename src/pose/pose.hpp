// Local pose to world pose, for one block of characters.
#pragma once

#include <array>
#include <glm/vec2.hpp>

#include "rig/local_pose.hpp"
#include "simd/dispatch.hpp"

namespace marrow::pose {

using rig::Index;

/// What a lane shows in a path constraint's slot.
struct ShownPath {
  Index attachment = rig::none;
  bool deformed = false;
};

/// What constraints ask about single characters.
class Lookups {
 public:
  virtual ShownPath path(Index lane, Index slot) = 0;
  /// The attachment's points with its deform. They last until the next call.
  virtual const float* deformed_points(Index lane, Index attachment) = 0;
  /// Applies one frame of a slider's clip to the local pose.
  virtual void slide(const rig::Slider& slider, rig::Lanes lanes, const rig::LaneFloats& times,
                     const rig::LaneFloats& mixes) = 0;

 protected:
  ~Lookups() = default;
};

/// A bone's local axes in the setup pose, as the kernels compute them.
struct RestAxes {
  glm::vec2 x;
  glm::vec2 y;
};

struct Job {
  const rig::RigData& rig;
  const RestAxes* rest;
  rig::LocalPose local;
  float* block;      ///< Its lasting rows.
  rig::Lanes lanes;  ///< Those to pose.
  rig::Lanes spare;  ///< Those with no character, which may be overwritten.
  float* scratch;    ///< `Needs::path_rows` rows.
  Lookups& lookups;
  bool y_down = false;

  bool steered = false;  ///< Whether any steering row is open.
  /// Whether time has passed. If not, springs show where they are and stay there.
  bool simulate = false;

  /// Lanes whose finished pose is turned about their position, and the matrix that does it: [entry][lane].
  rig::Lanes turned = 0;
  const std::array<rig::LaneFloats, 4>& turns;
};

struct Kernels {
  void (*measure_rest)(const rig::RigData& rig, RestAxes* rest);
  void (*pose)(const Job& job);
};

const Kernels& kernels(Simd simd);

}  // namespace marrow::pose
