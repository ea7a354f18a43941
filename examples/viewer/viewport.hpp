// The middle of the window: the grid, the characters and their overlays, under a camera that the mouse moves.
#pragma once

#include <marrow/view.hpp>
#include <utility>
#include <vector>

#include "camera.hpp"
#include "gl_renderer.hpp"
#include "workspace.hpp"

namespace viewer {

class Viewport {
 public:
  explicit Viewport(renderers::GlRenderer renderer) : renderer_(std::move(renderer)) {}

  /// The characters are drawn when ImGui's frame ends, so the scene must not be replaced before then.
  void show(Workspace& workspace, const marrow::Box& area);

  [[nodiscard]] const Camera& camera() const { return camera_; }

 private:
  void follow_mouse();
  void show_grid(const marrow::Box& area) const;
  void show_characters(Scene& scene, const marrow::Box& area);
  void show_overlays(const Scene& scene, const Overlays& overlays);
  void draw_world();

  renderers::GlRenderer renderer_;
  Camera camera_;
  marrow::World* world_ = nullptr;
  marrow::View view_;
  bool gpu_skinning_ = false;
  std::vector<Line> lines_;
};

}  // namespace viewer
