// What a skeleton file says, in one form for every version and encoding.
//
// Readers fill in defaults, apply the load scale, turn names into indices and bring older forms up to date.
// `compile::check` then proves every index and size, so that nothing after it has to.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/version.hpp"
#include "marrow/rig.hpp"
#include "rig/keys.hpp"
#include "rig/settings.hpp"

namespace marrow::format {

// A rig keeps these as they are read.
using rig::EventKey;
using rig::Ik;
using rig::Inherit;
using rig::Mapping;
using rig::OrderOffset;
using rig::Path;
using rig::PathRotation;
using rig::Physics;
using rig::Property;
using rig::ScaleY;
using rig::SequenceKey;
using rig::SequenceMode;
using rig::Slider;
using rig::Spacing;
using rig::Transform;

struct Bone {
  std::string_view name;
  Index parent = none;
  float length = 0;
  glm::vec2 position{0};
  float rotation = 0;
  glm::vec2 scale{1};
  glm::vec2 shear{0};
  Inherit inherit = Inherit::normal;
  bool skin_only = false;

  // Only in versions with `Traits::inherit_flags` or `bone_flips`.
  bool inherit_scale = true;
  bool inherit_rotation = true;
  bool flip_x = false;
  bool flip_y = false;
};

struct Slot {
  std::string_view name;
  Index bone = none;
  glm::vec4 color{1};
  std::optional<glm::vec3> dark{};
  std::string_view attachment{};  ///< Empty for none.
  Blend blend = Blend::normal;
};

struct Constraint {
  std::string_view name;
  bool skin_only = false;
  std::span<const Index> bones{};  ///< Those that it moves: one for physics, none for a slider.
  rig::ConstraintSettings settings{};
};

struct Influence {
  Index bone = none;
  glm::vec2 position{0};
  float weight = 1;
};

/// Either `positions`, in the slot's bone, or `influences` with the number that each vertex has.
struct Vertices {
  std::span<const glm::vec2> positions{};
  std::span<const std::uint32_t> influence_counts{};
  std::span<const Influence> influences{};

  [[nodiscard]] bool weighted() const { return !influence_counts.empty(); }
  [[nodiscard]] std::size_t size() const { return weighted() ? influence_counts.size() : positions.size(); }
  /// The length of a whole deform key.
  [[nodiscard]] std::size_t coordinates() const { return 2 * (weighted() ? influences.size() : positions.size()); }
};

struct Sequence {
  std::int32_t count = 1;
  std::int32_t start = 1;
  std::int32_t digits = 0;
  std::int32_t setup = 0;
};

struct Attachment {
  std::string_view name;  ///< The placeholder name.
  Index skin = none;
  Index slot = none;
  AttachmentKind kind = AttachmentKind::region;

  // Regions and meshes.
  std::string_view path{};
  glm::vec4 color{1};
  std::optional<Sequence> sequence{};  ///< Only if the regions' names are numbered.

  // Regions; points have the first two.
  glm::vec2 position{0};
  float rotation = 0;
  glm::vec2 scale{1};
  glm::vec2 size{0};

  // All but regions and points. A linked mesh has the very spans of the mesh at the end of its links.
  Vertices vertices{};
  std::span<const glm::vec2> uvs{};
  std::span<const std::uint16_t> triangles{};
  Index linked_to = none;  ///< Its direct source.
  bool inherits_timelines = false;
  Index geometry_of = none;  ///< The end of that chain of links.

  // Paths.
  bool closed = false;
  bool constant_speed = true;
  std::span<const float> lengths{};

  // Clipping.
  Index end_slot = none;
  bool convex = false;
  bool inverse = false;
};

struct Skin {
  std::string_view name;
  std::span<const Index> bones{};
  std::span<const Index> constraints{};
};

struct Event {
  std::string_view name;
  std::string_view audio{};
  EventKey defaults{};  ///< Its time and event mean nothing.
};

/// What the editor says of the export. No pose depends on it, so a reader leaves out a value that it cannot use
/// instead of refusing the file, and `compile::check` does not look at the numbers.
struct Header {
  glm::vec2 position{0};  ///< Of the lower left corner of the setup pose's bounds.
  glm::vec2 size{0};
  float fps = ExportInfo{}.fps;
  std::string_view hash{};
  std::string_view images{};
  std::string_view audio{};
};

/// What a timeline of numbers keys, with its channels where there are several.
enum class Keyed : std::uint8_t {
  // Of a bone, relative to the setup pose as in the file. With `Traits::rotation_short_way`, each
  // angle after the first is unwrapped to lie the short way from the one before.
  rotate,
  translate,  // x, y
  translate_x,
  translate_y,
  scale,  // x, y
  scale_x,
  scale_y,
  shear,  // x, y
  shear_x,
  shear_y,
  inherit,  // stepped: an `Inherit`
  flip_x,   // stepped: 0 or 1
  flip_y,   // stepped: 0 or 1
  // Of a slot.
  rgba,
  rgb,
  alpha,
  rgba2,  // r, g, b, a, then dark r, g, b
  rgb2,   // r, g, b, then dark r, g, b
  // Of a constraint.
  ik,         // mix, softness
  ik_flags,   // stepped: bend (1 or -1), compress, stretch (0 or 1)
  transform,  // the six mixes, in the order of `Property`
  path_position,
  path_spacing,
  path_mix,  // rotation, x, y
  // Of a physics constraint, or of none for a global timeline.
  inertia,
  strength,
  damping,
  mass,
  wind,
  gravity,
  physics_mix,
  slider_time,
  slider_mix,
};

constexpr std::size_t channel_count(Keyed keyed) {
  switch (keyed) {
    case Keyed::translate:
    case Keyed::scale:
    case Keyed::shear:
    case Keyed::ik: return 2;
    case Keyed::rgb:
    case Keyed::ik_flags:
    case Keyed::path_mix: return 3;
    case Keyed::rgba: return 4;
    case Keyed::rgb2:
    case Keyed::transform: return 6;
    case Keyed::rgba2: return 7;
    default: return 1;
  }
}

enum class Curve : std::uint8_t { linear, stepped, bezier };

/// A Bézier key's control points, each an absolute (time, value).
struct Handles {
  glm::vec2 out{0};
  glm::vec2 in{0};
};

/// The keys of one timeline, in time order. There is at least one.
struct Curves {
  std::span<const float> times{};
  std::span<const Curve> kinds{};  ///< How each key goes on to the next. The last is ignored.
  std::span<float> values{};       ///< [key][channel]
  std::span<Handles> handles{};    ///< [key][channel]. Read only for Bézier keys; empty if there are none.
};

struct CurveTimeline {
  Keyed keyed = Keyed::rotate;
  Index target = none;
  Curves curves{};
};

struct AttachmentTimeline {
  Index slot = none;
  std::span<const float> times{};
  std::span<const std::string_view> names{};  ///< Empty for none.
};

/// Offsets from the setup shape. All but this run of coordinates are 0.
struct DeformKey {
  std::uint32_t first = 0;
  std::span<const float> offsets{};
};

struct DeformTimeline {
  Index attachment = none;
  Curves progress{};  ///< It has no values: between any two keys it goes from 0 to 1.
  std::span<const DeformKey> keys{};
};

struct SequenceTimeline {
  Index attachment = none;
  std::span<const SequenceKey> keys{};
};

struct OrderKey {
  float time = 0;
  std::span<const OrderOffset> offsets{};
};

struct OrderTimeline {
  std::span<const Index> folder{};  ///< Its slots, or empty for the whole draw order.
  std::span<const OrderKey> keys{};
};

struct ResetTimeline {
  Index constraint = none;  ///< None resets all.
  std::span<const float> times{};
};

/// Each list is in the order that its timelines apply.
struct Animation {
  std::string_view name;
  std::vector<CurveTimeline> curves{};
  std::vector<AttachmentTimeline> attachments{};
  std::vector<DeformTimeline> deforms{};
  std::vector<SequenceTimeline> sequences{};
  std::vector<OrderTimeline> orders{};
  std::vector<ResetTimeline> resets{};
  std::span<const EventKey> events{};
};

/// Its spans and names point into `storage` or into the file's bytes.
struct Description {
  std::unique_ptr<std::pmr::monotonic_buffer_resource> storage =
      std::make_unique<std::pmr::monotonic_buffer_resource>();

  Traits traits{};  ///< Of the version that wrote the file.
  std::string_view version_text{};
  float reference_scale = 100;
  Header header{};

  std::vector<Bone> bones{};
  std::vector<Slot> slots{};
  std::vector<Constraint> constraints{};  ///< In the order that they run.
  std::vector<Skin> skins{};
  Index default_skin = none;
  std::vector<Attachment> attachments{};  ///< By skin.
  std::vector<Event> events{};
  std::vector<Animation> animations{};

  std::vector<std::string> warnings{};
};

}  // namespace marrow::format
