// The whole viewer, a frame at a time.
#pragma once

#include <SDL_events.h>

#include "gl_renderer.hpp"
#include "gui.hpp"
#include "panels.hpp"
#include "viewport.hpp"
#include "window.hpp"
#include "workspace.hpp"

namespace viewer {

class Viewer {
 public:
  /// The window has an OpenGL 3.3 context, and outlives the viewer.
  Viewer(const renderers::Window& window, renderers::GlRenderer renderer);

  /// Takes input, lets `seconds` pass and draws, but does not present. False once the user has quit.
  bool frame(double seconds);

  [[nodiscard]] Workspace& workspace() { return workspace_; }
  [[nodiscard]] const Camera& camera() const { return viewport_.camera(); }

 private:
  void handle(const SDL_Event& event);
  void press(const SDL_Keysym& key);
  void step_clip(int step);
  void lay_out();
  void update_title() const;

  const renderers::Window& window_;
  Gui gui_;
  Workspace workspace_;
  Viewport viewport_;
  Profiler profiler_;
  bool running_ = true;
};

}  // namespace viewer
