// What a skeleton file says, in one form for every version and encoding.
//
// Readers fill in defaults, apply the load scale, turn names into indices and bring older forms up to date.
// `rig::check` then proves every index and size, so that nothing after it has to.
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
#include <variant>
#include <vector>

#include "marrow/rig.hpp"

namespace marrow::format {

/// What becomes of the y scale when a constraint changes the x scale.
enum class ScaleY : std::uint8_t { none, uniform, volume };

/// A position in one of the description's lists.
using Index = std::uint32_t;
inline constexpr Index none = UINT32_MAX;

enum class Version : std::uint8_t { classic, v3_8, v4_0, v4_1, v4_2, v4_3 };

enum class Inherit : std::uint8_t { normal, only_translation, no_rotation, no_scale, no_scale_or_reflection };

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

  // Classic files only.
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

struct Ik {
  Index target = none;
  float mix = 1;
  float softness = 0;
  bool bend_positive = true;
  bool compress = false;
  bool stretch = false;
  ScaleY scale_y = ScaleY::none;
};

/// What transform constraints and sliders read from a bone. It indexes `Transform::offsets` and `mixes`.
enum class Property : std::uint8_t { rotation, x, y, scale_x, scale_y, shear_y };

/// target = to_origin + factor * (source - from_origin)
struct Mapping {
  Property from = Property::rotation;
  Property to = Property::rotation;
  float from_origin = 0;
  float to_origin = 0;
  float factor = 1;
  float to_limit = 1;
};

struct Transform {
  Index source = none;
  bool local_source = false;  ///< Before 4.3 both are the file's `local`,
  bool local_target = false;
  bool additive = false;  ///< and this is its `relative`.
  bool clamp = false;
  std::array<float, 6> offsets{};
  std::array<float, 6> mixes{};
  std::span<const Mapping> mappings{};  ///< 4.3 only, in file order.
};

enum class Spacing : std::uint8_t { length, fixed, percent, proportional };
enum class PathRotation : std::uint8_t { tangent, chain, chain_scale };

struct Path {
  Index slot = none;
  bool percent_position = true;
  Spacing spacing_mode = Spacing::length;
  PathRotation rotation_mode = PathRotation::tangent;
  float rotation = 0;
  float position = 0;
  float spacing = 0;
  float mix_rotation = 1;
  glm::vec2 mix_position{1};
};

struct Physics {
  float x = 0;
  float y = 0;
  float rotation = 0;
  float scale_x = 0;
  float shear_x = 0;
  float limit = 5000;
  std::int32_t steps_per_second = 60;
  ScaleY scale_y = ScaleY::none;
  /// Inertia, strength, damping, mass (never its inverse), wind, gravity and mix: the order of their `Keyed` kinds.
  std::array<float, 7> values{};
  std::array<bool, 7> global{};
};

struct Slider {
  Index animation = none;
  bool additive = false;
  bool loop = false;
  float time = 0;
  float mix = 1;

  /// With a bone: time = to_origin + factor * (property - from_origin).
  Index bone = none;
  Property property = Property::rotation;
  bool local = false;
  float from_origin = 0;
  float to_origin = 0;
  float factor = 1;
};

struct Constraint {
  std::string_view name;
  bool skin_only = false;
  std::span<const Index> bones{};  ///< Those that it moves: one for physics, none for a slider.
  std::variant<Ik, Transform, Path, Physics, Slider> settings{};  ///< In the order of `ConstraintKind`.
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
};

/// What a timeline of numbers keys, with its channels where there are several.
enum class Keyed : std::uint8_t {
  // Of a bone, relative to the setup pose as in the file. Before 4.0, each angle after the first is unwrapped to
  // lie the short way from the one before.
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

/// Every list has at least one key.
struct Curves {
  std::span<const float> times{};
  std::span<const Curve> kinds{};      ///< How each key goes on to the next. The last is ignored.
  std::span<const float> values{};     ///< [key][channel]
  std::span<const Handles> handles{};  ///< [key][channel]. Read only for Bézier keys; empty if there are none.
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

enum class SequenceMode : std::uint8_t { hold, once, loop, pingpong, once_reverse, loop_reverse, pingpong_reverse };

struct SequenceKey {
  float time = 0;
  SequenceMode mode = SequenceMode::hold;
  std::int32_t index = 0;
  float delay = 0;
};

struct SequenceTimeline {
  Index attachment = none;
  std::span<const SequenceKey> keys{};
};

/// Moves one item of a list: of all the slots, or of a folder's.
struct OrderOffset {
  Index item = none;
  std::int32_t offset = 0;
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

struct EventKey {
  float time = 0;
  Index event = none;
  std::int32_t integer = 0;
  float number = 0;
  std::string_view text{};
  float volume = 1;
  float balance = 0;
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

  Version version = Version::v4_2;
  std::string_view version_text{};
  float reference_scale = 100;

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
