// Dear ImGui's set-up, the viewer's look, and the widgets that its panels share.
#pragma once

#include <SDL.h>
#include <imgui.h>

#include <cstdint>
#include <glm/vec2.hpp>
#include <marrow/geometry.hpp>
#include <string_view>

#include "window.hpp"

namespace viewer {

namespace color {
inline constexpr std::uint32_t accent = 0x58a6ff;
inline constexpr std::uint32_t dim = 0x8a93a5;
inline constexpr std::uint32_t text = 0xdfe3ea;
inline constexpr std::uint32_t warning = 0xffd166;
}  // namespace color

/// Keeps Dear ImGui running in a window.
class Gui {
 public:
  explicit Gui(const renderers::Window& window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void handle(const SDL_Event& event) const;
  void begin_frame() const;
  void end_frame() const;
};

inline ImVec2 to_imgui(glm::vec2 point) { return {point.x, point.y}; }
inline glm::vec2 to_glm(ImVec2 point) { return {point.x, point.y}; }
/// From 0xRRGGBB.
ImColor shade(std::uint32_t rgb, float alpha = 1);

/// Each is closed by `ImGui::End`. A panel fills its area; a card is as tall as its contents.
void begin_panel(const char* id, const marrow::Box& area);
void begin_card(const char* id, glm::vec2 corner, glm::vec2 pivot, float width, ImColor background);

void heading(const char* title);
/// These take any text. ImGui's own labels and formats would give `##` and `%` in a name a meaning.
void text(std::string_view words, std::uint32_t rgb = color::text);
void wrapped_text(std::string_view words, std::uint32_t rgb = color::text);
/// A line of a list, with a note at its right. True when it is clicked.
bool list_row(std::uint32_t id, std::string_view name, bool selected, std::string_view note = {});

}  // namespace viewer
