// How the values that clips animate are numbered.
//
// A *channel* is one such value: a bone's x, a slot's alpha, a constraint's mix. A *target* is a bone, slot or
// constraint. Each target owns eight channels in a row, so one byte can hold a flag for each of them. Targets are
// numbered through the rig: first the bones, then the slots, then the constraints.
#pragma once

#include <type_traits>

#include "base/index.hpp"

namespace marrow::rig {

inline constexpr Index target_channels = 8;

enum class BoneChannel : Index {
  x,
  y,
  rotation,
  scale_x,
  scale_y,
  shear_x,
  shear_y,
  inherit,
  flip_x = shear_x,  // Bones of Spine 2.1 have flips and no shear.
  flip_y = shear_y,
  outdated = inherit,  // In `Bone::saved_local`: 1 if the world transform has been edited and not yet decomposed.
};

/// In this order, every kind of colour timeline covers one range of channels. `name` holds a `RigData::name_id`.
enum class SlotChannel : Index { alpha, red, green, blue, dark_red, dark_green, dark_blue, name };

// A constraint's mixes come first. A transform constraint has only those, in the order of `Property`.
enum class IkChannel : Index { mix, softness, bend, compress, stretch };
enum class PathChannel : Index { mix_rotation, mix_x, mix_y, position, spacing };
enum class PhysicsChannel : Index { mix, inertia, strength, damping, mass, wind, gravity };
enum class SliderChannel : Index { mix, time };

/// What the game asks of a bone in world space. They are infinite when not in use.
/// Its origin goes to `kept` times where it was, plus `position`. That one form holds any blend of points and offsets.
/// It then turns toward the point `aim`, by `aim_weight` of the way, and then on by `turn` degrees.
enum class WorldOverrideChannel : Index { position_x, position_y, kept, aim_x, aim_y, aim_weight, turn, count };

/// What a bone with inherit flags hands down to descendants that do not inherit everything: the sum of its own and its
/// ancestors' rotations, and the product of their stretches, which is a matrix of four channels.
enum class InheritedChannel : Index { rotation, stretch };

/// A field of the target, or other group of values, that begins at `first`.
template <class Field>
requires std::is_enum_v<Field>
constexpr Index operator+(Index first, Field field) { return first + index_of(field); }

/// The first channel of a bone.
constexpr Index bone_channels(Index bone) { return bone * target_channels; }

/// Where each kind of target begins among a rig's channels. Between the constraints and the world overrides lie one
/// channel for the progress of each deform, the bones' saved local values, and any `InheritedChannel`s.
struct ChannelLayout {
  Index slots = 0;
  Index constraints = 0;
  Index inherited = 0;
  Index world_overrides = 0;
  Index count = 0;

  [[nodiscard]] Index targets() const { return (count + target_channels - 1) / target_channels; }

  // Each gives the first channel.
  [[nodiscard]] Index slot(Index slot) const { return slots + slot * target_channels; }
  [[nodiscard]] Index constraint(Index constraint) const { return constraints + constraint * target_channels; }
  [[nodiscard]] Index inherited_from(Index bone) const { return inherited + bone * target_channels; }
  [[nodiscard]] Index world_override(Index bone) const {
    return world_overrides + bone * count_in<WorldOverrideChannel>;
  }
};

/// Some of one target's channels, a bit for each.
struct ChannelMask {
  Index target : 24;
  Index channels : 8;
};

}  // namespace marrow::rig
