#pragma once

#include <cstdint>

namespace marrow::rig {

/// A position in one of a rig's lists.
using Index = std::uint32_t;
inline constexpr Index none = UINT32_MAX;

}  // namespace marrow::rig
