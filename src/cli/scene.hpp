// What `marrow render` draws: a grid of characters that loop the same animations.
#pragma once

#include <functional>
#include <vector>

#include "marrow/draw.hpp"
#include "marrow/rig.hpp"

namespace marrow::cli {

struct Scene {
  Rig rig;
  std::vector<ClipInfo> clips{};  ///< One for each track.
  std::vector<SkinRef> skins{};
  int count = 1;
  int columns = 1;
  glm::vec2 spacing{0};

  double start = 0;     ///< The first character's time in the first frame. The others are out of step with it.
  double interval = 0;  ///< Between frames.
  int frames = 1;
};

/// Of its clips, or 0 if it has none.
[[nodiscard]] double longest_duration(const Scene& scene);

/// Plays the scene from the beginning, and shows each frame. It comes out the same every time.
void play(const Scene& scene, const std::function<void(const DrawList&)>& show);

/// The box round all that it draws.
[[nodiscard]] Box bounds_of(const Scene& scene);

/// Lays the characters out in a grid whose width over its height is about `aspect`. Each cell fits the clips.
void arrange(Scene& scene, float aspect);

}  // namespace marrow::cli
