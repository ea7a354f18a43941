// Restoring: checks a whole file first, and only then changes the world.
//
// Poses are not saved, but worked out again with no time passing. That disturbs what one pose leaves for the next, so
// `apply_pose_state` comes both before it, for the pose to show, and after it, for the next update.
#include <algorithm>
#include <vector>

#include "marrow/save.hpp"
#include "save/apply.hpp"
#include "save/file.hpp"
#include "save/names.hpp"
#include "world/placement.hpp"

namespace marrow::save {
namespace {

using world::InstanceRef;

/// The events of a character that was not restored are dropped with it.
void add_events(world::WorldData& data, const SavedState& state, const std::vector<Character>& characters,
                Matcher& matcher) {
  for (const SavedEvent& saved : state.events) {
    Event event{.character = {}, .user = saved.user, .kind = saved.kind, .track = saved.track, .tag = saved.tag};
    const Rig* rig = saved.rig ? matcher.rig(*saved.rig) : nullptr;
    if (saved.character) {
      event.character = characters[*saved.character];
      if (!event.character) continue;
      rig = &*world::find(event.character).pool->rig;
    }
    if (saved.clip && rig != nullptr) event.clip = matcher.clip(*rig, *saved.clip);
    data.state.pending_events.push_back(event);
  }
}

void set_fades(World& world, const SavedFades& fades, Matcher& matcher) {
  const Rig* const rig = matcher.rig(fades.rig);
  if (rig == nullptr) return;
  world.set_fade(*rig, fades.usual);
  for (const SavedFade& fade : fades.pairs) {
    const ClipId from = matcher.clip(*rig, fade.from);
    const ClipId to = matcher.clip(*rig, fade.to);
    if (from && to) world.set_fade(*rig, from, to, fade.seconds);
  }
}

Character spawn(World& world, const SavedCharacter& saved, Matcher& matcher) {
  const Rig* const rig = matcher.rig(saved.rig.value_or(""));
  if (rig == nullptr) return {};
  const Placement& placement = saved.placement;
  const Character character = world.spawn(*rig, {placement.position, placement.scale, placement.rotation});
  apply_commands(world::find(character), saved, matcher);
  return character;
}

/// A rider whose parent or bone is gone stands where it was.
void attach(const SavedRider& rider, const std::vector<Character>& characters, bool y_down, Matcher& matcher) {
  const Character child = characters[rider.character];
  const Character parent = characters[rider.parent];
  if (!child) return;
  const Query<Rig> rig = parent.rig();
  const BoneId bone = rig ? matcher.bone(*rig, rider.bone) : BoneId{};
  if (!bone) {
    child.set_placement(world::placement_in_world(rider.root, y_down));
    return;
  }
  AttachOptions options;
  if (const SlotId slot = rider.draw_slot ? matcher.slot(*rig, *rider.draw_slot) : SlotId{}) options.draw_at = slot;
  child.attach(parent, bone, options);
  const InstanceRef ref = world::find(child);
  ref.block->pose.set_root(ref.lane, rider.root);
}

Restored load(World& world, const SavedState& state, const SaveNames& names) {
  world::WorldData& data = *detail::Access::data(world);
  Matcher matcher(names);
  std::vector<Character> characters;
  characters.reserve(state.characters.size());
  // An empty world takes over the count of turns, so that later pose intervals get the turns that they would have got.
  const bool takes_turns = world.size() == 0 && state.turns_given.size() == data.state.turns_given.size();
  if (takes_turns) data.state.updates = state.updates;
  for (const SavedFades& fades : state.fades) set_fades(world, fades, matcher);
  for (const SavedCharacter& saved : state.characters) characters.push_back(spawn(world, saved, matcher));
  if (takes_turns) std::ranges::copy(state.turns_given, data.state.turns_given.begin());
  for (const SavedRider& rider : state.riders) attach(rider, characters, state.y_down, matcher);

  const auto for_each_character = [&](auto visit) {
    for (std::size_t at = 0; at < characters.size(); ++at) {
      if (const InstanceRef ref = world::find(characters[at])) visit(ref, state.characters[at]);
    }
  };
  const bool same_axes = state.y_down == data.options.y_down;
  for_each_character([&](const InstanceRef& ref, const SavedCharacter& saved) {
    apply_pose_state(ref, saved, same_axes, matcher);
    ref.edit_instance().hierarchy.teleport = {0, 0};
  });
  for_each_character([](const InstanceRef& ref, const SavedCharacter& /*saved*/) {
    if (!ref.has(world::Feature::parent)) Character{ref.instance().handle}.pose();
  });
  for_each_character([&](const InstanceRef& ref, const SavedCharacter& saved) {
    apply_pose_state(ref, saved, same_axes, matcher);
    ref.edit_instance().hierarchy.teleport = saved.teleport;
  });
  add_events(data, state, characters, matcher);
  return {characters, matcher.missing()};
}

Restored restore(Character character, const SavedState& state, const SaveNames& names) {
  const InstanceRef ref = world::find(character);
  world::WorldData& data = *ref.world;
  const SavedCharacter& saved = state.characters.front();
  Matcher matcher(names);
  apply_commands(ref, saved, matcher);
  const bool rides = ref.has(world::Feature::parent);
  if (!rides) character.set_placement(saved.placement, Motion::teleport);

  const auto apply = [&] {
    apply_pose_state(ref, saved, state.y_down == data.options.y_down, matcher);
    if (rides) ref.block->pose.shift_physics(ref.lane, world::current_root(ref).origin - saved.placement.position);
  };
  apply();
  character.pose();
  apply();

  std::erase_if(data.state.pending_events, [character](const Event& event) { return event.character == character; });
  add_events(data, state, {character}, matcher);
  data.note(world::Change::lanes);
  return {{character}, matcher.missing()};
}

}  // namespace
}  // namespace marrow::save

namespace marrow {

Result<Restored> restore_state(Character character, std::span<const std::byte> bytes, const SaveNames& names) noexcept {
  const DefaultFloatEnvironment environment;
  if (!character) return Error{"cannot restore: the character does not exist"};
  if (const std::optional<Error> error = save::check_names(names)) return *error;
  const Result<save::SavedState> state = save::decode(bytes, LoadStateOptions{}.max_characters);
  if (!state) return state.error();
  if (state->whole_world) return Error{"saved state: it holds a world, and not one character"};
  return save::restore(character, *state, names);
}

Result<Restored> load_state(World& world, std::span<const std::byte> bytes, const SaveNames& names,
                            const LoadStateOptions& options) noexcept {
  const DefaultFloatEnvironment environment;
  if (const std::optional<Error> error = save::check_names(names)) return *error;
  const Result<save::SavedState> state = save::decode(bytes, options.max_characters);
  if (!state) return state.error();
  return save::load(world, *state, names);
}

}  // namespace marrow
