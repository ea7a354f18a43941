// Recipes about how and where a character is drawn.
#include <algorithm>

#include "recipes/scene.hpp"

namespace marrow::test {
namespace {

TEST_CASE_METHOD(RecipeScene, "a hit flash") {
  run(1);
  const raster::Picture plain = picture("flash-0");
  const auto flash = [&](float amount) {
    Style style = *hero.style();
    style.flash = {1, 1, 1, amount};
    hero.set_style(style);
    DrawList list;
    world.draw(list, {.layout = packed_layout({.colors = 2})});
    CHECK_FALSE(list.lost_tint());
  };

  flash(0.5F);
  const raster::Picture half = picture("flash-1");
  flash(1);
  const raster::Picture full = picture("flash-2");
  constexpr int x = 140;
  constexpr int chest = 150;
  CHECK(full.at(x, chest) == raster::Pixel{255, 255, 255, 255});
  CHECK(half.at(x, chest)[0] == Near((plain.at(x, chest)[0] + 255) / 2.0).within(2));
  CHECK(full.at(0, 0) == background);
  flash(0);
  CHECK((picture("flash-0") == plain));
}

TEST_CASE_METHOD(RecipeScene, "a rider between its mount's legs") {
  const Atlas mob_atlas = loaded(textures.load_atlas(assets / "mob.atlas"));
  const Rig mob_rig = loaded(load_rig(assets / "mob.json", &mob_atlas));
  const Character mount = hero;
  ok(mount.play("walk", {.loop = true}));

  const Character rider = world.spawn(mob_rig, {.position = {-34, -20}, .scale = {0.8F, 0.8F}});
  rider.attach(mount, "hip", {.draw_at = "foot-back"});

  run(5);
  DrawList list;
  ok(world.draw(list, {.list_slots = true}));
  const auto is_rider = [&](const SlotRange& range) { return range.character == rider; };
  const auto first = std::ranges::find_if(list.slots(), is_rider);
  const auto after = std::find_if_not(first, list.slots().end(), is_rider);
  REQUIRE(first != list.slots().begin());
  REQUIRE(after != list.slots().end());
  CHECK(after - first == 8);
  CHECK((first - 1)->slot == rig.find_slot("foot-back"));
  CHECK(after->slot == rig.find_slot("thigh-front"));
  picture("rider");
}

TEST_CASE_METHOD(RecipeScene, "a figure fitted to a UI box") {
  const Box panel{{-120, 100}, {-20, 220}};
  ok(hero.play("idle", {.loop = true}));

  const Box figure = measure_bounds(rig).clips[rig.find_clip("idle").index];
  const glm::vec2 room = (panel.max - panel.min) / (figure.max - figure.min);
  const glm::vec2 scale{std::min(room.x, room.y)};
  const glm::vec2 position = (panel.min + panel.max - scale * (figure.min + figure.max)) / 2.0F;
  hero.set_placement({.position = position, .scale = scale}, Motion::teleport);

  Box covered;
  for (int frame = 0; frame < 120; ++frame) {
    run(1);
    covered.add(answer(hero.bounds()));
  }
  const Box within_a_pixel{panel.min - 1.0F, panel.max + 1.0F};
  CHECK(within_a_pixel.contains(covered.min));
  CHECK(within_a_pixel.contains(covered.max));
  const glm::vec2 filled = (covered.max - covered.min) / (panel.max - panel.min);
  CHECK(std::max(filled.x, filled.y) > 0.9F);
  picture("ui-box");
}

}  // namespace
}  // namespace marrow::test
