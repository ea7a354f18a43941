#include "save/apply.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "world/regroup.hpp"

namespace marrow::save {
namespace {

using animate::TrackEntry;
using world::InstanceRef;

/// Keeps the clock of an entry whose clip has another length now. One that played to the old end plays to the new.
void fit_to_duration(TrackEntry& entry, float old_duration) {
  if (entry.to == old_duration) entry.to = entry.clip->duration;
  entry.from = std::min(entry.from, entry.to);
  const TrackEntry::Location location = entry.locate(entry.time);
  const bool keys_due = entry.last_time < 0 && entry.last_position < entry.position;
  entry.position = location.position;
  entry.laps = location.laps;
  entry.last_position = keys_due ? std::min(entry.last_position, entry.position) : entry.position;
}

/// The empty clip stands in for one that is gone, so that the fades and the queue around it keep their timing.
TrackEntry entry_of(const SavedEntry& saved, const Rig& rig, Matcher& matcher) {
  TrackEntry entry = saved.values;
  if (saved.ease) entry.ease = matcher.ease(rig, *saved.ease);
  if (!saved.clip) return entry;
  if (const ClipId clip = matcher.clip(rig, *saved.clip)) {
    entry.clip = &rig::data_of(rig).clips[clip.index];
    if (entry.clip->duration != saved.duration) fit_to_duration(entry, saved.duration);
  } else {
    entry.from = entry.to = entry.position = entry.last_position = entry.laps = entry.stop = 0;
    entry.loop = false;
  }
  return entry;
}

void apply_tracks(const InstanceRef& ref, const SavedCharacter& character, Matcher& matcher) {
  const Rig& rig = *ref.pool->rig;
  animate::Tracks& tracks = ref.block->tracks.edit(ref.lane);
  tracks.reset(ref.rig());
  tracks.speed = character.speed;

  // Commands make a place for each entry, with its mask. The saved values then fill those places, in the same order.
  std::vector<TrackEntry> entries;
  std::vector<BoneId> mask;
  animate::TrackEvents unraised(std::pmr::new_delete_resource());
  const auto add = [&](const SavedEntry& saved, std::uint8_t number, bool queued) {
    entries.push_back(entry_of(saved, rig, matcher));
    entries.back().track = number;
    mask.clear();
    for (const Name name : saved.mask) {
      if (const BoneId bone = matcher.bone(rig, name)) mask.push_back(bone);
    }
    const TrackEntry blank{.last_time = 0, .track = number, .masked = saved.values.masked || !mask.empty()};
    queued ? tracks.queue(blank, mask, unraised) : tracks.play(blank, mask, unraised);
  };
  for (const SavedTrack& track : character.tracks) {
    for (const SavedEntry& saved : track.playing) add(saved, track.number, false);
    for (const SavedEntry& saved : track.queued) add(saved, track.number, true);
  }
  auto next = entries.begin();
  tracks.for_each_entry([&](animate::EntryPlace place) {
    next->queue = tracks.entry(place).queue;
    tracks.entry(place) = *next++;
  });
  ref.pool->reserve_tracks(tracks.in_use());
}

/// An attachment or texture that is gone takes only its own part of the override with it.
void apply_slot_override(Character character, const Rig& rig, const SavedSlotOverride& saved, Matcher& matcher) {
  const SlotId slot = matcher.slot(rig, saved.slot);
  if (!slot) return;
  // Only the command knows the names that the skins worn add to the rig's.
  const auto is_known = [&](Name attachment) {
    const Status status = character.override_slot(slot, {.attachment = attachment, .priority = saved.values.priority});
    character.override_slot(slot, {.priority = saved.values.priority});
    if (status != Status::ok) matcher.report(&rig, MissingKind::attachment, attachment);
    return status == Status::ok;
  };
  SlotOverride values = saved.values;
  if (values.attachment && !is_known(*values.attachment)) values.attachment.reset();
  if (saved.attachment) values.attachment_id = matcher.attachment(rig, slot, *saved.attachment);
  if (const std::optional<SavedImage>& image = saved.image; image && (!image->only_for || is_known(*image->only_for))) {
    if (const std::optional<Texture> texture = matcher.texture(rig, *image)) {
      values.image = image->values;
      values.image->texture = *texture;
      values.quad = image->quad;
      values.image_for = image->only_for;
    }
  }
  if (character.override_slot(slot, values) != Status::ok) matcher.report(&rig, MissingKind::slot, saved.slot);
}

void apply_overrides(Character character, const Rig& rig, const SavedCharacter& saved, Matcher& matcher) {
  for (const auto& [name, values] : saved.bone_overrides) {
    if (character.override_bone(rig.find_bone(name), values) != Status::ok)
      matcher.report(&rig, MissingKind::bone, name);
  }
  for (const SavedSlotOverride& slot : saved.slot_overrides) apply_slot_override(character, rig, slot, matcher);
  for (const auto& [name, kind, values] : saved.constraint_overrides) {
    if (character.override_constraint(matcher.constraint(rig, name, kind), values) != Status::ok)
      matcher.report(&rig, MissingKind::constraint, name);
  }
}

void apply_rotation_deltas(const InstanceRef& ref, const SavedCharacter& character) {
  animate::Tracks& tracks = ref.block->tracks.edit(ref.lane);
  Index at = 0;
  for (const SavedTrack& track : character.tracks) {
    for (const SavedEntry& saved : track.playing) {
      // A clip may have several timelines for one bone. They are matched in order.
      std::multimap<Name, float> by_bone;
      for (const auto& [bone, delta] : saved.rotations) by_bone.emplace(bone, delta);
      auto delta = tracks.rotation_deltas(at).begin();
      for (const rig::Timeline& timeline : tracks.entries()[at++].clip->timelines) {
        if (timeline.mixing() != rig::Mixing::rotation) continue;
        const Name bone = ref.rig().bone_list.items[timeline.channel / rig::target_channels].name;
        const auto found = by_bone.lower_bound(bone);
        *delta++ = found != by_bone.end() && found->first == bone ? by_bone.extract(found).mapped() : 0;
      }
    }
  }
}

void apply_pose_interval(const InstanceRef& ref, const SavedCharacter& saved) {
  const Index interval = saved.pose_interval;
  ref.instance().handle.set_pose_interval(interval);
  ref.block->update_headers[ref.lane].updates_to_pose = static_cast<std::uint16_t>(saved.updates_to_pose);
  if (interval == 1) return;
  const auto turn = static_cast<Index>((ref.world->state.updates + saved.updates_to_pose) % interval);
  ref.block->set_sort_key(ref.lane, world::sort_key_of_turn(ref.rig(), interval, turn));
}

/// Its bones go by number, since it lasts only until the character's next turn to be posed.
void apply_kept_pose(const InstanceRef& ref, const SavedPose& saved) {
  pose::PoseBlock& block = ref.block->pose;
  if (saved.transforms.size() != block.layout().transforms) return;
  block.set_root(ref.lane, saved.root);
  ref.invalidate(world::Dirty::root);
  for (Index bone = 0; bone < saved.transforms.size(); ++bone) {
    const std::optional<Transform>& transform = saved.transforms[bone];
    for (Index column = 0; transform && column < 3; ++column) {
      const std::size_t row = std::size_t{bone} * pose::transform_rows + std::size_t{2} * column;
      float* const pair = block.transforms() + row * block.width() + pose::pair_offset(ref.lane, block.width());
      pair[0] = (*transform)[static_cast<int>(column)].x;
      pair[1] = (*transform)[static_cast<int>(column)].y;
    }
  }
}

}  // namespace

void apply_commands(const InstanceRef& ref, const SavedCharacter& saved, Matcher& matcher) {
  const Rig& rig = *ref.pool->rig;
  const Character character = ref.instance().handle;
  character.set_user(saved.user);
  character.set_style(saved.style);
  character.set_physics_speed(saved.physics_speed);
  apply_pose_interval(ref, saved);
  character.set_forces(saved.wind, saved.gravity);

  character.clear_overrides();
  std::vector<SkinRef> skins;
  for (const SavedSkin& skin : saved.skins) {
    if (const std::optional<SkinRef> found = matcher.skin(rig, skin)) skins.push_back(*found);
  }
  character.set_skins(skins);
  apply_overrides(character, rig, saved, matcher);
  apply_tracks(ref, saved, matcher);

  world::Instance& instance = ref.edit_instance();
  instance.root_motion = {};
  if (const std::optional<SavedRootMotion>& motion = saved.root_motion) {
    if (character.set_root_motion(matcher.bone(rig, motion->bone), motion->axes) == Status::ok)
      instance.root_motion.delta = motion->delta;
  }
}

void apply_pose_state(const InstanceRef& ref, const SavedCharacter& saved, bool same_axes, Matcher& matcher) {
  const Rig& rig = *ref.pool->rig;
  pose::PoseBlock& block = ref.block->pose;
  const pose::Layout& layout = block.layout();
  const auto state = [&](Index row) -> float& { return block.state()[std::size_t{row} * block.width() + ref.lane]; };
  const auto clock = [&](Index row) -> double& { return block.clocks()[std::size_t{row} * block.width() + ref.lane]; };

  if (block.physics_count() > 0) clock(0) = saved.physics_clock;
  for (Index number = 0; number < block.physics_count(); ++number) block.reset_physics(number, ref.lane);
  for (const SavedPhysics& physics : saved.physics) {
    const ConstraintId id = matcher.constraint(rig, physics.constraint, ConstraintKind::physics);
    const Index number = id && same_axes ? ref.rig().constraints[id.index].physics : none;
    if (number == none) continue;
    for (Index row = 0; row < layout.rows_per_physics; ++row) state(layout.physics(number) + row) = physics.rows[row];
    for (Index row = 0; row < physics.clocks.size(); ++row)
      clock(pose::Layout::clocks(number) + row) = physics.clocks[row];
  }
  for (const SavedClassicBone& classic : saved.classic_bones) {
    const BoneId bone = layout.classic_bones > 0 ? matcher.bone(rig, classic.bone) : BoneId{};
    for (Index row = 0; bone && row < classic.rows.size(); ++row)
      state(pose::Layout::classic(bone.index) + row) = classic.rows[row];
  }
  apply_rotation_deltas(ref, saved);
  if (saved.kept_pose && same_axes && !ref.has(world::Feature::parent)) apply_kept_pose(ref, *saved.kept_pose);
}

}  // namespace marrow::save
