#include "live.hpp"

#include <SDL_events.h>
#include <SDL_timer.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <glm/common.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <utility>
#include <vector>

#include "common/require.hpp"
#include "gl_renderer.hpp"
#include "town.hpp"
#include "window.hpp"

namespace town {
namespace {

using samples::require;

/// Follows the tour until it is dragged.
class Camera {
 public:
  void handle(const SDL_Event& event, SDL_Window* window) {
    if (event.type == SDL_MOUSEWHEEL) {
      width_ = std::clamp(width_ * std::pow(0.9F, event.wheel.preciseY), view_size.x / 4, map_size);
    } else if (event.type == SDL_MOUSEMOTION && event.motion.state != 0) {
      int window_width = 1;
      SDL_GetWindowSize(window, &window_width, nullptr);
      const glm::vec2 drag =
          glm::vec2{-event.motion.xrel, event.motion.yrel} * width_ / static_cast<float>(window_width);
      centre_ = glm::clamp(centre_ + drag, 0.0F, map_size);
      touring_ = false;
    }
  }

  marrow::Box advance(float seconds, glm::vec2 pixels) {
    clock_ += seconds;
    if (touring_) centre_ = tour(clock_);
    return area_around(centre_, {width_, width_ * pixels.y / std::max(pixels.x, 1.0F)});
  }

 private:
  glm::vec2 centre_{0};
  float width_ = view_size.x;
  float clock_ = 0;
  bool touring_ = true;
};

/// False once the user wants to leave.
bool handle_events(SDL_Window* window, Camera& camera, Town& town) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
    if (key == SDLK_SPACE) town.citizens().ring_bell(town.world().size());
    camera.handle(event, window);
  }
  return true;
}

void show_status(SDL_Window* window, Town& town) {
  const marrow::Profile profile = town.world().profile();
  std::array<char, 160> title{};
  std::snprintf(title.data(), title.size(),
                "Marrow town - in view: %zu of %zu, draw calls: %zu, Marrow: %.2f ms, jobs: %zu",
                town.view().character_count(), profile.characters, profile.batches, profile.seconds * 1e3,
                town.citizens().waiting_jobs());
  SDL_SetWindowTitle(window, title.data());
}

}  // namespace

void show_window(std::size_t population, int frame_limit) {
  const auto window = require(renderers::Window::open("Marrow town", {1440, 810}, renderers::Graphics::opengl_3_3));
  auto renderer = require(renderers::GlRenderer::create());
  std::vector<renderers::GlTexture> textures;
  samples::Assets assets([&textures](const marrow::raster::Picture& picture, const marrow::Page& page) {
    return textures.emplace_back(require(renderers::GlTexture::upload(picture.bytes(), picture.size(), page))).handle();
  });
  Town town(assets, population, {});
  town.world().set_profiling(true);
  std::puts("Drag to scroll, use the wheel to zoom, press space to send everyone on a new path, and Escape to leave.");

  Camera camera;
  Uint64 previous = SDL_GetTicks64();
  for (int frame = 0; frame_limit == 0 || frame < frame_limit; ++frame) {
    if (!handle_events(window.get(), camera, town)) return;
    const Uint64 now = SDL_GetTicks64();
    const float seconds = std::min(static_cast<float>(now - std::exchange(previous, now)) / 1000, 0.1F);
    const marrow::Box area = camera.advance(seconds, window.pixels());
    town.update(seconds);
    window.clear(0.1F, 0.14F, 0.12F);
    town.draw(area, [&](marrow::World& world, const marrow::DrawOptions& options) {
      require(renderer.draw(world, glm::ortho(area.min.x, area.max.x, area.min.y, area.max.y), options));
    });
    window.present();
    if (frame % 30 == 0) show_status(window.get(), town);
  }
}

}  // namespace town
