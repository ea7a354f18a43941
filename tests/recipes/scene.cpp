#include "recipes/scene.hpp"

#include <cstdlib>

namespace marrow::test {

RecipeScene::RecipeScene() { ok(hero.set_skins({"knight"})); }

void RecipeScene::run(int frames) {
  for (int frame = 0; frame < frames; ++frame) ok(world.update(dt));
}

Character RecipeScene::spawn_twin() {
  const Character twin = world.spawn(rig, {.style = {.visible = false}});
  ok(twin.set_skins({"knight"}));
  return twin;
}

raster::Picture RecipeScene::picture(const std::string& name, World& other) const {
  DrawList list;
  ok(other.draw(list, {.layout = packed_layout({.colors = 2})}));
  raster::Picture result({280, 280}, background);
  raster::draw(result, list, textures, {.area = {{-140, -40}, {140, 240}}});
  if (const char* const folder = std::getenv("MARROW_PICTURES")) {
    REQUIRE_FALSE(raster::write_png(result, std::filesystem::path(folder) / (name + ".png")).has_value());
  }
  return result;
}

}  // namespace marrow::test
