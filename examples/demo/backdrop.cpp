#include "backdrop.hpp"

#include <array>
#include <string_view>

#include "common/random.hpp"

namespace demo {
namespace {

constexpr float horizon = 450;

struct Flat {
  std::string_view name;
  glm::vec2 corner;
  glm::vec2 size;
};

constexpr std::array flats{
    Flat{"sky", {0, horizon}, {scene_size.x, scene_size.y - horizon}},
    Flat{"cloud", {90, 620}, {260, 78}},
    Flat{"cloud", {640, 640}, {180, 54}},
    Flat{"cloud", {1290, 610}, {300, 90}},
    Flat{"mountains", {0, horizon}, {scene_size.x, 220}},
    Flat{"hills", {0, horizon - 2}, {scene_size.x, 100}},
    Flat{"meadow", {0, 0}, {scene_size.x, horizon}},
    Flat{"clearing", {200, -110}, {1600, 580}},
};

struct Landmark {
  std::string_view name;
  glm::vec2 foot;
};

constexpr std::array village{
    Landmark{"oak", {30, 425}},         Landmark{"red-house", {120, 430}}, Landmark{"tower", {262, 432}},
    Landmark{"blue-house", {372, 446}}, Landmark{"cherry", {196, 448}},    Landmark{"thatched-house", {500, 456}},
    Landmark{"maple", {585, 452}},      Landmark{"well", {444, 428}},      Landmark{"bush", {640, 444}},
    Landmark{"rock", {905, 436}},       Landmark{"rock", {1540, 14}},      Landmark{"bush", {28, 4}},
};

}  // namespace

std::vector<marrow::Sprite> backdrop(samples::Assets& assets) {
  std::vector<marrow::Sprite> sprites;
  sprites.reserve(flats.size());
  for (const Flat& flat : flats) {
    sprites.push_back(
        {.image = assets.image("scenery/backdrop", flat.name), .position = flat.corner, .size = flat.size});
  }

  const auto stand = [&](std::string_view name, glm::vec2 foot, float scale) {
    marrow::Sprite& sprite = sprites.emplace_back(assets.prop(name));
    sprite.position = foot;
    sprite.size *= scale * perspective(foot.y);
    sprite.style.layer = standing_layer;
  };
  for (const Landmark& landmark : village) stand(landmark.name, landmark.foot, landmark.foot.y > 100 ? 1 : 0.8F);

  samples::Random rng(3);
  constexpr std::array trees{"pine", "pine", "pine", "oak"};
  for (int i = 0; i < 24; ++i) {
    const glm::vec2 foot{1040 + 24 * static_cast<float>(i), rng.between(418, 470)};
    stand(rng.pick(trees), foot, 1.1F);
  }
  constexpr std::array plants{"tuft", "tuft", "tuft", "daisies", "poppies"};
  for (int i = 0; i < 110; ++i) {
    const glm::vec2 foot{rng.between(0, scene_size.x), rng.between(0, horizon - 10)};
    stand(rng.pick(plants), foot, 0.55F);
  }
  return sprites;
}

}  // namespace demo
