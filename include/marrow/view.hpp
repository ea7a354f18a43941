// What one camera sees, culled and sorted once for all its layers and passes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "marrow/atlas.hpp"
#include "marrow/character.hpp"
#include "marrow/geometry.hpp"
#include "marrow/rig.hpp"

namespace marrow {

namespace detail {
struct ViewData;
}

/// A textured rectangle that shares the characters' batches and draw order: a tile, a tree, a wall.
struct Sprite {
  Image image{};
  glm::vec2 position{0};
  glm::vec2 size{1};   ///< Of the whole picture, in world units. Negative flips.
  glm::vec2 pivot{0};  ///< The point of the picture at `position`: (0, 0) is its bottom left, (1, 1) its top right.
  float rotation = 0;  ///< About the pivot.
  Blend blend = Blend::normal;
  Style style{};
};

/// A stretch of one character's present draw order. To draw your own things behind the slot `hand`, draw
/// `{.before = hand}`, then yours, then `{.from = hand}`. An empty id leaves that end open.
struct Part {
  Character character;
  SlotId from{};
  SlotId before{};
};

struct ViewOptions {
  /// Leaves out what lies outside. Characters are culled only once their rig has `World::set_bounds`.
  std::optional<Box> area{};
  /// They are read again by `World::prepare`, so keep them as they are for as long as the view is in use.
  std::span<const Sprite> sprites{};
  /// Bit n draws layer n from the top of the screen down, by position. Attached characters sort with their carrier.
  std::uint32_t y_sorted_layers = 0;
  /// These instead of the world's characters. Among equals they are drawn as listed.
  std::optional<std::span<const Part>> parts{};
};

/// Filled by `World::look`, and good until the world's next update, spawn, despawn or restore. It reuses its memory.
class View {
 public:
  /// Null means the heap.
  explicit View(std::pmr::memory_resource* memory = nullptr) noexcept;
  View(View&&) noexcept;
  View& operator=(View&&) noexcept;
  ~View();

  /// How many were not culled.
  [[nodiscard]] std::size_t character_count() const noexcept;
  [[nodiscard]] std::size_t sprite_count() const noexcept;

 private:
  friend detail::Access;
  std::unique_ptr<detail::ViewData> data_;
};

/// The room that a rig's images take, in any of its skins, at the origin with y up and a scale of 1.
///
/// A view uses a clip's box only for a character that plays that clip alone, with nothing on top of it. It culls every
/// other character by its pose, so fades, layers, physics and overrides need no margin.
struct RigBounds {
  Box setup;
  std::vector<Box> clips;  ///< One for each of `Rig::clips`.
  /// Added on every side, for what falls between the times that were measured, and for anything that you draw round a
  /// character, such as an outline.
  float margin = 0;
  /// False if some clips were not measured, and have the setup pose's box. Views then cull by pose alone.
  bool complete = true;
  /// The furthest that any bone gets from the origin, and the most that any stretches its images. They let a view leave
  /// a distant character unposed even though it shows images that were not measured. A negative value means unknown.
  float bone_distance = -1;
  float bone_scale = -1;
};

/// Plays every clip in every skin, which takes far longer than loading. Any thread may call it.
/// The margin comes out as a tenth of the setup pose's longer side, or of the clips' if that pose shows nothing.
/// The work is limited to 500 bones, slots or vertices for each byte of the rig. Past that, the result is not
/// `complete`.
[[nodiscard]] RigBounds measure_bounds(const Rig& rig) noexcept;

}  // namespace marrow
