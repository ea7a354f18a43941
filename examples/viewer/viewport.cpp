#include "viewport.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/matrix_clip_space.hpp>

#include "gui.hpp"
#include "opengl.hpp"

namespace viewer {
namespace {

void show_hint(const char* hint, glm::vec2 center) {
  const glm::vec2 corner = glm::floor(center - to_glm(ImGui::CalcTextSize(hint)) / 2.0F);
  ImGui::GetBackgroundDrawList()->AddText(to_imgui(corner), shade(color::dim), hint);
}

}  // namespace

void Viewport::show(Workspace& workspace, const marrow::Box& area) {
  gpu_skinning_ = workspace.settings.gpu_skinning;
  const glm::vec2 center = (area.min + area.max) / 2.0F;
  Scene* scene = workspace.scene();
  if (scene == nullptr) return show_hint("Drop a skeleton here: a .json or .skel file", center);

  camera_.set_viewport(area);
  if (std::exchange(workspace.settings.wants_fit, false)) camera_.fit(scene->extent());
  follow_mouse();
  show_grid(area);
  show_hint("Drag: pan     Wheel: zoom     F: fit     P: profiler", {center.x, area.max.y - 20});
  show_characters(*scene, area);
  show_overlays(*scene, workspace.settings.overlays);
}

void Viewport::follow_mouse() {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse || !ImGui::IsMousePosValid()) return;
  for (const ImGuiMouseButton button : {ImGuiMouseButton_Left, ImGuiMouseButton_Middle}) {
    if (ImGui::IsMouseDown(button) && !ImGui::IsMouseClicked(button)) camera_.pan(to_glm(io.MouseDelta));
  }
  if (io.MouseWheel != 0) camera_.zoom_at(to_glm(io.MousePos), std::pow(1.15F, io.MouseWheel));
}

// Lines lie a power of ten of world units apart, and the axes are brighter.
void Viewport::show_grid(const marrow::Box& area) const {
  const float spacing = camera_.zoom() * std::pow(10.0F, std::ceil(std::log10(20 / camera_.zoom())));
  const glm::vec2 origin = camera_.to_window({0, 0});
  for (const int axis : {0, 1}) {
    const auto line_at = [&](float position, float alpha) {
      marrow::Box line = area;
      line.min[axis] = std::floor(position);
      line.max[axis] = line.min[axis] + 1;
      ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(line.min), to_imgui(line.max), shade(0xffffff, alpha));
    };
    const float first = area.min[axis] + glm::mod(origin[axis] - area.min[axis], spacing);
    const auto count = static_cast<int>((area.max[axis] - area.min[axis]) / spacing);
    for (int index = 0; index <= count; ++index) line_at(first + static_cast<float>(index) * spacing, 0.035F);
    line_at(origin[axis], 0.12F);
  }
}

// As a callback in ImGui's list, the characters come between the grid and the overlays.
void Viewport::show_characters(Scene& scene, const marrow::Box& area) {
  world_ = &scene.world();
  world_->look(view_, {.area = camera_.to_world(area), .y_sorted_layers = marrow::all_layers});
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddCallback(
      [](const ImDrawList*, const ImDrawCmd* call) { static_cast<Viewport*>(call->UserCallbackData)->draw_world(); },
      this);
  list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(performance-no-int-to-ptr)
}

void Viewport::draw_world() {
  const marrow::Box seen = camera_.to_world(marrow::Box{glm::vec2(0), to_glm(ImGui::GetIO().DisplaySize)});
  marrow::DrawOptions options = renderers::GlRenderer::full_options;
  options.view = &view_;
  options.gpu_skinning = gpu_skinning_;
  glDisable(GL_SCISSOR_TEST);
  renderer_.draw(*world_, glm::ortho(seen.min.x, seen.max.x, seen.min.y, seen.max.y), options);
}

void Viewport::show_overlays(const Scene& scene, const Overlays& overlays) {
  lines_.clear();
  trace_overlays(scene.lead(), overlays, 1 / camera_.zoom(), lines_);
  for (const Line& line : lines_) {
    ImGui::GetBackgroundDrawList()->AddLine(to_imgui(camera_.to_window(line.from)),
                                            to_imgui(camera_.to_window(line.to)), shade(line.rgb));
  }
}

}  // namespace viewer
