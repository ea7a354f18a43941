// The three parts of a sample, as `marrow trace` prints them.
#pragma once

#include <cstdint>
#include <span>

#include "json.hpp"
#include "marrow/world.hpp"

namespace marrow::cli {

struct DatedEvent {
  std::uint64_t frame = 0;  ///< The number of updates begun.
  Event event;
};

/// Inactive bones are left out.
[[nodiscard]] Json bones_json(const Rig& rig, Character character);
/// The list must have its slots, and the rig's texture handles must be indices of its pages.
[[nodiscard]] Json draws_json(const Rig& rig, Character character, const DrawList& list);
[[nodiscard]] Json events_json(const Rig& rig, std::span<const DatedEvent> events);

}  // namespace marrow::cli
