// The one place where data from files is checked, so that building and running a rig need no checks.
#pragma once

#include <cstdint>

#include "format/description.hpp"
#include "marrow/atlas.hpp"
#include "marrow/load.hpp"

namespace marrow::compile {

/// A frame's work grows with this number, which costs a file only a few bytes.
inline constexpr std::int32_t max_steps_per_second = 1'000;
inline constexpr std::int32_t max_sequence_digits = 32;

/// Throws `format::BadFile` unless every index is in range and of the right kind, every number is finite, every list
/// has the size that its neighbours imply, keys are in order, names are unique, and the limits hold.
/// It takes linear time. What grows with a product of sizes is bounded later, by `Limits::rig_bytes`.
void check(const format::Description& file, const Limits& limits);

/// Throws `format::BadFile` unless every region has a page and a right angle, and no size is negative.
void check(const Atlas& atlas);

}  // namespace marrow::compile
