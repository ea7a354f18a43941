#include "viewer.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace viewer {

Viewer::Viewer(const renderers::Window& window, renderers::GlRenderer renderer)
    : window_(window), gui_(window), viewport_(std::move(renderer)) {
  SDL_SetWindowMinimumSize(window.get(), 800, 560);
}

bool Viewer::frame(double seconds) {
  if (Scene* scene = workspace_.scene()) profiler_.add_frame(scene->world().profile());
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) handle(event);
  workspace_.update(seconds);
  update_title();

  gui_.begin_frame();
  lay_out();
  window_.clear(0.17F, 0.19F, 0.24F);
  gui_.end_frame();
  return running_;
}

void Viewer::handle(const SDL_Event& event) {
  gui_.handle(event);
  if (event.type == SDL_QUIT) running_ = false;
  if (event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput) press(event.key.keysym);
  if (event.type == SDL_DROPFILE) {
    const std::unique_ptr<char, decltype(&SDL_free)> owner(event.drop.file, SDL_free);
    const std::string_view utf8 = owner.get();
    workspace_.drop(std::u8string(utf8.begin(), utf8.end()));
  }
}

void Viewer::press(const SDL_Keysym& key) {
  Settings& settings = workspace_.settings;
  switch (key.sym) {
    case SDLK_SPACE: settings.paused = !settings.paused; break;
    case SDLK_p: settings.profiler = !settings.profiler; break;
    case SDLK_f: settings.wants_fit = true; break;
    case SDLK_UP: step_clip(-1); break;
    case SDLK_DOWN: step_clip(1); break;
    case SDLK_q: running_ &= (key.mod & KMOD_CTRL) == 0; break;
    default: break;
  }
}

void Viewer::step_clip(int step) {
  const Scene* scene = workspace_.scene();
  if (scene == nullptr || scene->rig().clips().empty()) return;
  const auto clips = scene->rig().clips();
  const marrow::ClipId playing = scene->track(workspace_.settings.track).clip;
  const auto count = std::ssize(clips);
  const auto next = playing ? (playing.index + count + step) % count : 0;
  workspace_.pick(clips[static_cast<std::size_t>(next)].id);
}

// The panels come first, since they may spawn characters or replace the scene that the viewport then looks at.
void Viewer::lay_out() {
  const glm::vec2 size = to_glm(ImGui::GetIO().DisplaySize);
  marrow::Box viewport{{0, 0}, size};
  if (workspace_.scene() != nullptr) {
    viewport = {{240, 0}, size - glm::vec2(280, ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y)};
    show_rig_panel(workspace_, {{0, 0}, {viewport.min.x, size.y}});
    show_scene_panel(workspace_, {{viewport.max.x, 0}, size});
    show_transport(workspace_, {{viewport.min.x, viewport.max.y}, {viewport.max.x, size.y}});
    if (workspace_.settings.profiler) profiler_.show(viewport);
  }
  show_messages(workspace_, viewport);
  viewport_.show(workspace_, viewport);
}

void Viewer::update_title() const {
  const Document* document = workspace_.document();
  if (document == nullptr) return;
  const std::string title = document->source.skeleton.filename().string() + " - Marrow";
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

}  // namespace viewer
