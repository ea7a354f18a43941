// Culling a character by a box that was measured for its clip, so that it need not be posed.
#pragma once

#include <memory_resource>
#include <vector>

#include "marrow/overrides.hpp"
#include "marrow/view.hpp"
#include "pose/pose_block.hpp"

namespace marrow::scene {

/// The root transforms under which a rig's pose is just its pose at the origin, moved by that transform. Each allows
/// the ones before it. Rotation is always allowed, since it turns the finished pose. Uneven scale never is.
enum class Invariance : std::uint8_t {
  never,          ///< It has physics, or a constraint that depends on where in the world it stands.
  translation,    ///< With a scale of (1, 1).
  reflection,     ///< With a scale of ±1 on each axis.
  uniform_scale,  ///< With a scale of the same size on both axes.
};

Invariance invariance_of(const rig::RigData& rig);

/// Whether boxes that were measured in each single skin also hold any set of skins worn together.
bool skins_combine_freely(const rig::RigData& rig);

/// The furthest that a point of an image lies from its bone, in that bone's space.
float reach_of(const rig::Attachment& attachment);
float reach_of(const Quad& quad);

/// A rig's `RigBounds`, with the rules for when they hold. They are measured with one clip at full weight, so they say
/// nothing of a character that mixes clips or has overrides. Checking for those is left to the caller.
class ClipBounds {
 public:
  explicit ClipBounds(std::pmr::memory_resource* memory) : boxes_(memory) {}

  void assign(const rig::RigData& rig, const RigBounds& bounds);
  void clear() { boxes_.clear(); }

  /// False until `assign`. The rig's characters are then not culled at all.
  [[nodiscard]] bool is_set() const { return !boxes_.empty(); }
  [[nodiscard]] float margin() const { return margin_; }

  /// Whether the boxes hold for a root transform with that scale.
  [[nodiscard]] bool holds_at(glm::vec2 scale) const {
    const float size = std::abs(scale.x);
    if (size != std::abs(scale.y)) return false;
    if (invariance_ == Invariance::uniform_scale) return size >= least_scale_;
    return size == 1 && invariance_ >= (scale == glm::vec2{1} ? Invariance::translation : Invariance::reflection);
  }

  /// A quick test that rules out most of a large crowd, whatever their clips and rotations.
  [[nodiscard]] bool is_far(glm::vec2 origin, float size, const Box& area) const {
    return is_beyond(radius_ * size, origin, area);
  }

  /// The same, whichever of the rig's attachments its slots show, or any others with a `reach_of` up to `reach`.
  [[nodiscard]] bool is_far(glm::vec2 origin, float size, const Box& area, float reach) const {
    return bone_scale_ >= 0 && is_beyond((bone_distance_ + bone_scale_ * std::max(reach, reach_)) * size, origin, area);
  }

  /// False only if the clip shows nothing in the area at any time. The root must pass `holds_at`.
  [[nodiscard]] bool reaches(const rig::Clip& clip, const pose::RootTransform& root, const Box& area) const;

 private:
  [[nodiscard]] bool is_beyond(float radius, glm::vec2 origin, const Box& area) const {
    const float gap =
        std::max({area.min.x - origin.x, origin.x - area.max.x, area.min.y - origin.y, origin.y - area.max.y});
    return gap > radius + weight_error_ * (std::abs(origin.x) + std::abs(origin.y));
  }

  std::pmr::vector<Box> boxes_;  ///< With the margin: the setup pose's, and then each clip's.
  float margin_ = 0;
  float radius_ = 0;        ///< Of a circle about the origin that holds them all.
  float weight_error_ = 0;  ///< The largest of any attachment.
  float least_scale_ = 0;
  float bone_distance_ = 0;  ///< With the margin.
  float bone_scale_ = -1;    ///< Negative if this or the distance is unknown.
  float reach_ = 0;          ///< The largest `reach_of` of any attachment, when deformed.
  Invariance invariance_ = Invariance::never;
};

}  // namespace marrow::scene
