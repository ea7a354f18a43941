#include "world/overrides.hpp"

#include <cmath>
#include <glm/common.hpp>

namespace marrow::world {
namespace {

using rig::operator+;
using rig::BoneChannel;
using rig::WorldOverrideChannel;

/// One lane of a local pose, as overrides are applied to it one after another.
class OverriddenLane {
 public:
  OverriddenLane(const rig::RigData& rig, const animate::LocalPose& local, const pose::PoseBlock& pose, Index lane)
      : rig_(rig), local_(local), pose_(pose), lane_(lane) {}

  void apply(Index bone, const BoneOverride& values) {
    if (values.weight == 0) return;
    const Index first = rig::bone_channels(bone);
    const Index in_world = rig_.channels.world_override(bone);
    blend(first + BoneChannel::x, values.position, values);
    blend(first + BoneChannel::scale_x, values.scale, values);
    if (!rig_.rules.classic) blend(first + BoneChannel::shear_x, values.shear, values);
    if (values.world_position) place(in_world, *values.world_position, values);
    if (values.aim_at) aim(in_world, unplaced(*values.aim_at), values.weight);
    if (!values.rotation) return;

    if (values.additive) {
      const bool aimed = is_used(in_world + WorldOverrideChannel::aim_weight);
      at(aimed ? in_world + WorldOverrideChannel::turn : first + BoneChannel::rotation) +=
          *values.rotation * values.weight;
    } else {
      float& angle = at(first + BoneChannel::rotation);
      angle = values.weight == 1 ? *values.rotation
                                 : angle + std::remainder(*values.rotation - angle, 360.F) * values.weight;
    }
  }

  void apply(Index slot, const SlotOverride& values, Index name) const {
    const Index first = rig_.channels.slot(slot);
    for (glm::length_t i = 0; i < 4 && (values.color || values.tint); ++i) {
      float& channel = at(first + static_cast<Index>(i + 1) % 4);  // Alpha comes first among the channels.
      channel = (values.color ? (*values.color)[i] : channel) * (values.tint ? (*values.tint)[i] : 1);
    }
    for (glm::length_t i = 0; i < 3 && values.dark; ++i)
      at(first + rig::SlotChannel::dark_red + static_cast<Index>(i)) = (*values.dark)[i];
    if (values.attachment) at(first + rig::SlotChannel::name) = static_cast<float>(name);
  }

  /// Kinds of constraint share channel numbers, but only the members for this one's kind are set.
  void apply(const rig::Constraint& constraint, const ConstraintOverride& values) const {
    const Index first = constraint.channel;
    for (Index mix = 0; mix < constraint.mixes && (values.mix || values.weight != 1); ++mix)
      at(first + mix) = values.mix.value_or(at(first + mix)) * values.weight;
    if (values.bend_positive) at(first + rig::IkChannel::bend) = *values.bend_positive ? 1 : -1;
    set(first + rig::IkChannel::softness, values.softness);
    set(first + rig::IkChannel::stretch, values.stretch);
    set(first + rig::IkChannel::compress, values.compress);
    set(first + rig::PathChannel::position, values.position);
    set(first + rig::PathChannel::spacing, values.spacing);
    set(first + rig::SliderChannel::time, values.time);
    set(first + rig::PhysicsChannel::inertia, values.inertia);
    set(first + rig::PhysicsChannel::strength, values.strength);
    set(first + rig::PhysicsChannel::damping, values.damping);
    set(first + rig::PhysicsChannel::mass, values.mass);
    set(first + rig::PhysicsChannel::wind, values.wind);
    set(first + rig::PhysicsChannel::gravity, values.gravity);
  }

  [[nodiscard]] bool wrote_world_overrides() const { return wrote_world_overrides_; }

 private:
  [[nodiscard]] float& at(Index channel) const { return local_.at(channel, lane_); }
  /// For a `WorldOverrideChannel`, which is infinite until something writes it.
  [[nodiscard]] bool is_used(Index channel) const { return std::isfinite(local_.get(channel, lane_)); }
  [[nodiscard]] glm::vec2 pair(Index channel) const { return {at(channel), at(channel + 1)}; }

  void set(Index channel, glm::vec2 value) const {
    at(channel) = value.x;
    at(channel + 1) = value.y;
  }

  template <class Number>
  void set(Index channel, const std::optional<Number>& value) const {
    if (value) at(channel) = static_cast<float>(*value);
  }

  void blend(Index channel, const std::optional<glm::vec2>& value, const BoneOverride& how) const {
    if (value) set(channel, pair(channel) * (how.additive ? 1 : 1 - how.weight) + *value * how.weight);
  }

  void place(Index first, glm::vec2 value, const BoneOverride& how) {
    if (how.additive && value == glm::vec2{0}) return;
    if (!is_used(first + WorldOverrideChannel::kept)) {
      at(first + WorldOverrideChannel::kept) = 1;
      set(first + WorldOverrideChannel::position_x, {0, 0});
    }
    if (!how.additive) at(first + WorldOverrideChannel::kept) *= 1 - how.weight;
    blend(first + WorldOverrideChannel::position_x, how.additive ? unplaced_offset(value) : unplaced(value), how);
    wrote_world_overrides_ = true;
  }

  /// A second aim with less than full weight blends its point with the first's.
  void aim(Index first, glm::vec2 point, float weight) {
    const bool again = is_used(first + WorldOverrideChannel::aim_weight);
    float& total = at(first + WorldOverrideChannel::aim_weight);
    float& turn = at(first + WorldOverrideChannel::turn);
    total = again ? total * (1 - weight) + weight : weight;
    turn = again ? turn * (1 - weight) : 0;
    const Index channel = first + WorldOverrideChannel::aim_x;
    set(channel, again ? glm::mix(pair(channel), point, weight / total) : point);
    wrote_world_overrides_ = true;
  }

  /// Bones are posed before the root transform's rotation applies, and with `Rules::flips_only` before the size of its
  /// scale does. What is given in the world is taken back to that space.
  [[nodiscard]] glm::vec2 unplaced_offset(glm::vec2 offset) const {
    if (is_posed_in_world()) return offset;
    const pose::RootTransform root = pose_.root(lane_);
    const glm::vec2 size = rig_.rules.flips_only ? glm::abs(root.scale) : glm::vec2{1};
    return to_local({root.rotation[0] * size.x, root.rotation[1] * size.y, glm::vec2{0}}, offset);
  }

  [[nodiscard]] glm::vec2 unplaced(glm::vec2 point) const {
    return is_posed_in_world() ? point : pose_.origin(lane_) + unplaced_offset(point - pose_.origin(lane_));
  }

  [[nodiscard]] bool is_posed_in_world() const { return !rig_.rules.flips_only && !has_lane(pose_.rotated(), lane_); }

  const rig::RigData& rig_;
  const animate::LocalPose& local_;
  const pose::PoseBlock& pose_;
  Index lane_;
  bool wrote_world_overrides_ = false;
};

}  // namespace

bool OverrideLists::apply(const rig::RigData& rig, const animate::LocalPose& local, const pose::PoseBlock& pose,
                          Index lane) const {
  OverriddenLane overridden(rig, local, pose, lane);
  for (const auto& [bone, values] : bones) overridden.apply(bone.index, values);
  for (std::size_t at = 0; at < slots.size(); ++at)
    overridden.apply(slots[at].part.index, slots[at].values, slot_names[at].attachment.id);
  for (const auto& [constraint, values] : constraints) overridden.apply(rig.constraints[constraint.index], values);
  return overridden.wrote_world_overrides();
}

}  // namespace marrow::world
