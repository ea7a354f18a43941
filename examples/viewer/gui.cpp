#include "gui.hpp"

// Packages differ on where the back ends' headers lie, and Dear ImGui 1.89.3 renamed SDL's.
#if __has_include(<backends/imgui_impl_sdl.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#elif __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#else
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#endif

#include <array>
#include <filesystem>
#include <initializer_list>
#include <system_error>

namespace viewer {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

void set_theme(ImGuiStyle& style) {
  const auto paint = [&style](std::initializer_list<ImGuiCol> parts, std::uint32_t rgb, float alpha = 1) {
    for (const ImGuiCol part : parts) style.Colors[part] = shade(rgb, alpha);
  };
  paint({ImGuiCol_Text}, color::text);
  paint({ImGuiCol_TextDisabled}, color::dim);
  paint({ImGuiCol_WindowBg}, 0x161a22);
  paint({ImGuiCol_ScrollbarBg}, 0, 0);
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator}, 0x272d3a);
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab}, 0x333b4c);
  paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, 0x3d475c);
  paint({ImGuiCol_Header}, color::accent, 0.28F);
  paint({ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram}, color::accent, 0.6F);
  paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive}, color::accent);
  style.WindowPadding = {14, 12};
  style.FramePadding = {8, 3};
  style.ItemSpacing = {8, 6};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = 4;
  style.ScrollbarSize = 10;
}

// ImGui's built-in font is the stand-in, and has Latin-1 only.
void load_font(ImFontAtlas& fonts) {
  static constexpr std::array<ImWchar, 3> latin_to_cyrillic{0x20, 0x52f, 0};
  std::error_code ignored;
  if (std::filesystem::is_regular_file(MARROW_VIEWER_FONT, ignored)) {
    fonts.AddFontFromFileTTF(MARROW_VIEWER_FONT, 15, nullptr, latin_to_cyrillic.data());
  }
}

}  // namespace

Gui::Gui(const renderers::Window& window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  load_font(*ImGui::GetIO().Fonts);
  set_theme(ImGui::GetStyle());
  ImGui_ImplSDL2_InitForOpenGL(window.get(), window.context());
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void Gui::handle(const SDL_Event& event) const { ImGui_ImplSDL2_ProcessEvent(&event); }

void Gui::begin_frame() const {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGui::NewFrame();
}

void Gui::end_frame() const {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

ImColor shade(std::uint32_t rgb, float alpha) {
  const auto channel = [rgb](unsigned shift) { return static_cast<float>(rgb >> shift & 0xffU) / 255; };
  return {channel(16), channel(8), channel(0), alpha};
}

void begin_panel(const char* id, const marrow::Box& area) {
  ImGui::SetNextWindowPos(to_imgui(area.min));
  ImGui::SetNextWindowSize(to_imgui(area.max - area.min));
  ImGui::Begin(id, nullptr, fixed_window);
}

void begin_card(const char* id, glm::vec2 corner, glm::vec2 pivot, float width, ImColor background) {
  ImGui::SetNextWindowPos(to_imgui(corner), ImGuiCond_Always, to_imgui(pivot));
  ImGui::SetNextWindowSize({width, 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, background.Value);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6);
  ImGui::Begin(id, nullptr, fixed_window | ImGuiWindowFlags_NoInputs);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void heading(const char* title) {
  ImGui::Dummy({0, 4});
  text(title, color::dim);
  ImGui::Separator();
}

void text(std::string_view words, std::uint32_t rgb) {
  ImGui::PushStyleColor(ImGuiCol_Text, shade(rgb).Value);
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, std::uint32_t rgb) {
  ImGui::PushTextWrapPos();
  text(words, rgb);
  ImGui::PopTextWrapPos();
}

bool list_row(std::uint32_t id, std::string_view name, bool selected, std::string_view note) {
  constexpr float inset = 6;
  const float left = ImGui::GetCursorPosX();
  const float right = left + ImGui::GetContentRegionAvail().x;
  ImGui::PushID(static_cast<int>(id));
  const bool clicked = ImGui::Selectable("##row", selected);
  ImGui::PopID();
  ImGui::SameLine(left + inset);
  text(name);
  if (note.empty()) return clicked;

  const float note_left = right - inset - ImGui::CalcTextSize(note.data(), note.data() + note.size()).x;
  if (left + 2 * inset + ImGui::GetItemRectSize().x < note_left) {
    ImGui::SameLine(note_left);
    text(note, color::dim);
  }
  return clicked;
}

}  // namespace viewer
