#include "window.hpp"

#include <SDL.h>

#include <glm/gtc/packing.hpp>
#include <string>

#include "opengl.hpp"

namespace renderers {
namespace {

marrow::Error sdl_error(const std::string& what) { return {what + ": " + SDL_GetError()}; }

void request_context(Graphics graphics) {
  const bool es = graphics == Graphics::opengl_es_3;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
}

}  // namespace

marrow::Result<Window> Window::open(const char* title, glm::ivec2 size, Graphics graphics) {
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return sdl_error("cannot reach a display");
  Window window;
  Handles& handles = *window.handles_;

  Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
  if (graphics != Graphics::sdl_renderer) {
    request_context(graphics);
    flags |= SDL_WINDOW_OPENGL;
  }
  handles.window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y, flags);
  if (handles.window == nullptr) return sdl_error("cannot open a window");

  if (graphics == Graphics::sdl_renderer) {
    handles.renderer = SDL_CreateRenderer(handles.window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (handles.renderer == nullptr) return sdl_error("cannot make an SDL renderer");
  } else {
    handles.context = SDL_GL_CreateContext(handles.window);
    if (handles.context == nullptr) return sdl_error("cannot make an OpenGL context");
    SDL_GL_SetSwapInterval(1);
  }
  return window;
}

Window::Handles::~Handles() {
  if (renderer != nullptr) SDL_DestroyRenderer(renderer);
  if (context != nullptr) SDL_GL_DeleteContext(context);
  if (window != nullptr) SDL_DestroyWindow(window);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

glm::ivec2 Window::pixels() const {
  glm::ivec2 size{0};
  SDL_GL_GetDrawableSize(get(), &size.x, &size.y);
  return size;
}

void Window::clear(float red, float green, float blue) const {
  if (renderer() != nullptr) {
    SDL_SetRenderDrawColor(renderer(), glm::packUnorm1x8(red), glm::packUnorm1x8(green), glm::packUnorm1x8(blue), 255);
    SDL_RenderClear(renderer());
  } else {
    const glm::ivec2 size = pixels();
    glViewport(0, 0, size.x, size.y);
    glClearColor(red, green, blue, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  }
}

void Window::present() const {
  if (renderer() != nullptr) {
    SDL_RenderPresent(renderer());
  } else {
    SDL_GL_SwapWindow(get());
  }
}

}  // namespace renderers
