// The three parts of a sample, as `marrow trace` prints them.
#pragma once

#include <cstdint>
#include <span>

#include "json_writer.hpp"
#include "marrow/world.hpp"

namespace marrow::cli {

struct DatedEvent {
  std::uint64_t frame = 0;  ///< The number of updates begun.
  Event event;
};

/// Inactive bones are left out.
void write_bones(JsonWriter& json, const Rig& rig, Character character);
/// The list must have its slots, and the rig's texture handles must be indices of its pages.
void write_draws(JsonWriter& json, const Rig& rig, Character character, const DrawList& list);
void write_events(JsonWriter& json, const Rig& rig, std::span<const DatedEvent> events);

}  // namespace marrow::cli
