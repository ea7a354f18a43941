// Every value that animates is a *row*: one float for each lane of a block. Rows are numbered through the rig.
// Each bone, slot and constraint is a *part* and owns eight of them, the bones first.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <ranges>
#include <type_traits>

#include "rig/index.hpp"

namespace marrow::rig {

template <std::ranges::sized_range Items>
constexpr Index count_of(const Items& items) {
  return static_cast<Index>(std::ranges::size(items));
}

inline constexpr Index part_rows = 8;
inline constexpr Index max_lanes = 16;

/// Bit n stands for lane n.
using Lanes = std::uint32_t;

/// A row of the widest block.
struct alignas(max_lanes * sizeof(float)) LaneFloats : std::array<float, max_lanes> {};

constexpr Lanes lane_bit(Index lane) { return Lanes{1} << lane; }

template <class Visit>
[[gnu::always_inline]] inline void for_each_lane(Lanes lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<Index>(std::countr_zero(lanes)));
}

enum class BoneRow : Index {
  x,
  y,
  rotation,
  scale_x,
  scale_y,
  shear_x,
  shear_y,
  inherit,
  flip_x = shear_x,  // Classic bones have no shear.
  flip_y = shear_y,
  outdated = inherit,  // In a bone's spare part: whether its local values wait for a recovery.
};

/// In this order, every kind of colour timeline covers one run of rows.
enum class SlotRow : Index { alpha, red, green, blue, dark_red, dark_green, dark_blue, name };

// A constraint's mixes come first. A transform constraint has only those, in the order of `Property`.
enum class IkRow : Index { mix, softness, bend, compress, stretch };
enum class PathRow : Index { mix_rotation, mix_x, mix_y, position, spacing };
enum class PhysicsRow : Index { mix, inertia, strength, damping, mass, wind, gravity };
enum class SliderRow : Index { mix, time };

/// World points that the game steers a bone to. They are infinite when not in use.
enum class SteerRow : Index { place_x, place_y, aim_x, aim_y, count };

// What lasts from frame to frame is in rows too, numbered through a block. See `BlockRows`.
/// world = (a·x + b·y, c·x + d·y) + origin. Skinning loads a column at a time, so each two rows hold pairs instead:
/// of every four lanes, the first row has the pairs of the first two, and the second those of the others.
enum class WorldRow : Index { a, c, b, d, x, y, count };
enum class PlaceRow : Index { x, y, scale_x, scale_y, wind_x, wind_y, gravity_x, gravity_y, count };
enum class ClassicRow : Index { angle, scale_x, scale_y, flip_x, flip_y, count };

/// The springs' rows are in the order x, y, angle, length.
enum class SpringRow : Index {
  rest_x,  // The bone's last origin, before and after the springs moved it, and its last way to the tip.
  rest_y,
  moved_x,
  moved_y,
  tip_x,
  tip_y,
  started,  // 0 while it is at rest, and has not seen its bone yet.
  offsets,
  velocities = offsets + 4,
  lags = velocities + 4,  // Only where physics interpolates.
  count = lags + 4,
};

/// Times are doubles, so each takes two rows, which hold the lanes' in order.
enum class ClockRow : Index {
  last = 0,  // The character's clock when a spring last ran.
  unspent = 2,
  count = 4,
};

template <class Row>
requires std::is_enum_v<Row>
constexpr Index operator+(Index first, Row row) { return first + static_cast<Index>(row); }

template <class Row>
inline constexpr Index rows_in = static_cast<Index>(Row::count);

constexpr Index bone_row(Index bone) { return bone * part_rows; }
constexpr Index world_row(Index bone) { return rows_in<PlaceRow> + bone * rows_in<WorldRow>; }

/// How many floats into two rows a lane's pair is.
constexpr std::size_t pair_of(Index lane, Index width) { return lane / 2 % 2 * width + lane / 4 * 4 + lane % 2 * 2; }

/// Where each kind of part begins among the animated rows.
struct PoseRows {
  Index slots = 0;
  Index constraints = 0;
  Index steering = 0;  ///< After the progress of deforms, and spare parts.
  Index count = 0;

  [[nodiscard]] Index parts() const { return (count + part_rows - 1) / part_rows; }
  [[nodiscard]] Index slot(Index slot) const { return slots + slot * part_rows; }
  [[nodiscard]] Index constraint(Index constraint) const { return constraints + constraint * part_rows; }
  [[nodiscard]] Index steer(Index bone) const { return steering + bone * rows_in<SteerRow>; }
};

/// The same for a block's lasting rows, which begin with the placement and the bones' world transforms.
struct BlockRows {
  Index classic = 0;  ///< What else classic bones inherit. Before it are their transforms without the placement.
  Index springs = 0;
  Index clocks = 0;    ///< If there are springs: the character's clock, and then theirs.
  Index switches = 0;  ///< 32 bits to a lane, for what skins turn on and off. See `outfit.hpp`.
  Index count = 0;

  [[nodiscard]] Index spring_clock(Index spring) const { return clocks + 2 + spring * rows_in<ClockRow>; }
};

}  // namespace marrow::rig
