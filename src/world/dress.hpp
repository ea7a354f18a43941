// From a lane of the local pose to what the character's slots show.
#pragma once

#include "animate/cues.hpp"
#include "rig/local_pose.hpp"
#include "world/herd.hpp"

namespace marrow::world {

/// What animating a character gave.
struct Animated {
  const rig::LocalPose& local;
  const animate::Cues* cues;  ///< Null if the rig has none.
  const rig::Clip* solo;      ///< Null if it was mixed.
  std::uint64_t astray;       ///< See `slots_astray`.
};

/// The keyed slots that may not have their setup values in some lane, by place modulo 64.
std::uint64_t slots_astray(const rig::RigData& rig, const rig::LocalPose& local);

inline Index attachment_in(const rig::RigData& rig, Index slot, const rig::LocalPose& local, Index lane,
                           std::span<const Index> worn) {
  return rig.look_up(static_cast<Index>(local.get(rig.rows.slot(slot) + rig::SlotRow::name, lane)), worn);
}

/// Whether only its one clip's own keys can have changed its look.
inline bool is_steady(const rig::RigData& rig, const Actor& actor, const rig::Clip* solo) {
  return solo != nullptr && solo == actor.dressed_for && !actor.restyled && !rig.has_sliders;
}

inline bool stays_dressed(const rig::RigData& rig, const Actor& actor, const rig::Clip* solo) {
  return is_steady(rig, actor, solo) && solo->slots.empty() && !solo->has_cues;
}

/// Visits only the slots that can have changed since it was last dressed.
void dress(Block& block, Index lane, const Animated& animated, draw::Orderer& orderer);

}  // namespace marrow::world
