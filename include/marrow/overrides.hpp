// What a game does to a character's bones, slots and constraints on top of its clips, and what it can read of them.
//
// An override lasts until it is replaced. Each has a `priority`: a new one replaces only that of the same part and
// priority, and those of one part apply one after another, lowest first. So two systems that use different priorities
// never erase each other. An override that sets nothing, such as `{}` or `{.priority = 2}`, removes that one.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <span>
#include <string_view>

#include "marrow/atlas.hpp"
#include "marrow/ids.hpp"
#include "marrow/rig.hpp"

namespace marrow {

/// Replaces or adjusts animated values of a bone. Constraints still act afterwards.
/// The members in the parent's space apply first, then `world_position`, then `aim_at`. An additive rotation also turns
/// the bone on from where an `aim_at` of the same or a lower priority has pointed it. Several aims blend their points.
struct BoneOverride {
  std::optional<glm::vec2> position{};  ///< In the parent's space.
  std::optional<float> rotation{};
  std::optional<glm::vec2> scale{};
  std::optional<glm::vec2> shear{};           ///< Rigs of 2.1 and older have none.
  std::optional<glm::vec2> world_position{};  ///< Puts the origin on a world point. Use it on IK targets.
  std::optional<glm::vec2> aim_at{};          ///< Points the x axis at a world point.
  /// Adds the values to the animated ones, scale too, and makes `world_position` an offset in the world.
  bool additive = false;
  /// From 0, the animated pose, to 1. Angles blend the short way round. World points blend from under parents that
  /// have already moved, so along a chain of bones the members in the parent's space blend more evenly.
  float weight = 1;
  std::int32_t priority = 0;
};

/// Where a rectangular image lies in the space of its slot's bone.
struct Quad {
  glm::vec2 size{1};      ///< Of the whole image. Negative flips.
  glm::vec2 pivot{0.5F};  ///< The point of the image at `position`: (0, 0) is its bottom left, (1, 1) its top right.
  float rotation = 0;     ///< About the pivot.
  glm::vec2 position{0};
};

struct SlotOverride {
  std::optional<glm::vec4> color{};  ///< Replaces the animated colour. Straight RGBA, 0..1.
  std::optional<glm::vec3> dark{};   ///< Replaces the dark colour. It needs two colours in the vertex.
  /// A name to look up in the skins worn. The empty name shows nothing.
  std::optional<std::string_view> attachment{};
  /// Stands in for the image of whichever region or mesh the slot shows, stretched to the same size.
  std::optional<Image> image{};
  std::optional<glm::vec4> tint{};  ///< Multiplies the colour. Straight RGBA, 0..1.
  /// The slot draws and clips nothing. Its hit box, point or path still works.
  bool hidden = false;
  std::optional<std::uint32_t> material{};  ///< In place of the character's `Style::material`.
  /// Instead of `attachment`: any of the slot's attachments, in a skin that is worn or not. The bones that it needs
  /// become active.
  AttachmentId attachment_id{};
  /// With `image`: the slot shows the image as this rectangle, in place of any attachment.
  std::optional<Quad> quad{};
  /// With `image`: only the attachments of this name get it, and the slot's others keep their own.
  std::optional<std::string_view> image_for{};
  std::int32_t priority = 0;
};

/// Each member but the mixes belongs to one kind of constraint. Setting one that the constraint does not use gives
/// `Status::no_effect`, and changes nothing.
struct ConstraintOverride {
  std::optional<float> mix{};  ///< Replaces every mix that the constraint has, even those that the artist left at 0.
  float weight = 1;            ///< Multiplies the mixes. Use this to fade a constraint in and out.

  // IK. Bend and softness need two bones, and compress needs one. Rigs of 2.1 and older have only bend.
  std::optional<bool> bend_positive{};
  std::optional<float> softness{};
  std::optional<bool> stretch{};
  std::optional<bool> compress{};

  // Path. Each is a length or a fraction, as the constraint's modes in the editor say.
  std::optional<float> position{};
  std::optional<float> spacing{};

  std::optional<float> time{};  ///< Of a slider that no bone drives.

  // Physics.
  std::optional<float> inertia{};
  std::optional<float> strength{};
  std::optional<float> damping{};  ///< 0..1.
  std::optional<float> mass{};     ///< Above 0.
  std::optional<float> wind{};
  std::optional<float> gravity{};

  std::int32_t priority = 0;
};

template <class Info, class Values>
struct OverrideOf {
  Id<Info> part;
  Values values;
};

/// Every override in force, sorted by part and then by priority.
struct Overrides {
  std::span<const OverrideOf<BoneInfo, BoneOverride>> bones;
  std::span<const OverrideOf<SlotInfo, SlotOverride>> slots;
  std::span<const OverrideOf<ConstraintInfo, ConstraintOverride>> constraints;
};

/// A bone's values in its parent's space.
struct LocalTransform {
  glm::vec2 position{0};
  float rotation = 0;
  glm::vec2 scale{1};
  glm::vec2 shear{0};
};

/// A slot as its clips and overrides leave it.
struct SlotValues {
  glm::vec4 color{1};  ///< Straight RGBA, before the attachment's own colour and the character's style.
  glm::vec3 dark{0};
  AttachmentId attachment{};   ///< Empty for nothing, for a quad, and for an attachment of a `Skin`.
  std::string_view name = "";  ///< The attachment's, null-terminated. Empty for nothing and for a quad.
  bool hidden = false;
};

/// A constraint as its clips and overrides leave it. The members of other kinds keep their defaults.
struct ConstraintValues {
  ConstraintKind kind = ConstraintKind::ik;
  bool active = true;  ///< False if it needs a skin that is not worn.
  /// A transform constraint's are rotation, x, y, scale x, scale y and shear y. A path's are the first three of those.
  /// The other kinds have one.
  std::array<float, 6> mixes{};
  bool bend_positive = true;
  float softness = 0;
  bool stretch = false;
  bool compress = false;
  float position = 0;
  float spacing = 0;
  float time = 0;  ///< Not used by a slider that a bone drives.
  float inertia = 0;
  float strength = 0;
  float damping = 0;
  float mass = 0;
  float wind = 0;
  float gravity = 0;
};

}  // namespace marrow
