// Bones, slots and constraints, and the list of steps that poses them.
#pragma once

#include <cstdint>
#include <span>
#include <variant>

#include "rig/rows.hpp"
#include "rig/settings.hpp"

namespace marrow::rig {

struct Bone {
  Index parent = none;
  Index first_child = none;
  Index next_sibling = none;
  Index spare = none;  ///< The first row of a copy of its animated values, if any are read after an edit.
  float length = 0;
  Inherit inherit = Inherit::normal;
  bool skin_only = false;
  bool inherit_scale = true;
  bool inherit_rotation = true;
};

struct Slot {
  Index bone = none;
  bool has_dark = false;
};

/// A bone that a constraint moves.
struct Link {
  Index bone = none;
  bool recover = false;  ///< Whether anything reads its local values afterwards.
};

struct Constraint {
  ConstraintSettings settings;
  std::span<Link> links;  ///< For a slider, the bones that its clip keys.
  Index row = 0;
  Index mixes = 1;      ///< How many of its rows are mixes.
  Index anchor = none;  ///< The bone without which it is inactive.
  Index spring = none;  ///< Its number among the physics constraints.
  Index step = none;
  bool skin_only = false;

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

struct Step {
  Index target = none;  ///< A bone or a constraint.
  StepKind kind = StepKind::bone;
  bool optional = false;  ///< Some outfit may leave it out.
  bool edited = false;    ///< A constraint has been at this bone before.
  bool plain = false;     ///< A bone that every outfit computes, and that inherits everything from `parent`.
  Index parent = none;

  [[nodiscard]] bool is_bone() const { return kind == StepKind::bone || kind == StepKind::classic_bone; }
};

struct Skin {
  std::span<const Index> bones;
  std::span<const Index> constraints;
};

}  // namespace marrow::rig
