// Pan and zoom. The world's y points up, and the window's down.
#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <marrow/geometry.hpp>

namespace viewer {

class Camera {
 public:
  /// The part of the window that the panels leave free.
  void set_viewport(const marrow::Box& viewport) { viewport_ = viewport; }

  /// Window units to a world unit.
  [[nodiscard]] float zoom() const { return zoom_; }
  [[nodiscard]] glm::vec2 to_window(glm::vec2 world) const { return middle(viewport_) + (world - center_) * scale(); }
  [[nodiscard]] glm::vec2 to_world(glm::vec2 window) const { return center_ + (window - middle(viewport_)) / scale(); }

  /// The world behind a rectangle of the window.
  [[nodiscard]] marrow::Box to_world(const marrow::Box& window) const {
    marrow::Box box;
    box.add(to_world(window.min));
    box.add(to_world(window.max));
    return box;
  }

  void pan(glm::vec2 window_offset) { center_ -= window_offset / scale(); }

  /// Keeps what is at that point of the window in place.
  void zoom_at(glm::vec2 window, float factor) {
    const glm::vec2 held = to_world(window);
    set_zoom(zoom_ * factor);
    center_ += held - to_world(window);
  }

  void fit(const marrow::Box& subject) {
    const glm::vec2 ratio = (viewport_.max - viewport_.min) / (subject.max - subject.min);
    set_zoom(0.82F * std::min(ratio.x, ratio.y));
    center_ = middle(subject);
  }

 private:
  static glm::vec2 middle(const marrow::Box& box) { return (box.min + box.max) / 2.0F; }
  [[nodiscard]] glm::vec2 scale() const { return {zoom_, -zoom_}; }
  void set_zoom(float zoom) { zoom_ = std::clamp(zoom, 1e-4F, 1e3F); }

  marrow::Box viewport_{glm::vec2(0), glm::vec2(1)};
  glm::vec2 center_{0};
  float zoom_ = 1;
};

}  // namespace viewer
