// Gives one character the state of a saved one. None of it can fail: what does not fit the rig is reported.
#pragma once

#include "save/matcher.hpp"
#include "world/data.hpp"

namespace marrow::save {

/// All that commands set, but for the placement and what it rides on. It raises no event.
void apply_commands(const world::InstanceRef& ref, const SavedCharacter& saved, Matcher& matcher);

/// All that one pose leaves for the next: springs, the directions of blends, the bones of Spine 2.1, and a pose that
/// is kept for an interval. It follows `apply_commands`. Unless the two worlds have the `same_axes`, springs start from
/// rest and no pose is kept.
void apply_pose_state(const world::InstanceRef& ref, const SavedCharacter& saved, bool same_axes, Matcher& matcher);

}  // namespace marrow::save
