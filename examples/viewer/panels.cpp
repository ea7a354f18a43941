#include "panels.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "gui.hpp"

namespace viewer {
namespace {

constexpr float label_width = 64;

std::string seconds_text(double seconds) {
  std::array<char, 32> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.2f s", seconds);
  return buffer.data();
}

void show_file(Workspace& workspace) {
  const Document& document = *workspace.document();
  const marrow::Rig& rig = document.rig;
  wrapped_text(document.source.skeleton.filename().string(), color::accent);
  if (!rig.version().empty()) text("Spine " + std::string(rig.version()), color::dim);
  ImGui::TextDisabled("%zu bones, %zu slots, %zu KiB", rig.bones().size(), rig.slots().size(),
                      rig.bytes().total / 1024);
  if (rig.pages().empty()) return;

  bool premultiplied = document.source.premultiplied.value_or(document.premultiplied);
  if (ImGui::Checkbox("Premultiplied alpha", &premultiplied)) {
    workspace.open({document.source.skeleton, document.source.atlas, premultiplied});
  }
}

void show_animations(Workspace& workspace, float height) {
  const Scene& scene = *workspace.scene();
  heading("ANIMATIONS");
  ImGui::BeginChild("animations", {0, height});
  for (const marrow::ClipInfo& clip : scene.rig().clips()) {
    const bool playing = scene.track(workspace.settings.track).clip == clip.id;
    if (list_row(clip.id.index, clip.name, playing, seconds_text(clip.duration))) workspace.pick(clip.id);
  }
  ImGui::EndChild();
}

void show_skins(Scene& scene) {
  heading("SKINS  (Ctrl combines)");
  ImGui::BeginChild("skins");
  for (const marrow::SkinInfo& skin : scene.rig().skins()) {
    const bool worn = std::ranges::count(scene.skins(), skin.id) > 0;
    if (!list_row(skin.id.index, skin.name, worn)) continue;
    std::vector<marrow::SkinId> skins;
    if (ImGui::GetIO().KeyCtrl) skins = scene.skins();
    if (std::erase(skins, skin.id) == 0) skins.push_back(skin.id);
    scene.wear(std::move(skins));
  }
  ImGui::EndChild();
}

void show_track_list(const Scene& scene, Settings& settings) {
  for (std::uint32_t index = 0; index < Scene::track_count; ++index) {
    const marrow::ClipId clip = scene.track(index).clip;
    const std::string name =
        std::to_string(index) + "   " + std::string(clip ? scene.rig().clips()[clip.index].name : "-");
    const marrow::Query<marrow::TrackState> state = scene.lead().track(index);
    const bool fading = state && state->fade_progress < 1;
    const std::string note = fading ? "fade " + std::to_string(static_cast<int>(100 * state->fade_progress)) + "%" : "";
    if (list_row(index, name, index == settings.track, note)) settings.track = index;
  }
}

void show_tracks(Workspace& workspace) {
  Scene& scene = *workspace.scene();
  Settings& settings = workspace.settings;
  heading("TRACKS");
  show_track_list(scene, settings);

  Track track = scene.track(settings.track);
  bool changed = ImGui::Checkbox("Loop", &track.loop);
  ImGui::SameLine();
  changed |= ImGui::Checkbox("Additive", &track.additive);
  ImGui::SameLine();
  const bool fade_out = ImGui::Button("Fade out", {-1, 0});
  changed |= ImGui::SliderFloat("Weight", &track.weight, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
  ImGui::SliderFloat("Fade", &settings.fade, 0, 2, "%.2f s", ImGuiSliderFlags_AlwaysClamp);
  if (changed) scene.adjust(settings.track, track);
  if (fade_out) workspace.pick({});
}

void show_overlays(Overlays& overlays) {
  const auto toggle = [](const char* label, bool& on, std::uint32_t rgb) {
    ImGui::TableNextColumn();
    ImGui::PushStyleColor(ImGuiCol_CheckMark, shade(rgb).Value);
    ImGui::Checkbox(label, &on);
    ImGui::PopStyleColor();
  };
  heading("OVERLAYS");
  if (!ImGui::BeginTable("overlays", 2)) return;
  toggle("Bones", overlays.bones, overlay_color::bones);
  toggle("Meshes", overlays.meshes, overlay_color::meshes);
  toggle("Paths", overlays.paths, overlay_color::paths);
  toggle("Clipping", overlays.clipping, overlay_color::clipping);
  toggle("Hit boxes", overlays.hit_boxes, overlay_color::hit_boxes);
  toggle("Points", overlays.points, overlay_color::points);
  ImGui::EndTable();
}

void show_crowd(Scene& scene, Settings& settings) {
  heading("CROWD");
  int size = scene.crowd();
  if (ImGui::SliderInt("Size", &size, 1, Scene::max_crowd, "%d", ImGuiSliderFlags_Logarithmic)) {
    scene.set_crowd(size);
    settings.wants_fit = true;
  }
  ImGui::Checkbox("GPU skinning", &settings.gpu_skinning);
}

void show_events(const Scene& scene) {
  heading("EVENTS");
  ImGui::BeginChild("events");
  for (const LogEntry& entry : scene.log()) {
    text(seconds_text(entry.time), color::dim);
    ImGui::SameLine(label_width + 8);
    text(entry.text, entry.kind == marrow::EventKind::keyed ? color::text : color::dim);
  }
  ImGui::EndChild();
}

void show_scrubber(Scene& scene, Settings& settings) {
  const marrow::Query<marrow::TrackState> playing = scene.lead().track(settings.track);
  const marrow::TrackState state = playing ? *playing : marrow::TrackState{};
  const auto duration = static_cast<float>(state.duration);
  float time = static_cast<float>(state.progress) * duration;
  const std::string format = "%.3f of " + seconds_text(duration);

  ImGui::BeginDisabled(!state.clip || duration == 0);
  if (ImGui::SliderFloat("##time", &time, 0, duration, format.c_str(), ImGuiSliderFlags_AlwaysClamp)) {
    // Stops just short of the end, where a loop wraps and the scrubber would jump back to 0.
    scene.seek(settings.track, std::min(time / duration, state.loop ? 0.9999F : 1));
  }
  if (ImGui::IsItemActive()) settings.paused = true;
  ImGui::EndDisabled();
}

}  // namespace

void show_rig_panel(Workspace& workspace, const marrow::Box& area) {
  begin_panel("rig", area);
  show_file(workspace);
  show_animations(workspace, 0.5F * ImGui::GetContentRegionAvail().y);
  show_skins(*workspace.scene());
  ImGui::End();
}

void show_scene_panel(Workspace& workspace, const marrow::Box& area) {
  begin_panel("scene", area);
  ImGui::PushItemWidth(-label_width);
  show_tracks(workspace);
  show_overlays(workspace.settings.overlays);
  show_crowd(*workspace.scene(), workspace.settings);
  ImGui::PopItemWidth();
  show_events(*workspace.scene());
  ImGui::End();
}

void show_transport(Workspace& workspace, const marrow::Box& area) {
  constexpr float speed_width = 110;
  Settings& settings = workspace.settings;
  begin_panel("transport", area);
  if (ImGui::Button(settings.paused ? "Play###pause" : "Pause###pause", {label_width, 0})) {
    settings.paused = !settings.paused;
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-speed_width - ImGui::GetStyle().ItemSpacing.x);
  show_scrubber(*workspace.scene(), settings);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(speed_width);
  ImGui::SliderFloat("##speed", &settings.speed, 0.05F, 3, "speed %.2f", ImGuiSliderFlags_AlwaysClamp);
  ImGui::End();
}

void show_messages(const Workspace& workspace, const marrow::Box& viewport) {
  constexpr float margin = 12;
  constexpr std::size_t most_warnings = 4;
  const Document* document = workspace.document();
  const bool failed = !workspace.error().empty();
  if (!failed && (document == nullptr || document->warnings.empty())) return;

  begin_card("messages", {viewport.min.x + margin, viewport.max.y - margin}, {0, 1},
             viewport.max.x - viewport.min.x - 2 * margin, failed ? shade(0x7a1f2b) : shade(0x161a22, 0.9F));
  if (failed) {
    wrapped_text(workspace.error());
    if (document != nullptr) text("This is the last rig that loaded.", color::warning);
  } else {
    const std::vector<std::string>& warnings = document->warnings;
    const std::size_t shown = std::min(warnings.size(), most_warnings);
    for (std::size_t index = 0; index < shown; ++index) wrapped_text(warnings[index], color::warning);
    if (shown < warnings.size()) ImGui::TextDisabled("and %zu more", warnings.size() - shown);
  }
  ImGui::End();
}

}  // namespace viewer
