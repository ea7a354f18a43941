// Bones, slots and constraints, and the list of steps that poses them.
#pragma once

#include <cstdint>
#include <span>
#include <variant>

#include "rig/channels.hpp"
#include "rig/settings.hpp"

namespace marrow::rig {

struct Bone {
  Index parent = none;
  Index first_child = none;
  Index next_sibling = none;
  /// The first channel of a copy of its animated values. None unless a step reads them after a constraint has changed
  /// the bone's own channels.
  Index saved_local = none;
  float length = 0;
  Inherit inherit = Inherit::normal;
  bool skin_only = false;            ///< It is active only while a skin that lists it is worn.
  bool always_inherits_all = false;  ///< Its mode is normal, no clip keys that, and both flags are on.
  bool inherit_scale = true;
  bool inherit_rotation = true;
  // Whether a descendant reads these of its `InheritedChannel`s.
  bool hands_down_rotation = false;
  bool hands_down_stretch = false;
};

struct Slot {
  Index bone = none;
  bool has_dark = false;
};

/// A bone that a constraint moves.
struct ConstrainedBone {
  Index bone = none;
  /// Whether a later step reads its local values, so that an edited world transform must be decomposed into them.
  bool decompose = false;
};

/// How many physics constraints ahead their state is prefetched.
inline constexpr std::size_t physics_lead = 4;

struct Constraint {
  ConstraintSettings settings;
  std::span<ConstrainedBone> bones;  ///< For a slider, those that its clip keys.
  Index channel = 0;                 ///< Its first.
  Index mixes = 1;                   ///< How many of its channels are mixes.
  Index anchor = none;               ///< The bone without which it is inactive.
  Index physics = none;              ///< Its position among the physics constraints.
  Index step = none;
  Index later_physics = none;  ///< The physics constraint that runs `physics_lead` after it.
  bool skin_only = false;
  /// It lists no bone twice, and none that is decomposed before its parent, so their order does not matter.
  bool independent_bones = false;
  std::uint8_t ik_group_size = 0;  ///< See `Shortcut::ik_group`.

  template <class Settings>
  [[nodiscard]] const Settings& as() const {
    return *std::get_if<Settings>(&settings);
  }
};

enum class StepKind : std::uint8_t {
  bone,
  one_bone_ik,
  two_bone_ik,
  world_transform,
  local_transform,
  mapped_transform,
  path,
  physics,
  slider,
  classic_bone,
  classic_ik,
};

inline constexpr Index max_ik_group = 4;

/// A quicker way to run a step, which gives the same bits.
enum class Shortcut : std::uint8_t {
  none,
  plain_bone,    ///< Its bone always inherits everything from `Step::parent`.
  guarded_bone,  ///< The same, but the step is `optional` or `edited`, and may have to go the general way.
  idle,          ///< Its constraint has no mix in the setup pose, and so does nothing until something writes to it.
  /// It begins a run of `Constraint::ik_group_size` IK steps of one kind that do not depend on each other. A block of
  /// one lane solves them together.
  ik_group,
};

/// One instruction of posing: compute a bone's world transform, or run a constraint. A bone has a step before the
/// first constraint that reads it, and another whenever a constraint has moved something above it.
struct Step {
  Index target = none;  ///< A bone or a constraint.
  StepKind kind = StepKind::bone;
  bool optional = false;  ///< Whether it runs depends on the skins worn.
  bool edited = false;    ///< An earlier step's constraint has moved this bone.
  Shortcut shortcut = Shortcut::none;
  Index parent = none;

  [[nodiscard]] bool is_bone() const { return kind == StepKind::bone || kind == StepKind::classic_bone; }
};

/// What wearing a skin makes active.
struct Skin {
  std::span<const Index> bones;
  std::span<const Index> constraints;
};

}  // namespace marrow::rig
