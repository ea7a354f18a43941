#include <SDL.h>
#include <stb_image.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "game.hpp"
#include "modes.hpp"
#include "sdl_renderer.hpp"
#include "window.hpp"

namespace game {
namespace {

// Loads rigs, and keeps their textures.
class Assets {
 public:
  Assets(std::filesystem::path folder, SDL_Renderer* renderer) : folder_(std::move(folder)), renderer_(renderer) {}

  marrow::Result<marrow::Rig> load(const std::string& name) {
    marrow::Result<marrow::Atlas> atlas = marrow::load_atlas(folder_ / (name + ".atlas"));
    if (!atlas) return atlas.error();
    for (marrow::Page& page : atlas->pages) {
      marrow::Result<renderers::SdlTexture> texture = upload(page);
      if (!texture) return texture.error();
      textures_.push_back(*std::move(texture));
    }
    return marrow::load_rig(folder_ / (name + ".json"), &*atlas);
  }

 private:
  [[nodiscard]] marrow::Result<renderers::SdlTexture> upload(marrow::Page& page) const {
    const std::string file = (folder_ / page.name).string();
    glm::ivec2 size{0};
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgba(
        stbi_load(file.c_str(), &size.x, &size.y, nullptr, 4), stbi_image_free);
    if (!rgba) return marrow::Error{file + ": " + stbi_failure_reason()};
    return renderers::SdlTexture::upload_page(renderer_, {rgba.get(), 4 * static_cast<std::size_t>(size.x * size.y)},
                                              size, page);
  }

  std::filesystem::path folder_;
  SDL_Renderer* renderer_;
  std::vector<renderers::SdlTexture> textures_;
};

// Empty once the player quits.
std::optional<Input> read_input(SDL_Renderer* renderer) {
  Input input;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const SDL_Keycode key = event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return std::nullopt;
    input.attack |= event.type == SDL_MOUSEBUTTONDOWN || key == SDLK_SPACE;
    input.change_skin |= key == SDLK_TAB;
  }
  const Uint8* held = SDL_GetKeyboardState(nullptr);
  input.move = {held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A], held[SDL_SCANCODE_S] - held[SDL_SCANCODE_W]};
  glm::ivec2 mouse{0};
  SDL_GetMouseState(&mouse.x, &mouse.y);
  SDL_RenderWindowToLogical(renderer, mouse.x, mouse.y, &input.aim.x, &input.aim.y);
  return input;
}

int run_frames(const renderers::Window& window, Game& game) {
  renderers::SdlRenderer renderer(window.renderer());
  marrow::View view;
  Uint64 before = SDL_GetTicks64();
  while (const std::optional<Input> input = read_input(window.renderer())) {
    const Uint64 now = SDL_GetTicks64();
    game.update(*input, std::min(static_cast<float>(now - std::exchange(before, now)) / 1000, 0.1F));

    game.world().look(view, {.y_sorted_layers = marrow::all_layers});
    window.clear(0.42F, 0.60F, 0.36F);
    if (!renderer.draw(game.world(), marrow::Transform(1), &view)) return fail({SDL_GetError()});
    window.present();

    const std::string title =
        "Hits: " + std::to_string(game.score().hits) + " - WASD runs, a click attacks, Tab changes skin";
    SDL_SetWindowTitle(window.get(), title.c_str());
  }
  return 0;
}

}  // namespace

int play(const std::filesystem::path& assets) {
  const glm::ivec2 size = field;
  const auto window = renderers::Window::open("Marrow", size, renderers::Graphics::sdl_renderer);
  if (!window) return fail(window.error());
  SDL_RenderSetLogicalSize(window->renderer(), size.x, size.y);

  Assets loader(assets, window->renderer());
  const marrow::Result<marrow::Rig> hero = loader.load("hero");
  const marrow::Result<marrow::Rig> mob = loader.load("mob");
  if (!hero || !mob) return fail(hero ? mob.error() : hero.error());

  Game game(*hero, *mob);
  return run_frames(*window, game);
}

}  // namespace game
