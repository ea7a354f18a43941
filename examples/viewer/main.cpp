#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <iostream>
#include <string>
#include <utility>

#include "viewer.hpp"

namespace {

int fail(const marrow::Error& error) {
  std::cerr << "marrow-viewer: " << error.message << '\n';
  return 1;
}

int run(const viewer::Source& source, const viewer::Settings& settings) {
  const auto window = renderers::Window::open("Marrow", {1200, 720}, renderers::Graphics::opengl_3_3);
  if (!window) return fail(window.error());
  auto renderer = renderers::GlRenderer::create();
  if (!renderer) return fail(renderer.error());

  viewer::Viewer viewer(*window, *std::move(renderer));
  viewer.workspace().settings = settings;
  if (!source.skeleton.empty()) viewer.workspace().open(source);

  constexpr double longest_frame = 0.25;  // A stall, such as a load, does not skip the animation ahead.
  using Clock = std::chrono::steady_clock;
  for (Clock::time_point before = Clock::now();;) {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> elapsed = now - std::exchange(before, now);
    if (!viewer.frame(std::min(elapsed.count(), longest_frame))) return 0;
    window->present();
  }
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Shows a Spine export, and reloads it when it changes.", "marrow-viewer");
  std::string skeleton;
  std::string atlas;
  viewer::Settings settings;
  CLI::Option* rig = app.add_option("RIG", skeleton, "A skeleton, JSON or binary. Or drop one on the window");
  app.add_option("--atlas", atlas, "Its atlas. By default, the one beside it")->type_name("FILE")->needs(rig);
  app.add_flag("--allow-outside-pages", settings.allow_outside_pages, "Follow page names out of the atlas's folder");
  CLI11_PARSE(app, argc, argv);
  return run({.skeleton = skeleton, .atlas = atlas}, settings);
}
