// Runs the viewer in a real window on a copy of the sample rigs, and works its keyboard and mouse through xdotool.
#pragma once

#include <SDL.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "renderers/display.hpp"
#include "viewer.hpp"

namespace marrow::test {

class Driver {
 public:
  Driver() {
    std::filesystem::copy(MARROW_ASSETS, folder);
    workspace.open({.skeleton = folder / "hero.json"});
    point_at(stage_center);
  }
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  ~Driver() { std::filesystem::remove_all(folder); }

  /// Frames are a tenth of a second of the viewer's time, however long they take.
  void run(int frames) {
    for (int frame = 0; frame < frames; ++frame) running &= viewer.frame(0.1);
  }

  void xdotool(const std::string& arguments) {
    REQUIRE(std::system(("xdotool " + arguments).c_str()) == 0);
    run(3);  // ImGui sees a click as a press in one frame and a release in the next.
  }

  void point_at(glm::ivec2 point) {
    glm::ivec2 corner{0};
    SDL_GetWindowPosition(window.get(), &corner.x, &corner.y);
    xdotool("mousemove " + std::to_string(corner.x + point.x) + " " + std::to_string(corner.y + point.y));
  }

  void click(glm::ivec2 point) {
    point_at(point);
    xdotool("click 1");
  }

  void drag(glm::ivec2 from, glm::ivec2 to) {
    point_at(from);
    xdotool("mousedown 1");
    // SDL follows a held button by raw motion, which an absolute move does not make.
    xdotool("mousemove_relative -- " + std::to_string(to.x - from.x) + " " + std::to_string(to.y - from.y));
    xdotool("mouseup 1");
  }

  /// xdotool cannot be the source of a drag, so this posts the event that SDL would.
  void drop(const std::string& name) {
    SDL_Event event{};
    event.drop.type = SDL_DROPFILE;
    event.drop.file = SDL_strdup((folder / name).c_str());
    REQUIRE(SDL_PushEvent(&event) == 1);
    run(2);
  }

  /// Replaces the first `from` in a file, and gives the viewer a second to notice.
  void edit(const std::string& name, const std::string& from, const std::string& to) {
    std::string text = (std::ostringstream() << std::ifstream(folder / name).rdbuf()).str();
    std::ofstream(folder / name) << text.replace(text.find(from), from.size(), to);
    run(10);
  }

  [[nodiscard]] raster::Picture screenshot() const { return read_framebuffer(window.pixels()); }
  [[nodiscard]] viewer::Scene& scene() { return *workspace.scene(); }

  [[nodiscard]] std::string_view playing(std::uint32_t track = 0) {
    const Query<TrackState> state = scene().lead().track(track);
    return state && state->clip ? scene().rig().clips()[state->clip.index].name : "";
  }

  static constexpr glm::ivec2 stage_center{580, 340};

  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("marrow é " + std::to_string(getpid()));
  const renderers::Window window = take(renderers::Window::open("test", {1200, 720}, renderers::Graphics::opengl_3_3));
  viewer::Viewer viewer{window, take(renderers::GlRenderer::create())};
  viewer::Workspace& workspace = viewer.workspace();
  bool running = true;
};

}  // namespace marrow::test
