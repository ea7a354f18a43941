// The part of a character that most frames do not read.
#pragma once

#include "animate/mixer.hpp"
#include "world/handle_table.hpp"
#include "world/overrides.hpp"

namespace marrow::world {

/// A character's place among those that are attached to each other. Characters are named by their ids.
struct Hierarchy {
  Index parent = none;
  Index parent_bone = none;
  Index draw_slot = none;  ///< See `AttachOptions::draw_at`.
  Index first_child = none;
  Index previous_sibling = none;
  Index next_sibling = none;
  /// With a parent: the y of the character at the top of its hierarchy, as last posed. It is sorted by that.
  float sort_y = 0;
  /// How far it has teleported since it was posed. The physics of its children, present or to come, must not feel that.
  glm::vec2 teleport{0};
};

/// It is apart from the rest of the block because an update reads it only for a character that raises an event or has
/// a `Feature`. Commands change it, through `Block::edit_instance`.
struct Instance {
  explicit Instance(std::pmr::memory_resource* memory) : overrides(memory) {}

  /// Makes it a new character's, and keeps its memory.
  void reset() {
    user = 0;
    hierarchy = {};
    root_motion = {};
    physics_speed = 1;
    overrides.clear();
  }

  [[nodiscard]] Index id() const { return Handle::of(handle).id; }

  Character handle;
  std::uint64_t user = 0;
  Hierarchy hierarchy;
  animate::RootMotion root_motion;  ///< After an update, its delta is in the world.
  RootMotionOptions root_motion_axes;
  double physics_speed = 1;
  OverrideLists overrides;
};

}  // namespace marrow::world
