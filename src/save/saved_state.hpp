// What a file of saved state holds, as plain values. Parts of a rig are named, never numbered, so that they can be
// found in an edited rig. No name is owned: it lies in a rig, in the game's `SaveNames` or in the file's bytes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "animate/track_entry.hpp"
#include "marrow/character.hpp"
#include "pose/pose_block.hpp"

namespace marrow::save {

using Name = std::string_view;

/// See `Tracks::rotation_deltas`.
struct SavedRotation {
  Name bone{};
  float delta = 0;
};

struct SavedEntry {
  std::optional<Name> clip{};  ///< Empty for the fade to or from nothing.
  float duration = 0;          ///< The clip's, to tell whether it has been edited.
  std::optional<Name> ease{};
  animate::TrackEntry values{};  ///< Its pointers, track number, queue and `next_key` mean nothing.
  std::vector<Name> mask{};
  std::vector<SavedRotation> rotations{};
};

struct SavedTrack {
  std::uint8_t number = 0;
  std::vector<SavedEntry> playing{};  ///< Oldest first.
  std::vector<SavedEntry> queued{};
};

struct SavedSkin {
  Name name{};
  bool made = false;  ///< It is a `Skin`, and not one of the rig's.
};

struct SavedBoneOverride {
  Name bone{};
  BoneOverride values{};
};

struct SavedAttachment {
  Name skin{};
  Name name{};
};

struct SavedImage {
  Name texture{};
  bool is_page = false;  ///< The name is that of one of the rig's pages.
  Image values{};        ///< Its texture means nothing.
  std::optional<Quad> quad{};
  std::optional<Name> only_for{};
};

struct SavedSlotOverride {
  Name slot{};
  SlotOverride values{};  ///< Its attachment id and all that concerns an image mean nothing: they are below.
  std::optional<SavedAttachment> attachment{};
  std::optional<SavedImage> image{};
};

struct SavedConstraintOverride {
  Name constraint{};
  ConstraintKind kind = ConstraintKind::ik;
  ConstraintOverride values{};
};

struct SavedRootMotion {
  Name bone{};
  RootMotionOptions axes{};
  glm::vec2 delta{0};
};

struct SavedPhysics {
  Name constraint{};
  std::array<float, count_in<pose::PhysicsRow>> rows{};
  std::array<double, count_in<pose::ClockRow>> clocks{};
};

struct SavedClassicBone {
  Name bone{};
  std::array<float, count_in<pose::ClassicRow>> rows{};
};

/// The pose of a character with a pose interval. It is of an earlier time, and so cannot be worked out again.
struct SavedPose {
  pose::RootTransform root{};
  std::vector<std::optional<Transform>> transforms{};  ///< See `Layout::transforms`. Empty for an inactive bone.
};

struct SavedCharacter {
  std::optional<Name> rig{};
  std::uint64_t user = 0;
  Placement placement{};
  Style style{};
  double speed = 1;
  double physics_speed = 1;
  std::uint32_t pose_interval = 1;
  std::uint32_t updates_to_pose = 0;
  std::vector<SavedSkin> skins{};
  std::vector<SavedTrack> tracks{};
  std::vector<SavedBoneOverride> bone_overrides{};
  std::vector<SavedSlotOverride> slot_overrides{};
  std::vector<SavedConstraintOverride> constraint_overrides{};
  std::optional<SavedRootMotion> root_motion{};
  glm::vec2 wind{1, 0};
  glm::vec2 gravity{0, -1};
  glm::vec2 teleport{0};  ///< See `Hierarchy::teleport`.
  double physics_clock = 0;
  std::vector<SavedPhysics> physics{};
  std::vector<SavedClassicBone> classic_bones{};
  std::optional<SavedPose> kept_pose{};
};

/// One character attached to another. Both are positions in `SavedState::characters`.
struct SavedRider {
  Index character = 0;
  Index parent = 0;
  Name bone{};
  std::optional<Name> draw_slot{};
  pose::RootTransform root{};  ///< As last posed. It stays there if its bone is inactive or gone.
};

struct SavedFade {
  Name from{};
  Name to{};
  double seconds = 0;
};

struct SavedFades {
  Name rig{};
  double usual = 0;
  std::vector<SavedFade> pairs{};
};

/// An event that a command has raised and no update has delivered. None of those is keyed.
struct SavedEvent {
  std::optional<Index> character{};  ///< Empty if it has been despawned,
  std::optional<Name> rig{};         ///< and then this is its rig, if that is known.
  std::uint64_t user = 0;
  EventKind kind = EventKind::start;
  std::uint8_t track = 0;
  std::optional<Name> clip{};
  Tag tag = 0;
};

struct SavedState {
  bool whole_world = false;  ///< Otherwise it is one character.
  bool y_down = false;
  std::uint64_t updates = 0;  ///< See `State::updates`, and `State::turns_given` for the next.
  std::vector<Index> turns_given{};
  std::vector<SavedCharacter> characters{};  ///< In the order spawned.
  std::vector<SavedRider> riders{};          ///< Those of one parent are in the order attached.
  std::vector<SavedFades> fades{};
  std::vector<SavedEvent> events{};
};

}  // namespace marrow::save
