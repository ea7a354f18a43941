#include <cmath>
#include <cstddef>

#include "gui.hpp"
#include "panels.hpp"

namespace viewer {

void Profiler::add_frame(const marrow::Profile& frame) {
  const auto smooth = [](double before, double now) { return before == 0 ? now : std::lerp(before, now, 0.1); };
  marrow::Profile next = frame;
  next.seconds = smooth(smoothed_.seconds, frame.seconds);
  for (std::size_t index = 0; index < next.stages.size(); ++index) {
    marrow::StageProfile& stage = next.stages[index];
    stage.seconds = smooth(smoothed_.stages[index].seconds, stage.seconds);
    stage.share = smooth(smoothed_.stages[index].share, stage.share);
  }
  smoothed_ = next;
}

void Profiler::show(const marrow::Box& viewport) const {
  const marrow::Profile& profile = smoothed_;
  begin_card("profiler", viewport.min + 12.0F, {0, 0}, 290, shade(0x161a22, 0.92F));
  ImGui::Text("%.3f ms in Marrow, %.0f frames/s", 1000 * profile.seconds,
              static_cast<double>(ImGui::GetIO().Framerate));
  ImGui::Separator();

  std::size_t allocations = 0;
  for (const marrow::StageProfile& part : profile.stages) {
    allocations += part.allocations;
    text(part.name);
    ImGui::SameLine(84);
    ImGui::ProgressBar(static_cast<float>(part.share), {116, ImGui::GetTextLineHeight()}, "");
    ImGui::SameLine();
    ImGui::Text("%.3f ms", 1000 * part.seconds);
  }

  const marrow::BatchBreaks& breaks = profile.breaks;
  ImGui::Separator();
  ImGui::TextDisabled("%zu posed, %zu bones", profile.posed, profile.bones);
  ImGui::TextDisabled("%zu vertices, %zu triangles", profile.vertices, profile.triangles);
  ImGui::TextDisabled("%zu batches, %zu allocations", profile.batches, allocations);
  ImGui::TextDisabled("breaks: %u blend, %u texture, %u index", breaks.blend, breaks.texture, breaks.index_range);
  ImGui::End();
}

}  // namespace viewer
