// What one character of a rig costs to draw.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "marrow/rig.hpp"

namespace marrow::cli {

inline constexpr std::array<std::string_view, 6> cost_names{"vertices",   "triangles",    "clip_vertices",
                                                            "draw_calls", "blend_breaks", "texture_breaks"};

struct Cost {
  std::string animation;                                 ///< Empty for the setup pose.
  std::array<std::size_t, cost_names.size()> amounts{};  ///< The largest of each that was seen.
};

/// The setup pose, and then each animation at 33 even times from its start to its end, in each skin alone.
[[nodiscard]] std::vector<Cost> measure_costs(const Rig& rig);

}  // namespace marrow::cli
