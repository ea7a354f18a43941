#include "world/overrides.hpp"

namespace marrow::world {
namespace {

using rig::operator+;

/// One lane of a local pose.
struct Channels {
  void set(Index channel, const std::optional<float>& value) const {
    if (value) local.at(channel, lane) = *value;
  }

  template <glm::length_t Length>
  void set(Index channel, const std::optional<glm::vec<Length, float>>& values) const {
    for (glm::length_t i = 0; values && i < Length; ++i) local.at(channel++, lane) = (*values)[i];
  }

  const animate::LocalPose& local;
  Index lane;
};

/// Bones are posed before the root transform's rotation applies, so a world point is turned the other way.
std::optional<glm::vec2> unrotated(const std::optional<glm::vec2>& point, const pose::PoseBlock& pose, Index lane) {
  if (!point || !has_lane(pose.rotated(), lane)) return point;
  const pose::RootTransform root = pose.root(lane);
  return root.origin + to_local({root.rotation[0], root.rotation[1], root.origin}, *point);
}

}  // namespace

bool Overrides::apply(const rig::RigData& rig, const animate::LocalPose& local, const pose::PoseBlock& pose,
                      Index lane) const {
  const Channels channels{local, lane};
  bool in_world = false;
  for (const auto& [bone, values] : bones) {
    const Index first = rig::bone_channels(bone);
    channels.set(first + rig::BoneChannel::x, values.position);
    channels.set(first + rig::BoneChannel::rotation, values.rotation);
    channels.set(first + rig::BoneChannel::scale_x, values.scale);
    if (!rig.rules.classic) channels.set(first + rig::BoneChannel::shear_x, values.shear);

    const Index points = rig.channels.world_override(bone);
    channels.set(points + rig::WorldOverrideChannel::position_x, unrotated(values.world_position, pose, lane));
    channels.set(points + rig::WorldOverrideChannel::aim_x, unrotated(values.aim_at, pose, lane));
    in_world |= values.world_position || values.aim_at;
  }
  for (const auto& [slot, values] : slots) {
    const Index first = rig.channels.slot(slot);
    if (const auto color = values.color)
      channels.set(first + rig::SlotChannel::alpha, std::optional{glm::vec4{color->a, color->r, color->g, color->b}});
    channels.set(first + rig::SlotChannel::dark_red, values.dark);
    if (values.attachment) channels.set(first + rig::SlotChannel::name, static_cast<float>(values.name));
  }
  for (const auto& [index, values] : constraints) {
    const rig::Constraint& constraint = rig.constraints[index];
    for (Index mix = 0; mix < constraint.mixes; ++mix) channels.set(constraint.channel + mix, values.mix);
  }
  return in_world;
}

}  // namespace marrow::world
