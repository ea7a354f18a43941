// Hit tests against a polygon of either winding.
#pragma once

#include <glm/vec2.hpp>
#include <span>

namespace marrow {

/// By the even-odd rule. A rectangle holds its top and right borders, so tiles share no point.
[[nodiscard]] bool polygon_contains(std::span<const glm::vec2> polygon, glm::vec2 point) noexcept;

/// Whether the segment meets an edge, ends included. One wholly inside, or only parallel to an edge, does not.
[[nodiscard]] bool polygon_meets(std::span<const glm::vec2> polygon, glm::vec2 from, glm::vec2 to) noexcept;

}  // namespace marrow
