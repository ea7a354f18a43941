// Where a block keeps what posing carries from frame to frame. A *row* is one number for each lane of the block.
#pragma once

#include <cstddef>

#include "rig/data.hpp"

namespace marrow::pose {

using rig::operator+;

/// A world transform takes six rows' worth of floats: its x axis, its y axis and its origin, two rows each. Skinning
/// loads each of those as one (x, y) pair, so the two rows hold pairs and not all the x and then all the y. Of every
/// four lanes, the first row has the pairs of the first two, and the second row those of the others. That is the order
/// that one interleave instruction gives. A block of one lane thus holds six floats in a row.
inline constexpr Index transform_rows = 6;

/// How many floats into two such rows a lane's pair is.
constexpr std::size_t pair_offset(Index lane, Index width) {
  return lane / 2 % 2 * width + lane / 4 * 4 + lane % 2 * 2;
}

/// The first rows of a block's state: the root transform that it was last posed with, and the directions of forces.
enum class RootRow : Index {
  x,
  y,
  scale_x,
  scale_y,
  rotation,  // Four rows: the matrix's columns.
  wind_x = rotation + 4,
  wind_y,
  gravity_x,
  gravity_y,
  count,
};

/// A bone of Spine 2.1, before the character's scale and position apply. Nested IK reads the last frame's.
enum class ClassicRow : Index {
  transform,  // Six rows: the x axis, the y axis and the origin.
  angle = transform + 6,
  scale_x,
  scale_y,
  flip_x,
  flip_y,
  count,
};

/// A physics constraint. Its four springs are in the order x, y, angle, length.
enum class PhysicsRow : Index {
  rest_x,  // The bone's last origin before the springs moved it,
  rest_y,
  moved_x,  // and after,
  moved_y,
  tip_x,  // and the last offset from there to its tip.
  tip_y,
  started,  // 0 after a reset, until it has seen its bone.
  offsets,
  velocities = offsets + 4,
  lags = velocities + 4,  // Only where physics interpolates.
  count = lags + 4,
};

/// The clocks of a physics constraint, which are rows of doubles. They follow row 0, the character's own clock.
enum class ClockRow : Index {
  last,       // The character's clock when the constraint last ran.
  remainder,  // Time that has passed and is too short for a step.
  count,
};

inline constexpr Index bits_per_row = 32;

/// A character has an *active bit* for each bone, and then for each step.
inline Index step_bit(const rig::RigData& rig, Index step) { return count_of(rig.bones) + step; }

/// The sizes of a rig's blocks, in rows.
struct Layout {
  Layout() = default;
  explicit Layout(const rig::RigData& rig)
      : transforms(count_of(rig.bones) + (rig.rules.origin_after_skinning ? 1 : 0)),
        classic_bones(rig.rules.classic ? count_of(rig.bones) : 0),
        rows_per_physics(rig.rules.physics_interpolates ? count_in<PhysicsRow> : index_of(PhysicsRow::lags)),
        state_rows(physics(count_of(rig.physics))),
        clock_rows(rig.physics.empty() ? 0 : clocks(count_of(rig.physics))),
        active_rows(rig.has_skin_dependents ? step_bit(rig, count_of(rig.steps)) / bits_per_row + 1 : 0) {}

  // Each gives the first row.
  [[nodiscard]] static Index classic(Index bone) { return count_in<RootRow> + bone * count_in<ClassicRow>; }
  [[nodiscard]] Index physics(Index number) const { return classic(classic_bones) + number * rows_per_physics; }
  [[nodiscard]] static Index clocks(Index number) { return 1 + number * count_in<ClockRow>; }

  Index transforms = 0;  ///< One for each bone. See `Rules::origin_after_skinning` for the one more.
  Index classic_bones = 0;
  Index rows_per_physics = 0;
  Index state_rows = 0;
  Index clock_rows = 0;
  Index active_rows = 0;
};

}  // namespace marrow::pose
