// One frame of the town, with each of Marrow's techniques behind a switch.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <marrow/world.hpp>

#include "citizens.hpp"
#include "common/assets.hpp"
#include "map.hpp"
#include "scenery.hpp"

namespace town {

/// None of them changes the picture by more than rounding.
struct Techniques {
  bool culling = true;           ///< Off: every character is posed and drawn, and every prepared sprite.
  bool shared_view = true;       ///< Off: each layer is culled and drawn on its own.
  bool regions = true;           ///< Off: the whole map is prepared at the start.
  bool batched_sprites = true;   ///< Off: sprites break the characters' batches, as a second renderer would.
  bool several_textures = true;  ///< Off: one texture to a batch.
  bool merged_additive = true;   ///< Off: a sword's glow is a batch of its own.
  bool compact_vertices = true;  ///< Off: positions and texture coordinates are floats.
  bool threads = true;           ///< Off: one, instead of one for each core up to four.
  bool frame_budget = true;      ///< Off: every job ends in the frame that asked for it.
  bool short_keys = true;        ///< Off: keys are floats.
};

struct Switch {
  const char* name;
  bool Techniques::*on;
};

inline constexpr std::array switches{
    Switch{"culling", &Techniques::culling},
    Switch{"one view for all layers", &Techniques::shared_view},
    Switch{"regions on demand", &Techniques::regions},
    Switch{"sprites in the batches", &Techniques::batched_sprites},
    Switch{"several textures", &Techniques::several_textures},
    Switch{"merged additive", &Techniques::merged_additive},
    Switch{"compact vertices", &Techniques::compact_vertices},
    Switch{"threads", &Techniques::threads},
    Switch{"frame budget", &Techniques::frame_budget},
    Switch{"16-bit keys", &Techniques::short_keys},
};

inline constexpr float frame_seconds = 1.0F / 60;
/// How much of the town a camera sees, unless it zooms.
inline constexpr glm::vec2 view_size{5760, 3240};

/// Where a camera that circles the town is at a time.
glm::vec2 tour(float seconds);

inline marrow::Box area_around(glm::vec2 centre, glm::vec2 size = view_size) {
  return {centre - size / 2.0F, centre + size / 2.0F};
}

class Town {
 public:
  /// Draws one pass, with `World::draw` or a renderer.
  using Pass = std::function<void(marrow::World&, const marrow::DrawOptions&)>;

  /// The citizens arrive over the first updates. The assets must outlive the town.
  Town(samples::Assets& assets, std::size_t population, const Techniques& techniques);

  void update(float seconds);
  /// Lets everyone arrive and set off, with no frame budget, so the result does not depend on the machine's speed.
  void settle();
  void draw(const marrow::Box& area, const Pass& pass);

  [[nodiscard]] marrow::World& world() { return world_; }
  [[nodiscard]] Citizens& citizens() { return citizens_; }
  [[nodiscard]] const marrow::View& view() const { return view_; }
  [[nodiscard]] std::size_t rig_bytes() const { return rig_bytes_; }
  [[nodiscard]] std::size_t sprite_bytes() const { return scenery_.bytes(); }

 private:
  void update(float seconds, double budget);
  [[nodiscard]] marrow::DrawOptions draw_options() const;

  Techniques techniques_;
  Map map_;
  Scenery scenery_;
  marrow::ThreadPool pool_;
  marrow::World world_;
  marrow::View view_;
  Citizens citizens_;
  std::size_t rig_bytes_ = 0;
};

}  // namespace town
