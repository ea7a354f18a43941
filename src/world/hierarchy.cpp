#include "world/hierarchy.hpp"

#include "world/placement.hpp"
#include "world/pose_lanes.hpp"

namespace marrow {

using namespace world;

namespace {

Hierarchy& edit_hierarchy(WorldData& data, Index id) { return data.find(id).edit_instance().hierarchy; }

void link(const InstanceRef& child, const InstanceRef& parent, Index bone, Index draw_slot) {
  Hierarchy& own = child.edit_instance().hierarchy;
  own.parent = parent.instance().id();
  own.parent_bone = bone;
  own.draw_slot = draw_slot;
  if (draw_slot != none) {
    ++child.world->state.drawn_in_parents;
    child.world->note(Change::order);
  }
  own.sort_y = sort_y_of(parent);
  own.next_sibling = std::exchange(parent.edit_instance().hierarchy.first_child, child.instance().id());
  if (own.next_sibling != none) edit_hierarchy(*child.world, own.next_sibling).previous_sibling = child.instance().id();
  child.invalidate(Dirty::root);
}

void unlink(const InstanceRef& child) {
  WorldData& data = *child.world;
  Hierarchy& own = child.edit_instance().hierarchy;
  Hierarchy& parent = edit_hierarchy(data, own.parent);
  (own.previous_sibling != none ? edit_hierarchy(data, own.previous_sibling).next_sibling : parent.first_child) =
      own.next_sibling;
  if (own.next_sibling != none) edit_hierarchy(data, own.next_sibling).previous_sibling = own.previous_sibling;
  if (own.draw_slot != none) --data.state.drawn_in_parents;
  own = {.first_child = own.first_child, .teleport = own.teleport};
  child.invalidate(Dirty::root);
}

/// The next character in a depth-first walk of all that hang from `top`, or none.
Index next_below(WorldData& data, Index top, Index id) {
  const auto hierarchy_of = [&data](Index each) -> const Hierarchy& { return data.find(each).instance().hierarchy; };
  if (hierarchy_of(id).first_child != none) return hierarchy_of(id).first_child;
  while (id != top && hierarchy_of(id).next_sibling == none) id = hierarchy_of(id).parent;
  return id != top ? hierarchy_of(id).next_sibling : none;
}

/// Whether `low` is `top` or hangs from it. The way up from `low` cannot be longer than the number that hang from
/// `top`, so this stops at the smaller of the two, and building a long chain in either direction stays cheap.
bool hangs_from(WorldData& data, Index low, Index top) {
  for (Index below = top; low != none && below != none; below = next_below(data, top, below)) {
    if (low == top) return true;
    low = data.find(low).instance().hierarchy.parent;
  }
  return false;
}

/// Gives each child of a posed parent its root transform, and lists it for posing.
void place_children(WorldData& data, const InstanceRef& parent) {
  const glm::vec2 teleport = std::exchange(parent.edit_instance().hierarchy.teleport, {0, 0});
  for (Index id = parent.instance().hierarchy.first_child; id != none;) {
    const InstanceRef child = data.find(id);
    child.block->pose.set_root(child.lane, current_root(child));
    child.edit_instance().hierarchy.sort_y = sort_y_of(parent);
    if (teleport != glm::vec2{0}) hide_move_from_physics(child, teleport);
    data.to_pose.add(child.block->number, lane_bit(child.lane));
    if (child.has(Feature::children)) data.parents.push_back(id);
    id = child.instance().hierarchy.next_sibling;
  }
}

}  // namespace

void world::detach(const InstanceRef& child) {
  const DefaultFloatEnvironment environment;
  child.placement() = placement_in_world(current_root(child), child.world->options.y_down);
  unlink(child);
}

void world::pose_descendants(WorldData& data, bool simulate) {
  for (std::size_t next = 0; next < data.parents.size();) {
    data.to_pose.reset(data.blocks().size());
    for (const std::size_t level_end = data.parents.size(); next < level_end; ++next)
      place_children(data, data.find(data.parents[next]));
    pose_lanes(data, data.to_pose, simulate);
  }
  data.parents.clear();
}

Status Character::attach(Character parent, BoneRef bone, const AttachOptions& options) const noexcept {
  const DefaultFloatEnvironment environment;
  const InstanceRef child = find(*this);
  const InstanceRef above = find(parent);
  if (!child || !above) return Status::stale_handle;
  if (above.world != child.world) return Status::wrong_rig;
  const Query<Index> index = resolve(above.rig().bone_list, bone);
  if (!index) return index.error();
  const Query<Index> slot = options.draw_at ? resolve(above.rig().slot_list, *options.draw_at) : none;
  if (!slot) return slot.error();
  if (hangs_from(*child.world, above.instance().id(), child.instance().id())) return Status::cycle;

  // Neither is ever left unposed from here on.
  for (const Character each : {*this, parent}) find_posed(each);
  const glm::vec2 before = current_root(child).origin;
  if (child.has(Feature::parent)) unlink(child);
  link(child, above, *index, *slot);
  hide_move_from_physics(child, current_root(child).origin - before);
  return Status::ok;
}

Status Character::detach() const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  if (ref.has(Feature::parent)) world::detach(ref);
  return Status::ok;
}

Status Character::pose() const noexcept {
  const DefaultFloatEnvironment environment;
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  WorldData& data = *ref.world;
  data.note(Change::pose);
  if (ref.has(Feature::parent)) ref.block->pose.set_root(ref.lane, current_root(ref));
  pose_now(ref);
  if (ref.has(Feature::children)) data.parents.push_back(ref.instance().id());
  pose_descendants(data, false);
  return Status::ok;
}

}  // namespace marrow
