// What the recipes take for granted: the sample hero as a knight, in a world that can be drawn to a picture.
#pragma once

#include <filesystem>
#include <string>

#include "marrow/marrow.hpp"
#include "raster/rasteriser.hpp"
#include "support/checks.hpp"

namespace marrow::test {

/// Fails the test unless the load worked.
template <class T>
T loaded(const Result<T>& result) {
  REQUIRE_THAT(result.error().message, Catch::Matchers::Equals(""));
  return *result;
}

struct RecipeScene {
  static constexpr double dt = 1.0 / 60;
  static constexpr raster::Pixel background{70, 90, 110, 255};

  RecipeScene();

  /// Updates the world, in steps of `dt`.
  void run(int frames);
  /// A knight that pictures leave out. It shows what the hero would have done without the recipe.
  Character spawn_twin();
  /// Draws what lies round the origin. If the variable MARROW_PICTURES names a folder, it also writes NAME.png there.
  raster::Picture picture(const std::string& name) { return picture(name, world); }
  raster::Picture picture(const std::string& name, World& other) const;

  std::filesystem::path assets = MARROW_ASSETS;
  raster::Textures textures;
  Atlas atlas = loaded(textures.load_atlas(assets / "hero.atlas"));
  Rig rig = loaded(load_rig(assets / "hero.json", &atlas));
  World world;
  Character hero = world.spawn(rig);
};

}  // namespace marrow::test
