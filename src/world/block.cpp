#include "world/block.hpp"

#include "pose/active_set.hpp"
#include "scene/clip_bounds.hpp"

namespace marrow::world {
namespace {

bool guides_bones(const rig::RigData& rig, Index slot) {
  return std::ranges::any_of(rig.constraints, [slot](const rig::Constraint& constraint) {
    const auto* const path = std::get_if<rig::Path>(&constraint.settings);
    return path != nullptr && path->slot == slot;
  });
}

bool is_made(const rig::WornSkin& skin) { return skin.made != nullptr; }

/// Whether what a character wears and shows can put a bone where no single skin of the rig does.
bool equipment_moves_bones(const rig::RigData& rig, const rig::WornSkins& worn, const OverrideLists& overrides) {
  if (worn.skins.empty() && overrides.slots.empty()) return false;
  const bool has_made = std::ranges::any_of(worn.skins, is_made);
  if ((worn.skins.size() > 1 || has_made) && !scene::skins_combine_freely(rig)) return true;
  return std::ranges::any_of(worn.pinned, [&rig](const auto& pin) { return pose::needs_skin_bones(rig, pin); }) ||
         std::ranges::any_of(overrides.slots, [&rig](const auto& slot) {
           return chooses_attachment(slot.values) && guides_bones(rig, slot.part.index);
         });
}

}  // namespace

Block::Block(std::pmr::memory_resource* memory)
    : styles_(memory),
      instances_(memory),
      draw_headers(memory),
      slot_states(memory),
      update_headers(memory),
      slot_validities(memory),
      pose(memory),
      tracks(memory),
      skins_(memory) {}

void Block::reset(const rig::RigData& rig, Index width) {
  rig_ = &rig;
  dirty_ = {};
  features_ = {};
  pose.reset(rig, width);
  tracks.reset();
  slot_states.clear();
  instances_.clear();
  skins_.clear();
  reserve_lanes();
}

void Block::set_width(Index width) {
  pose.set_width(width, size());
  reserve_lanes();
}

void Block::reserve_lanes() {
  styles_.resize(width());
  draw_headers.resize(width());
  update_headers.resize(width());
  slot_validities.resize(width());
  tracks.set_width(width());
  slot_states.reserve(width());
  instances_.reserve(width());
  skins_.reserve(width());
}

Index Block::add() {
  const Index lane = size();
  MARROW_ASSERT(lane < width());
  instances_.add().reset();
  skins_.add().clear();
  slot_states.add().reset(*rig_);
  tracks.add(*rig_);
  pose.reset_lane(lane);
  draw_headers[lane] = {};
  set_style(lane, {});
  update_headers[lane] = {};
  slot_validities[lane] = {};
  sort_keys_[lane] = 0;
  sort_keys_changed = true;
  for (Lanes& lanes : dirty_.lanes) lanes |= lane_bit(lane);
  return lane;
}

void Block::drop_last() {
  // They may be all that keeps a made skin alive.
  instances_.last().overrides.clear();
  skins_.last().clear();
  instances_.drop_last();
  skins_.drop_last();
  slot_states.drop_last();
  tracks.drop_last();
  for (Lanes& lanes : dirty_.lanes) lanes &= occupied();
  for (Lanes& lanes : features_.lanes) lanes &= occupied();
}

rig::WornSkins& Block::edit_skins(Index lane) {
  rig::WornSkins& worn = skins_[lane];
  if (!has_lane(dirty_[Dirty::skins], lane)) {
    worn.last_posed.clear();
    for (const rig::WornSkin& skin : worn.skins) {
      if (is_made(skin)) worn.last_posed.push_back(skin.made);
    }
  }
  for (const Dirty what : {Dirty::skins, Dirty::slots, Dirty::features}) invalidate(lane_bit(lane), what);
  return worn;
}

std::array<bool, count_in<Feature>> Block::features_of(Index lane) const {
  const Instance& own = instances_[lane];
  const OverrideLists& overrides = own.overrides;
  const bool pose_overrides = !overrides.bones.empty() || !overrides.constraints.empty();
  const bool root_motion = own.root_motion.bone != none;
  const auto shows_other = [](const auto& slot) {
    return slot.values.image || (chooses_attachment(slot.values) && slot.values.attachment != "");
  };
  return {pose_overrides,
          !overrides.slots.empty(),
          root_motion,
          own.hierarchy.parent != none,
          own.hierarchy.first_child != none,
          own.hierarchy.teleport != glm::vec2{0},
          own.physics_speed != 1,
          update_headers[lane].pose_interval != 1,
          pose_overrides || root_motion || equipment_moves_bones(*rig_, skins_[lane], overrides),
          std::ranges::any_of(overrides.slots, shows_other) || std::ranges::any_of(skins_[lane].skins, is_made)};
}

float Block::added_reach(Index lane) const {
  float reach = 0;
  for (const auto& [slot, values] : instances_[lane].overrides.slots) {
    if (values.quad) reach = std::max(reach, scene::reach_of(*values.quad));
  }
  for (const rig::WornSkin& skin : skins_[lane].skins) {
    for (const rig::Attachment& each : is_made(skin) ? skin.made->attachments : std::span<const rig::Attachment>{})
      reach = std::max(reach, scene::reach_of(each));
  }
  return reach;
}

void Block::refresh_features() {
  for_each_lane(std::exchange(dirty_[Dirty::features], 0), [this](Index lane) {
    const auto has = features_of(lane);
    for (std::size_t feature = 0; feature < has.size(); ++feature)
      set_lane(features_.lanes[feature], lane, has[feature]);
  });
}

template <class Visit>
void Block::visit_lanes(Block& one, Index lane, Block& other, Index other_lane, Visit visit) {
  MARROW_ASSERT(one.rig_ == other.rig_ && lane < one.size() && other_lane < other.size());
  // World transforms are most of a character, and nothing reads those that are out of date.
  const bool with_transforms = one.is_posed(lane) || other.is_posed(other_lane);
  one.pose.visit_lanes(lane, other.pose, other_lane, with_transforms, visit);
  visit(one.tracks.edit(lane), other.tracks.edit(other_lane));
  visit(one.slot_states[lane], other.slot_states[other_lane]);
  visit(one.styles_[lane], other.styles_[other_lane]);
  visit(one.draw_headers[lane], other.draw_headers[other_lane]);
  visit(one.update_headers[lane], other.update_headers[other_lane]);
  visit(one.slot_validities[lane], other.slot_validities[other_lane]);
  visit(one.instances_[lane], other.instances_[other_lane]);
  visit(one.skins_[lane], other.skins_[other_lane]);
  visit(one.sort_keys_[lane], other.sort_keys_[other_lane]);
  visit_bits(one.posed_unmeasured, lane, other.posed_unmeasured, other_lane, visit);
  for (Index flag = 0; flag < count_in<Dirty>; ++flag)
    visit_bits(one.dirty_.lanes[flag], lane, other.dirty_.lanes[flag], other_lane, visit);
  for (Index flag = 0; flag < count_in<Feature>; ++flag)
    visit_bits(one.features_.lanes[flag], lane, other.features_.lanes[flag], other_lane, visit);
  one.sort_keys_changed = other.sort_keys_changed = true;
}

void Block::swap(Block& one, Index lane, Block& other, Index other_lane) {
  visit_lanes(one, lane, other, other_lane, [](auto& a, auto& b) { std::swap(a, b); });
}

void Block::copy(Block& from, Index lane, Block& to, Index to_lane) {
  visit_lanes(from, lane, to, to_lane, [](const auto& source, auto& target) { target = source; });
}

}  // namespace marrow::world
