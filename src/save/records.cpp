// Files that were written by any release must go on loading. To change a record, raise the version in file.cpp, and
// keep reading the old layout.
#include "save/records.hpp"

#include <limits>

#include "animate/tracks.hpp"
#include "world/arguments.hpp"

namespace marrow::save {
namespace {

constexpr std::size_t max_skins = 4096;
constexpr std::size_t max_overrides = 16'384;  ///< Of each kind, on one character.
constexpr double max_clock = 1e48;             ///< One update can add the product of a time and two speeds.
constexpr double max_physics_clock = 1e30;     ///< Physics turns differences of these into floats.

static_assert(count_in<pose::PhysicsRow> == 19 && count_in<pose::ClockRow> == 2 && count_in<pose::ClassicRow> == 11,
              "These rows are saved in the order of their enumerations.");

class Records {
 public:
  explicit Records(Stream& stream) : stream_(stream) {}

  void transfer(SavedState& state, std::size_t max_characters) {
    stream_.flag(state.whole_world);
    stream_.flag(state.y_down);
    stream_.integer(state.updates);
    list(state.turns_given, "the counts of turns", max_pose_interval);
    list(state.characters, "the characters", max_characters);
    list(state.riders, "the riders");
    list(state.fades, "the rigs with fades");
    list(state.events, "the events");
  }

 private:
  template <class T>
  void list(std::vector<T>& items, std::string_view subject, std::size_t most = none) {
    stream_.list(
        items, subject, [this](T& item) { transfer(item); }, most);
  }

  template <class T>
  void transfer(std::optional<T>& value) {
    stream_.optional(value, [this](T& present) { transfer(present); });
  }

  void transfer(Name& name) { stream_.name(name); }
  void transfer(bool& flag) { stream_.flag(flag); }
  void transfer(std::uint32_t& number) { stream_.integer(number); }

  /// A float, a vector of floats, or an optional one of those.
  void floats(float& value, float least, float most, std::string_view subject) {
    stream_.number(value, least, most, subject);
  }
  template <glm::length_t size, glm::qualifier precision>
  void floats(glm::vec<size, float, precision>& value, float least, float most, std::string_view subject) {
    for (glm::length_t at = 0; at < size; ++at) floats(value[at], least, most, subject);
  }
  template <class T>
  void floats(std::optional<T>& value, float least, float most, std::string_view subject) {
    stream_.optional(value, [&](T& present) { floats(present, least, most, subject); });
  }

  template <class... T>
  void coordinates(std::string_view subject, T&... values) {
    (floats(values, -world::max_coordinate, world::max_coordinate, subject), ...);
  }
  template <class... T>
  void fractions(std::string_view subject, T&... values) {
    (floats(values, 0, 1, subject), ...);
  }
  template <class... T>
  void finite(std::string_view subject, T&... values) {
    (floats(values, std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max(), subject), ...);
  }
  template <class... T>
  void doubles(std::string_view subject, double least, double most, T&... values) {
    (stream_.number(values, least, most, subject), ...);
  }

  void transfer(SavedCharacter& character) {
    transfer(character.rig);
    stream_.integer(character.user);
    Placement& placement = character.placement;
    coordinates("a placement", placement.position, placement.scale, placement.rotation);
    transfer(character.style);
    doubles("a character's speed", 0, animate::max_amount, character.speed, character.physics_speed);
    stream_.integer(character.pose_interval);
    stream_.integer(character.updates_to_pose);
    stream_.expect(character.pose_interval >= 1 && character.pose_interval <= max_pose_interval &&
                       character.updates_to_pose < character.pose_interval,
                   "a pose interval");
    list(character.skins, "the skins worn", max_skins);
    list(character.tracks, "the tracks", max_tracks);
    for (std::size_t at = 1; at < character.tracks.size(); ++at)
      stream_.expect(character.tracks[at - 1].number < character.tracks[at].number, "the tracks", "are out of order");
    list(character.bone_overrides, "the overrides of bones", max_overrides);
    list(character.slot_overrides, "the overrides of slots", max_overrides);
    list(character.constraint_overrides, "the overrides of constraints", max_overrides);
    transfer(character.root_motion);
    coordinates("a force", character.wind, character.gravity);
    finite("a teleport", character.teleport);
    doubles("a clock of physics", 0, max_physics_clock, character.physics_clock);
    list(character.physics, "the physics constraints");
    list(character.classic_bones, "the bones");
    transfer(character.kept_pose);
  }

  void transfer(SavedPose& pose) {
    transfer(pose.root);
    list(pose.transforms, "the bones");
  }

  void transfer(pose::RootTransform& root) {
    finite("a character's transform", root.origin, root.scale, root.rotation[0], root.rotation[1]);
  }

  void transfer(Transform& bone) { finite("a bone's transform", bone[0], bone[1], bone[2]); }

  void transfer(Style& style) {
    fractions("a style's tint", style.tint);
    stream_.integer(style.layer);
    stream_.expect(style.layer < max_layers, "a style's layer");
    stream_.integer(style.order);
    stream_.integer(style.material);
    stream_.flag(style.visible);
    fractions("a style's flash", style.flash);
    coordinates("a style's depth", style.depth);
  }

  void transfer(SavedSkin& skin) {
    stream_.name(skin.name);
    stream_.flag(skin.made);
  }

  void transfer(SavedTrack& track) {
    stream_.integer(track.number);
    list(track.playing, "the clips that fade on a track", animate::max_fading_entries);
    stream_.expect(!track.playing.empty(), "a track", "plays no clip");
    list(track.queued, "the queued clips");
  }

  void transfer(SavedEntry& saved) {
    animate::TrackEntry& entry = saved.values;
    transfer(saved.clip);
    floats(saved.duration, 0, std::numeric_limits<float>::max(), "a clip's duration");
    transfer(saved.ease);
    stream_.integer(entry.tag);
    for (bool* const flag : {&entry.loop, &entry.additive, &entry.reverse, &entry.plain_rotation, &entry.masked,
                             &entry.faded_out, &entry.usual_fade})
      stream_.flag(*flag);
    doubles("a clip's speed", 0, animate::max_amount, entry.speed);
    doubles("the part of a clip that plays", 0, animate::max_amount, entry.from, entry.to);
    stream_.expect(entry.from <= entry.to, "the part of a clip that plays", "ends before it begins");
    doubles("a clip's fade", 0, animate::max_amount, entry.fade);
    doubles("a clip's weight", 0, 1, entry.weight);
    for (float* const threshold : {&entry.event_threshold, &entry.attachment_threshold, &entry.draw_order_threshold,
                                   &entry.attachment_min_weight}) {
      double stored = *threshold;
      doubles("a clip's threshold", 0, 1, stored);
      *threshold = stream_.fault().empty() ? static_cast<float>(stored) : 0;
    }
    doubles("a clip's stop time", 0, animate::never, entry.stop);
    doubles("a clip's delay", -animate::max_amount, animate::max_amount, entry.requested_delay);
    doubles("a clip's clock", 0, max_clock, entry.delay, entry.time, entry.fade_time, entry.step_from, entry.step_to);
    doubles("a clip's clock", -1, max_clock, entry.last_time);
    doubles("a clip's position", 0, 2 * animate::max_amount, entry.position);
    doubles("a clip's position", -1, 2 * animate::max_amount, entry.last_position);
    doubles("a clip's count of loops", 0, 0x1p53, entry.laps);
    list(saved.mask, "the bones of a mask");
    list(saved.rotations, "a clip's rotations");
  }

  void transfer(SavedRotation& rotation) {
    stream_.name(rotation.bone);
    finite("a blend's angle", rotation.delta);
  }

  void transfer(SavedBoneOverride& saved) {
    BoneOverride& values = saved.values;
    stream_.name(saved.bone);
    stream_.integer(values.priority);
    coordinates("a bone's override", values.position, values.rotation, values.scale, values.shear,
                values.world_position, values.aim_at);
    stream_.flag(values.additive);
    fractions("an override's weight", values.weight);
  }

  void transfer(SavedSlotOverride& saved) {
    SlotOverride& values = saved.values;
    stream_.name(saved.slot);
    stream_.integer(values.priority);
    fractions("a slot's colour", values.color, values.dark, values.tint);
    stream_.flag(values.hidden);
    transfer(values.material);
    transfer(values.attachment);
    transfer(saved.attachment);
    transfer(saved.image);
    const bool is_quad = saved.image && saved.image->quad;
    stream_.expect(int{values.attachment.has_value()} + int{saved.attachment.has_value()} + int{is_quad} <= 1,
                   "a slot's override", "chooses two attachments");
  }

  void transfer(SavedAttachment& attachment) {
    stream_.name(attachment.skin);
    stream_.name(attachment.name);
  }

  void transfer(SavedImage& saved) {
    Packing& packing = saved.values.packing;
    stream_.name(saved.texture);
    stream_.flag(saved.is_page);
    stream_.flag(saved.values.premultiplied);
    for (glm::ivec2* const pair :
         {&saved.values.page_size, &packing.position, &packing.size, &packing.original_size, &packing.stripped}) {
      stream_.integer(pair->x);
      stream_.integer(pair->y);
    }
    stream_.integer(packing.rotation);
    stream_.expect(world::is_valid(saved.values), "an image's size or rotation");
    transfer(saved.quad);
    transfer(saved.only_for);
    stream_.expect(!saved.only_for || (!saved.only_for->empty() && !saved.quad), "an image", "is for no attachment");
  }

  void transfer(Quad& quad) { coordinates("a quad", quad.size, quad.pivot, quad.rotation, quad.position); }

  void transfer(SavedConstraintOverride& saved) {
    ConstraintOverride& values = saved.values;
    stream_.name(saved.constraint);
    stream_.choice(saved.kind, ConstraintKind::slider, "a kind of constraint");
    stream_.integer(values.priority);
    for (std::optional<bool>* const flag : {&values.bend_positive, &values.stretch, &values.compress}) transfer(*flag);
    coordinates("a constraint's override", values.weight, values.mix, values.softness, values.position, values.spacing,
                values.time, values.inertia, values.strength, values.damping, values.mass, values.wind, values.gravity);
    stream_.expect(values.weight >= 0 && values.softness.value_or(0) >= 0 && values.mass.value_or(1) > 0 &&
                       world::is_fraction(values.damping.value_or(0)),
                   "a constraint's override");
  }

  void transfer(SavedRootMotion& motion) {
    stream_.name(motion.bone);
    stream_.flag(motion.axes.x);
    stream_.flag(motion.axes.y);
    finite("root motion", motion.delta);
  }

  void transfer(SavedPhysics& physics) {
    stream_.name(physics.constraint);
    for (float& value : physics.rows) finite("the state of a spring", value);
    for (double& clock : physics.clocks) doubles("a clock of physics", 0, max_physics_clock, clock);
  }

  void transfer(SavedClassicBone& bone) {
    stream_.name(bone.bone);
    for (float& value : bone.rows) finite("a bone's transform", value);
  }

  void transfer(SavedRider& rider) {
    stream_.integer(rider.character);
    stream_.integer(rider.parent);
    stream_.name(rider.bone);
    transfer(rider.draw_slot);
    transfer(rider.root);
  }

  void transfer(SavedFades& fades) {
    stream_.name(fades.rig);
    doubles("a fade", 0, animate::max_amount, fades.usual);
    list(fades.pairs, "the fades");
  }

  void transfer(SavedFade& fade) {
    stream_.name(fade.from);
    stream_.name(fade.to);
    doubles("a fade", 0, animate::max_amount, fade.seconds);
  }

  void transfer(SavedEvent& event) {
    transfer(event.character);
    transfer(event.rig);
    stream_.integer(event.user);
    stream_.choice(event.kind, EventKind::discard, "a kind of event");
    stream_.expect(event.kind != EventKind::keyed, "a kind of event");
    stream_.integer(event.track);
    transfer(event.clip);
    stream_.integer(event.tag);
  }

  Stream& stream_;
};

/// Each walk up from a character marks its path, and stops at the first mark. Meeting its own is a cycle.
bool has_cycle(const std::vector<Index>& parents) {
  std::vector<Index> marks(parents.size(), none);
  for (Index start = 0; start < parents.size(); ++start) {
    Index at = start;
    for (; at != none && marks[at] == none; at = parents[at]) marks[at] = start;
    if (at != none && marks[at] == start) return true;
  }
  return false;
}

void check_references(Stream& stream, const SavedState& state) {
  const std::size_t count = state.characters.size();
  stream.expect(state.whole_world || count == 1, "the number of characters");
  for (const SavedEvent& event : state.events)
    stream.expect(event.character ? *event.character < count : state.whole_world, "an event's character");
  std::vector<Index> parents(count, none);
  for (const SavedRider& rider : state.riders) {
    if (rider.character >= count || rider.parent >= count) return stream.expect(false, "a rider or its parent");
    stream.expect(std::exchange(parents[rider.character], rider.parent) == none, "a rider", "has two parents");
  }
  stream.expect(!has_cycle(parents), "a character", "rides on itself");
}

}  // namespace

void transfer_state(Stream& stream, SavedState& state, std::size_t max_characters) {
  Records(stream).transfer(state, max_characters);
  check_references(stream, state);
}

}  // namespace marrow::save
