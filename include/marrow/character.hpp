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
#include "marrow/overrides.hpp"
#include "marrow/result.hpp"
#include "marrow/rig.hpp"
#include "marrow/skin.hpp"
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

inline constexpr std::uint32_t max_pose_interval = 1000;

/// How a character or a sprite is drawn. Things are drawn by layer, then by y if the view sorts that layer,
/// then by `order`. Among equals sprites come first, as listed, and then characters, as spawned.
struct Style {
  glm::vec4 tint{1};  ///< Straight RGBA, 0..1.
  std::uint32_t layer = 0;
  std::int32_t order = 0;
  std::uint32_t material = 0;  ///< Your own key, for shaders. It splits batches and comes back in them.
  bool visible = true;
  /// Blends toward a flat colour, as for a hit: RGB, and how far, 0..1. It needs two colours in the vertex.
  glm::vec4 flash{0};
  float depth = 0;  ///< The z of its vertices, if they have one. See `VertexFormat::z`. It does not change the order.
};

struct AttachOptions {
  /// A slot of the parent. The character is then drawn just in front of it, among the parent's slots, and the parent's
  /// layer, order and depth place them both. A view with `ViewOptions::parts` draws what it lists instead.
  std::optional<SlotRef> draw_at{};
};

/// Which movement of a bone is taken out of the pose and reported instead.
struct RootMotionOptions {
  bool x = true;
  bool y = true;
};

/// An attachment in world space. The spans last until the next call on the same world or its characters.
struct Shape {
  AttachmentId attachment;  ///< Empty for a quad, and for an attachment of a `Skin`.
  AttachmentKind kind = AttachmentKind::region;
  /// A polygon's or mesh's vertices; a point's position; for each knot of a path, handle, knot and handle.
  std::span<const glm::vec2> points;
  std::span<const std::uint16_t> triangles;  ///< Of a region or mesh.
  float rotation = 0;                        ///< Of a point.
  bool closed = true;                        ///< False for an open path.
};

enum class BoundsOf : std::uint8_t {
  images,     ///< Regions, meshes and quads that are not hidden, even transparent or clipped ones.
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
/// the next `World::look`, or the next draw that has no view. The rest of a style, and a slot's image, material and
/// hiding, show in the next `World::prepare` or `World::draw`. Coordinates, scales and angles may be up to 10⁹ in size,
/// and times and speeds up to 10¹². Angles lose their meaning above 10⁷, and scales multiply along bones and riders:
/// keep their product within a float's range.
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

  /// The skins worn, as given, with both ids and names. The span lasts until the next such call on the same world.
  [[nodiscard]] Query<std::span<const SkinRef>> skins() const noexcept;

  /// Rides on a bone of another character in the same world, with no frame of lag.
  /// The placement is from then on in that bone's space. While the bone is inactive, the rider stays where it was.
  Status attach(Character parent, BoneRef bone, const AttachOptions& options = {}) const noexcept;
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

  /// A clip that waits on a track, counted from 0 for the next.
  [[nodiscard]] Query<TrackState> queued(std::uint32_t track, std::uint32_t position) const noexcept;
  /// The clip with that `PlayOptions::tag`, be it playing, fading out or queued. If several have it, the newest on the
  /// highest track.
  [[nodiscard]] Query<TrackState> tagged(Tag tag) const noexcept;
  Status set_tagged(Tag tag, const TrackChange& change) const noexcept;
  /// Removes every queued clip with that tag, and the clips behind move up. `Status::absent` if none is queued.
  Status cancel(Tag tag) const noexcept;

  /// Scales all its clips and fades, but not its physics. 0 pauses.
  [[nodiscard]] Query<double> speed() const noexcept;
  Status set_speed(double speed) const noexcept;
  /// Scales the time that its physics sees. Set both speeds for slow motion, or to 0 to freeze it.
  [[nodiscard]] Query<double> physics_speed() const noexcept;
  Status set_physics_speed(double speed) const noexcept;

  /// Poses it in only one of every `updates`, 1 to `max_pose_interval`, as for a distant character. In between, its
  /// last pose moves with its position. Its clocks and events stay exact. Characters take turns, so each update does an
  /// even share. It is still posed whenever it turns or changes scale, and while it has root motion or is attached.
  Status set_pose_interval(std::uint32_t updates) const noexcept;
  [[nodiscard]] Query<std::uint32_t> pose_interval() const noexcept;

  // Overrides. See overrides.hpp.

  Status override_bone(BoneRef bone, const BoneOverride& values) const noexcept;
  Status override_slot(SlotRef slot, const SlotOverride& values) const noexcept;
  Status override_constraint(ConstraintRef constraint, const ConstraintOverride& values) const noexcept;
  Status clear_overrides() const noexcept;
  /// The spans last until the next command on the same world. Their texts belong to the rig or a skin.
  [[nodiscard]] Query<Overrides> overrides() const noexcept;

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
  /// The bone as its clips leave it, before overrides and constraints. This and the next two work out the character's
  /// clips again, once for any number of reads in a row, and so they show the commands given since the last update.
  [[nodiscard]] Query<LocalTransform> local(BoneRef bone) const noexcept;
  [[nodiscard]] Query<SlotValues> slot(SlotRef slot) const noexcept;
  [[nodiscard]] Query<ConstraintValues> constraint(ConstraintRef constraint) const noexcept;
  /// Every slot, back to front. The span lasts until the next such call on the same world.
  [[nodiscard]] Query<std::span<const SlotId>> draw_order() const noexcept;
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
