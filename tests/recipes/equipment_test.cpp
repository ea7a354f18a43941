// Recipes that dress a character.
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <glm/geometric.hpp>
#include <utility>
#include <vector>

#include "recipes/scene.hpp"

namespace marrow::test {
namespace {

/// The texture and the first vertex's colour with which a slot is drawn.
std::pair<Texture, std::uint32_t> look_of(World& world, SlotId slot) {
  DrawList list;
  ok(world.draw(list, {.list_slots = true}));
  const auto found = std::ranges::find(list.slots(), slot, &SlotRange::slot);
  REQUIRE(found != list.slots().end());
  return {found->texture, color_of(list.vertices()[found->first_vertex].color)};
}

TEST_CASE_METHOD(RecipeScene, "a character creator with dyes and a weapon from another atlas") {
  const Atlas props = loaded(textures.load_atlas(assets / "scenery/buildings.atlas"));
  const Character twin = spawn_twin();
  run(1);

  const glm::vec4 dye{1, 0.4F, 0.2F, 1};
  const Quad grip{.size = {40, 113}, .pivot = {0.5F, 0.15F}, .rotation = -90};
  const Result<Skin> look = make_skin(rig, "player",
                                      {.skins = {"ranger"},
                                       .entries = {{.slot = "headgear", .skin = "knight"},
                                                   {.slot = "cape", .tint = dye},
                                                   {.slot = "weapon", .image = props.image("lamp"), .quad = grip}}});
  if (look) hero.set_skins({*look});

  REQUIRE_THAT(look.error().message, Catch::Matchers::Equals(""));
  run(1);
  CHECK(look_of(world, rig.find_slot("cape")).second == 0xFF6633FF);
  CHECK(look_of(world, rig.find_slot("weapon")).first == props.pages[0].texture);
  CHECK(answer(hero.slot("quiver")).name == "quiver");
  const Near helmet(answer(twin.shape("headgear")).points);
  CHECK(Near(answer(hero.shape("headgear")).points) == helmet);
  const Shape lamp = answer(hero.shape("weapon"));
  CHECK(glm::distance(lamp.points[0], lamp.points[2]) == Near(glm::length(grip.size)).within(6));
  picture("creator");
}

TEST_CASE_METHOD(RecipeScene, "an outfit from a second file") {
  const std::filesystem::path download = MARROW_RECIPES;
  const Atlas outfit_atlas = loaded(textures.load_atlas(assets / "mob.atlas"));
  ok(hero.play("walk", {.loop = true}));

  const Result<Rig> outfit = load_rig(download / "mushroom.json", &outfit_atlas);
  const Result<std::vector<Skin>> skins = outfit ? adopt_skins(rig, *outfit) : outfit.error();
  if (skins) hero.set_skins({"ranger", (*skins)[outfit->find_skin("mushroom").index]});

  REQUIRE_THAT(skins.error().message, Catch::Matchers::Equals(""));
  run(10);
  CHECK(look_of(world, rig.find_slot("headgear")).first == outfit_atlas.pages[0].texture);
  CHECK(look_of(world, rig.find_slot("torso")).first == atlas.pages[0].texture);
  picture("outfit");
}

}  // namespace
}  // namespace marrow::test
