// Positions in arrays, and sets of SIMD lanes.
#pragma once

#include <hwy/base.h>

#include <bit>
#include <cstdint>
#include <ranges>
#include <type_traits>

namespace marrow {

/// A position in an array. Loaders refuse files whose arrays would not fit.
using Index = std::uint32_t;
inline constexpr Index none = UINT32_MAX;

template <std::ranges::sized_range Items>
constexpr Index count_of(const Items& items) {
  return static_cast<Index>(std::ranges::size(items));
}

template <class Enum>
requires std::is_enum_v<Enum>
constexpr Index index_of(Enum enumerator) { return static_cast<Index>(enumerator); }

/// For an enumeration that ends in `count`.
template <class Enum>
inline constexpr Index count_in = index_of(Enum::count);

/// The floats in the widest vector of any instruction set.
inline constexpr Index max_lanes = 16;

/// A set of lanes. Bit n stands for lane n.
using Lanes = std::uint32_t;

constexpr Lanes lane_bit(Index lane) { return Lanes{1} << lane; }
constexpr Lanes first_lanes(Index count) { return lane_bit(count) - 1; }
constexpr bool has_lane(Lanes lanes, Index lane) { return (lanes & lane_bit(lane)) != 0; }
constexpr Index lowest_lane(Lanes lanes) { return static_cast<Index>(std::countr_zero(lanes)); }
constexpr void set_lane(Lanes& lanes, Index lane, bool member) {
  lanes = (lanes & ~lane_bit(lane)) | Lanes{member} << lane;
}

/// Calls `visit(a, b)` with one lane's bit of each set, as two `bool`s, and stores back what it leaves in them.
template <class Visit>
void visit_bits(Lanes& one, Index lane, Lanes& other, Index other_lane, Visit visit) {
  bool first = has_lane(one, lane);
  bool second = has_lane(other, other_lane);
  visit(first, second);
  set_lane(other, other_lane, second);
  set_lane(one, lane, first);
}

template <class Visit>
HWY_INLINE void for_each_lane(Lanes lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(lowest_lane(lanes));
}

}  // namespace marrow
