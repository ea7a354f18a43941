// A window for the examples to draw in. An engine has its own, and needs none of this.
#pragma once

#include <SDL_render.h>
#include <SDL_video.h>

#include <cstdint>
#include <glm/vec2.hpp>
#include <marrow/result.hpp>
#include <memory>

namespace renderers {

enum class Graphics : std::uint8_t { opengl_3_3, opengl_es_3, sdl_renderer };

/// A resizable SDL window with a current OpenGL context or an `SDL_Renderer`. It keeps SDL's video running.
/// Make it before the renderer and the textures, so that it is destroyed after them.
class Window {
 public:
  static marrow::Result<Window> open(const char* title, glm::ivec2 size, Graphics graphics);

  [[nodiscard]] SDL_Window* get() const { return handles_->window; }
  /// Each is null for the other kind of graphics.
  [[nodiscard]] SDL_GLContext context() const { return handles_->context; }
  [[nodiscard]] SDL_Renderer* renderer() const { return handles_->renderer; }

  /// In pixels, which on a dense screen are smaller than the units of mouse events.
  [[nodiscard]] glm::ivec2 pixels() const;
  /// Starts a frame: fills the whole window with an opaque colour, each channel 0..1.
  void clear(float red, float green, float blue) const;
  /// Shows the frame, at the screen's next refresh where the driver can wait for it.
  void present() const;

 private:
  struct Handles {
    Handles() = default;
    Handles(const Handles&) = delete;
    Handles& operator=(const Handles&) = delete;
    ~Handles();

    SDL_Window* window = nullptr;
    SDL_GLContext context = nullptr;
    SDL_Renderer* renderer = nullptr;
  };

  Window() = default;

  std::unique_ptr<Handles> handles_ = std::make_unique<Handles>();
};

}  // namespace renderers
