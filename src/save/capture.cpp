// Saving: reads characters out of their world, and names all that they refer to.
#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "marrow/save.hpp"
#include "save/file.hpp"
#include "save/names.hpp"
#include "world/placement.hpp"
#include "world/pose_lanes.hpp"

namespace marrow::save {
namespace {

using world::InstanceRef;

class Capture {
 public:
  Capture(world::WorldData& data, const SaveNames& names)
      : data_(data), names_(names), eases_(all_eases(names)), error_(check_names(names)) {
    state_.y_down = data.options.y_down;
  }

  Result<std::vector<std::byte>> one_character(Character character) {
    const InstanceRef ref = world::find_posed(character);
    SavedCharacter& saved = add_character(ref);
    if (ref.has(world::Feature::parent))
      saved.placement = world::placement_in_world(world::current_root(ref), state_.y_down);
    saved.teleport = {0, 0};
    for (const Event& event : data_.state.pending_events) {
      if (event.character == character) add_event(event);
    }
    return finish();
  }

  Result<std::vector<std::byte>> whole_world() {
    state_.whole_world = true;
    state_.updates = data_.state.updates;
    state_.turns_given.assign(data_.state.turns_given.begin(), data_.state.turns_given.end());
    world::HandleTable& handles = data_.state.handles;
    for (Index id = handles.first(); id != none; id = handles.next(id)) {
      if (!add_character(world::find_posed(data_.find(id).instance().handle)).rig)
        fail("the rig of character " + std::to_string(state_.characters.size() - 1) + " is not in SaveNames::rigs");
    }
    for (Index id = handles.first(); id != none; id = handles.next(id)) add_riders(data_.find(id));
    for (const Named<Rig>& named : names_.rigs) add_fades(named);
    for (const Event& event : data_.state.pending_events) add_event(event);
    return finish();
  }

 private:
  void fail(const std::string& cause) {
    if (!error_) error_ = Error{"cannot save: " + cause};
  }

  Result<std::vector<std::byte>> finish() {
    if (error_) return *error_;
    return encode(std::move(state_));
  }

  SavedCharacter& add_character(const InstanceRef& ref) {
    const world::Instance& instance = ref.instance();
    const Character character = instance.handle;
    positions_[instance.id()] = count_of(state_.characters);
    SavedCharacter& saved = state_.characters.emplace_back();
    saved.rig = name_in(names_.rigs, *ref.pool->rig);
    saved.user = instance.user;
    saved.placement = ref.placement();
    saved.style = ref.style();
    saved.speed = *character.speed();
    saved.physics_speed = *character.physics_speed();
    saved.pose_interval = *character.pose_interval();
    saved.updates_to_pose = ref.block->update_headers[ref.lane].updates_to_pose;
    saved.teleport = instance.hierarchy.teleport;
    for (const rig::WornSkin& skin : ref.skins().skins)
      saved.skins.push_back({skin.made ? skin.made->name : ref.rig().skin_list.items[skin.index].name, !!skin.made});
    if (const animate::RootMotion& motion = instance.root_motion; motion.bone != none)
      saved.root_motion = {ref.rig().bone_list.items[motion.bone].name, instance.root_motion_axes, motion.delta};
    save_tracks(ref, saved);
    save_overrides(ref.rig(), *character.overrides(), saved);
    save_rows(ref, saved);
    if (saved.pose_interval > 1 && !ref.has(world::Feature::parent)) saved.kept_pose = pose_of(ref);
    return saved;
  }

  SavedEntry entry_of(const animate::TrackEntry& entry, const rig::RigData& rig) {
    SavedEntry saved{.duration = entry.clip->duration, .values = entry};
    if (entry.clip->index != none) saved.clip = rig.clip_list.items[entry.clip->index].name;
    if (entry.ease != nullptr) saved.ease = name_in(eases_, entry.ease);
    if (entry.ease != nullptr && !saved.ease)
      fail("the easing function on track " + std::to_string(entry.track) + " is not in SaveNames::eases");
    return saved;
  }

  void save_tracks(const InstanceRef& ref, SavedCharacter& character) {
    const rig::RigData& rig = ref.rig();
    animate::Tracks& tracks = ref.block->tracks.edit(ref.lane);
    for (Index at = 0; at < tracks.entries().size(); ++at) {
      const animate::TrackEntry& entry = tracks.entries()[at];
      if (at == 0 || tracks.entries()[at - 1].track != entry.track) character.tracks.push_back({.number = entry.track});
      SavedTrack& track = character.tracks.back();
      SavedEntry& saved = track.playing.emplace_back(entry_of(entry, rig));
      for (Index bone = 0; entry.masked && bone < rig.bones.size(); ++bone) {
        if (tracks.moves_bone(at, bone)) saved.mask.push_back(rig.bone_list.items[bone].name);
      }
      const std::span<const float> deltas = tracks.rotation_deltas(at);
      for (const rig::Timeline& timeline : entry.clip->timelines) {
        if (timeline.mixing() != rig::Mixing::rotation) continue;
        const Name bone = rig.bone_list.items[timeline.channel / rig::target_channels].name;
        saved.rotations.push_back({bone, deltas[saved.rotations.size()]});
      }
      // A clip that has never been blended has only zeros, which need not be kept.
      if (std::ranges::all_of(deltas, [](float delta) { return delta == 0; })) saved.rotations.clear();

      for (Index node = entry.queue.first; node != none; node = tracks.queues().next(node)) {
        SavedEntry& queued = track.queued.emplace_back(entry_of(tracks.queues().entry(node), rig));
        const animate::BoneMask mask = tracks.queues().mask(node);
        for (Index bone = 0; queued.values.masked && bone < rig.bones.size(); ++bone) {
          if ((mask[bone / 32] >> bone % 32 & 1U) != 0) queued.mask.push_back(rig.bone_list.items[bone].name);
        }
      }
    }
  }

  SavedImage image_of(const Image& image, const rig::RigData& rig) {
    if (const std::optional<Name> name = name_in(names_.textures, image.texture))
      return {.texture = *name, .values = image};
    const auto page = std::ranges::find(rig.pages, image.texture, &Page::texture);
    if (page != rig.pages.end()) return {.texture = page->name, .is_page = true, .values = image};
    fail("texture " + std::to_string(image.texture) + " is not in SaveNames::textures");
    return {};
  }

  void save_overrides(const rig::RigData& rig, const Overrides& overrides, SavedCharacter& character) {
    for (const auto& [bone, values] : overrides.bones)
      character.bone_overrides.push_back({rig.bone_list.items[bone.index].name, values});
    for (const auto& [constraint, values] : overrides.constraints) {
      const ConstraintInfo& info = rig.constraint_list.items[constraint.index];
      character.constraint_overrides.push_back({info.name, info.kind, values});
    }
    for (const auto& [slot, values] : overrides.slots) {
      SavedSlotOverride saved{.slot = rig.slot_list.items[slot.index].name, .values = values};
      if (values.attachment_id) {
        const AttachmentInfo& info = rig.attachment_list[values.attachment_id.index];
        saved.attachment = {rig.skin_list.items[info.skin.index].name, info.name};
      }
      if (values.image) {
        saved.image = image_of(*values.image, rig);
        saved.image->quad = values.quad;
        saved.image->only_for = values.image_for;
      }
      character.slot_overrides.push_back(saved);
    }
  }

  static void save_rows(const InstanceRef& ref, SavedCharacter& character) {
    const rig::RigData& rig = ref.rig();
    pose::PoseBlock& block = ref.block->pose;
    const pose::Layout& layout = block.layout();
    const auto state = [&](Index row) { return block.state()[std::size_t{row} * block.width() + ref.lane]; };
    const auto clock = [&](Index row) { return block.clocks()[std::size_t{row} * block.width() + ref.lane]; };
    character.wind = {state(index_of(pose::RootRow::wind_x)), state(index_of(pose::RootRow::wind_y))};
    character.gravity = {state(index_of(pose::RootRow::gravity_x)), state(index_of(pose::RootRow::gravity_y))};
    if (!rig.physics.empty()) character.physics_clock = clock(0);
    for (Index number = 0; number < rig.physics.size(); ++number) {
      SavedPhysics& saved = character.physics.emplace_back();
      saved.constraint = rig.constraint_list.items[rig.physics[number]].name;
      for (Index row = 0; row < layout.rows_per_physics; ++row) saved.rows[row] = state(layout.physics(number) + row);
      for (Index row = 0; row < saved.clocks.size(); ++row)
        saved.clocks[row] = clock(pose::Layout::clocks(number) + row);
    }
    for (Index bone = 0; bone < layout.classic_bones; ++bone) {
      SavedClassicBone& saved = character.classic_bones.emplace_back();
      saved.bone = rig.bone_list.items[bone].name;
      for (Index row = 0; row < saved.rows.size(); ++row) saved.rows[row] = state(pose::Layout::classic(bone) + row);
    }
  }

  static SavedPose pose_of(const InstanceRef& ref) {
    const pose::PoseBlock& block = ref.block->pose;
    SavedPose saved{.root = block.root(ref.lane)};
    saved.transforms.resize(block.layout().transforms);
    for (Index bone = 0; bone < saved.transforms.size(); ++bone) {
      if (bone >= ref.rig().bones.size() || block.is_active(bone, ref.lane))
        saved.transforms[bone] = block.bone(bone, ref.lane);
    }
    return saved;
  }

  void add_riders(const InstanceRef& parent) {
    const auto first = std::ssize(state_.riders);
    for (Index id = parent.instance().hierarchy.first_child; id != none;) {
      const InstanceRef child = data_.find(id);
      const world::Hierarchy& hierarchy = child.instance().hierarchy;
      SavedRider rider{.character = positions_[id],
                       .parent = positions_[hierarchy.parent],
                       .bone = parent.rig().bone_list.items[hierarchy.parent_bone].name,
                       .root = child.block->pose.root(child.lane)};
      if (hierarchy.draw_slot != none) rider.draw_slot = parent.rig().slot_list.items[hierarchy.draw_slot].name;
      state_.riders.push_back(rider);
      id = hierarchy.next_sibling;
    }
    std::reverse(state_.riders.begin() + first, state_.riders.end());  // The latest to be attached is listed first.
  }

  void add_fades(const Named<Rig>& named) {
    const auto* const pool =
        std::ranges::find(data_.state.pools, std::optional{named.value}, &world::InstancePool::rig);
    if (pool == data_.state.pools.end() || (pool->fades.usual == 0 && pool->fades.pairs.empty())) return;
    const std::span<const ClipInfo> clips = named.value.clips();
    SavedFades& saved = state_.fades.emplace_back(SavedFades{.rig = named.name, .usual = pool->fades.usual});
    for (const auto& [pair, seconds] : pool->fades.pairs)
      saved.pairs.push_back({clips[pair.first].name, clips[pair.second].name, seconds});
  }

  void add_event(const Event& event) {
    SavedEvent saved{
        .user = event.user, .kind = event.kind, .track = static_cast<std::uint8_t>(event.track), .tag = event.tag};
    if (const InstanceRef ref = world::find(event.character)) {
      saved.character = positions_[ref.instance().id()];
      if (event.clip) saved.clip = ref.rig().clip_list.items[event.clip.index].name;
    } else {
      for (const Named<Rig>& named : names_.rigs) {
        if (!rig::data_of(named.value).clip_list.has(event.clip)) continue;
        saved.rig = named.name;
        saved.clip = named.value.clips()[event.clip.index].name;
      }
    }
    state_.events.push_back(saved);
  }

  world::WorldData& data_;
  const SaveNames& names_;
  std::vector<Named<Ease>> eases_;
  std::optional<Error> error_;
  SavedState state_;
  std::unordered_map<Index, Index> positions_;  ///< From a character's id to its place in `state_.characters`.
};

}  // namespace
}  // namespace marrow::save

namespace marrow {

Result<std::vector<std::byte>> save_state(Character character, const SaveNames& names) noexcept {
  const DefaultFloatEnvironment environment;
  const world::InstanceRef ref = world::find(character);
  if (!ref) return Error{"cannot save: the character does not exist"};
  return save::Capture(*ref.world, names).one_character(character);
}

Result<std::vector<std::byte>> save_state(World& world, const SaveNames& names) noexcept {
  const DefaultFloatEnvironment environment;
  return save::Capture(*detail::Access::data(world), names).whole_world();
}

}  // namespace marrow
