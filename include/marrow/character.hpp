// One animated instance of a rig.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "marrow/atlas.hpp"
#include "marrow/geometry.hpp"
#include "marrow/ids.hpp"
#include "marrow/result.hpp"
#include "marrow/rig.hpp"
#include "marrow/tracks.hpp"

namespace marrow {

namespace detail {
struct WorldData;
struct SnapshotData;
}  // namespace detail

/// In the world, or in the bone's space for an attached character.
struct Placement {
  glm::vec2 position{0};
  glm::vec2 scale{1};  ///< Negative flips. Zero is allowed.
  float rotation = 0;  ///< Turns the finished pose about the position. Physics does not feel it.
};

/// Whether physics feels a change of position.
enum class Motion : std::uint8_t { felt, teleport };

/// Layers are numbered below this.
inline constexpr std::uint32_t max_layers = 32;

/// How a character or a sprite is drawn. Things are drawn by layer, then by y if the view sorts that layer,
/// then by `order`. Among equals sprites come first, as listed, and then characters, as spawned.
struct Style {
  glm::vec4 tint{1};  ///< Straight RGBA, 0..1.
  std::uint32_t layer = 0;
  std::int32_t order = 0;
  std::uint32_t material = 0;  ///< Your own key, for shaders. It splits batches and comes back in them.
  bool visible = true;
};

/// Replaces animated values of a bone. Constraints still act afterwards.
struct BoneOverride {
  std::optional<glm::vec2> position{};  ///< In the parent's space.
  std::optional<float> rotation{};
  std::optional<glm::vec2> scale{};
  std::optional<glm::vec2> shear{};           ///< Classic rigs have none.
  std::optional<glm::vec2> world_position{};  ///< Puts the origin on a world point. Use it on IK targets.
  std::optional<glm::vec2> aim_at{};          ///< Points the x axis at a world point.
};

struct SlotOverride {
  std::optional<glm::vec4> color{};  ///< Straight RGBA, 0..1.
  std::optional<glm::vec3> dark{};   ///< Only for a slot that has a dark colour.
  /// A name to look up in the skins worn. The empty name shows nothing.
  std::optional<std::string_view> attachment{};
  /// Stands in for the picture of whichever region or mesh the slot shows, stretched to the same size.
  std::optional<Image> image{};
};

struct ConstraintOverride {
  std::optional<float> mix{};  ///< Replaces every mix that the constraint has.
};

/// Which movement of a bone is taken out of the pose and reported instead.
struct RootMotionOptions {
  bool x = true;
  bool y = true;
};

/// An attachment in world space. The spans last until the next call on the same world or its characters.
struct Shape {
  AttachmentId attachment;
  AttachmentKind kind = AttachmentKind::region;
  /// A polygon's or mesh's vertices; a point's position; for each knot of a path, handle, knot and handle.
  std::span<const glm::vec2> points;
  std::span<const std::uint16_t> triangles;  ///< Of a region or mesh.
  float rotation = 0;                        ///< Of a point.
  bool closed = true;                        ///< False for an open path.
};

enum class BoundsOf : std::uint8_t {
  images,     ///< Regions and meshes, even transparent or clipped ones.
  hit_boxes,  ///< The editor's bounding boxes.
};

/// The whole state of a character or of a world, in memory. Saving into the same one again reuses its memory.
/// It can be restored any number of times, into the world that it came from. It keeps its rigs alive.
class Snapshot {
 public:
  Snapshot() noexcept;
  Snapshot(Snapshot&&) noexcept;
  Snapshot& operator=(Snapshot&&) noexcept;
  ~Snapshot();

 private:
  friend detail::Access;
  std::unique_ptr<detail::SnapshotData> data_;
};

/// A handle: copy it freely. Once the character is despawned or its world destroyed, every call reports
/// `Status::stale_handle`. It shares its world's rule of one thread at a time.
///
/// A command shows in the pose after the next `World::update` or `pose`. A style's layer, order and visibility show in
/// the next `World::look`, or the next draw that has no view. The rest of a style, and a slot's image, show in the next
/// `World::prepare` or `World::draw`.
/// Coordinates, scales and angles may be up to 10⁹ in size, and times and speeds up to 10¹². Angles lose their meaning
/// above 10⁷, and scales multiply along bones and riders: keep their product within a float's range.
class Character {
 public:
  Character() = default;

  /// Whether the character exists.
  explicit operator bool() const noexcept;
  friend bool operator==(Character, Character) = default;

  /// Characters attached to it stay where they are.
  Status despawn() const noexcept;

  [[nodiscard]] Query<Rig> rig() const noexcept;
  [[nodiscard]] Query<std::uint64_t> user() const noexcept;
  Status set_user(std::uint64_t user) const noexcept;

  // Place and look.

  [[nodiscard]] Query<Placement> placement() const noexcept;
  Status set_placement(const Placement& placement, Motion motion = Motion::felt) const noexcept;
  [[nodiscard]] Query<glm::vec2> position() const noexcept;
  Status set_position(glm::vec2 position, Motion motion = Motion::felt) const noexcept;

  [[nodiscard]] Query<Style> style() const noexcept;
  Status set_style(const Style& style) const noexcept;

  /// Wears these skins together, over the default skin. Later ones win.
  Status set_skins(std::span<const SkinRef> skins) const noexcept;
  Status set_skins(std::initializer_list<SkinRef> skins) const noexcept {
    return set_skins(std::span{skins.begin(), skins.size()});
  }

  /// Rides on a bone of another character in the same world, with no frame of lag.
  /// The placement is from then on in that bone's space. While the bone is inactive, the rider stays where it was.
  Status attach(Character parent, BoneRef bone) const noexcept;
  /// Stays where it is: the placement becomes the nearest one in the world.
  Status detach() const noexcept;

  // Tracks.

  /// Starts a clip now, and discards the track's queue. At most 16 clips fade on a track: one more ends the oldest.
  Status play(ClipRef clip, const PlayOptions& options = {}) const noexcept;
  /// Starts a clip after those that are playing or queued on the track.
  Status queue(ClipRef clip, const PlayOptions& options = {}) const noexcept;
  /// Fades to the lower tracks or the setup pose, and then empties the track.
  Status fade_out(double seconds, const FadeOutOptions& options = {}) const noexcept;
  /// Empties a track, or all of them, at once.
  Status clear_tracks(std::uint32_t track = all_tracks) const noexcept;

  [[nodiscard]] Query<TrackState> track(std::uint32_t track = 0) const noexcept;
  Status set_track(std::uint32_t track, const TrackChange& change) const noexcept;

  /// Scales all its clips and fades, but not its physics. 0 pauses.
  [[nodiscard]] Query<double> speed() const noexcept;
  Status set_speed(double speed) const noexcept;

  // Overrides. Each replaces the previous override of the same part, and lasts until then. `{}` clears it.

  Status override_bone(BoneRef bone, const BoneOverride& values) const noexcept;
  Status override_slot(SlotRef slot, const SlotOverride& values) const noexcept;
  Status override_constraint(ConstraintRef constraint, const ConstraintOverride& values) const noexcept;
  Status clear_overrides() const noexcept;

  /// Holds the bone at its setup position on the chosen axes. With neither axis, root motion is off.
  Status set_root_motion(BoneRef bone, const RootMotionOptions& options = {}) const noexcept;
  /// How far the clips would have moved that bone in the latest update, in the world. Add it to the position.
  [[nodiscard]] Query<glm::vec2> root_motion() const noexcept;

  // Physics.

  /// Brings every spring to rest.
  Status reset_physics() const noexcept;
  /// The directions in which wind blows and gravity pulls, with y up. They start as (1, 0) and (0, -1).
  Status set_forces(glm::vec2 wind, glm::vec2 gravity) const noexcept;

  // The pose.

  /// Poses this character and those attached to it now. No time passes and no event fires.
  Status pose() const noexcept;

  /// `Status::absent` for a bone that the skins worn leave inactive.
  [[nodiscard]] Query<Transform> bone(BoneRef bone) const noexcept;
  /// What the slot shows; or, given a name, that attachment of the skins worn, shown or not.
  [[nodiscard]] Query<Shape> shape(SlotRef slot, std::string_view attachment = {}) const noexcept;
  [[nodiscard]] Query<Box> bounds(BoundsOf what = BoundsOf::images) const noexcept;

  /// The slot of the first hit box that holds the point. A miss is `Status::absent`.
  [[nodiscard]] Query<SlotId> hit(glm::vec2 point) const noexcept;
  /// The same, for a hit box whose outline the segment meets.
  [[nodiscard]] Query<SlotId> hit(glm::vec2 from, glm::vec2 to) const noexcept;

  // Rollback.

  Status save(Snapshot& snapshot) const noexcept;
  /// Takes on the state of a saved character of the same rig, except for what it is attached to. If that differs,
  /// a rider keeps its present placement, and any other goes to where the saved one stood.
  Status restore(const Snapshot& snapshot) const noexcept;

 private:
  friend detail::Access;

  std::uintptr_t world_ = 0;
  std::uint32_t index_ = 0;
  std::uint32_t generation_ = 0;
};

}  // namespace marrow
