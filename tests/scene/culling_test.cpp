// A view never drops a character whose images reach into it.
#include <algorithm>
#include <glm/common.hpp>

#include "support/checks.hpp"
#include "support/commands.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

/// The vertices furthest to the left, right, bottom and top.
std::vector<glm::vec2> extremes_of(const std::vector<glm::vec2>& points) {
  std::vector<glm::vec2> found;
  for (int axis = 0; axis < 2 && !points.empty(); ++axis) {
    const auto [least, most] = std::ranges::minmax(points, {}, [axis](glm::vec2 point) { return point[axis]; });
    found.insert(found.end(), {least, most});
  }
  return found;
}

bool is_seen_at(World& world, Character character, glm::vec2 point) {
  View view;
  const std::array parts{Part{character}};
  const glm::vec2 reach = 0.01F + glm::abs(point) * 1e-6F;
  ok(world.look(view, {.area = Box{point - reach, point + reach}, .parts = parts}));
  return view.character_count() == 1;
}

TEST_CASE("Under random commands, no character is culled from an area that holds one of its vertices") {
  static const std::array rigs{busy_rig(), sample_rig("hero"), sample_rig("mob")};
  static const std::array bounds{measure_bounds(rigs[0]), measure_bounds(rigs[1]), measure_bounds(rigs[2])};
  const std::uint32_t seed = GENERATE(1U, 2U, 3U, 4U);
  Random random(seed);
  World world({.y_down = seed % 2 == 0});
  std::vector<Character> crowd;
  for (std::size_t i = 0; i < 18; ++i) {
    ok(world.set_bounds(rigs[i % 3], bounds[i % 3]));
    crowd.push_back(world.spawn(rigs[i % 3], {.position = random.point(5000)}));
  }
  const auto give_commands = [&] {
    for (const Character character : crowd) {
      if (random.one_in(5)) random_command(character, random.below(UINT32_MAX));
      if (random.one_in(150)) character.attach(random.among(crowd), "root");
      if (random.one_in(20)) ok(character.detach());
    }
  };
  Snapshot snapshot;
  for (int frame = 0; frame < 60; ++frame) {
    give_commands();
    ok(world.update(random_seconds(random), random.one_in(3) ? Posing::all : Posing::on_demand));
    give_commands();
    // Drawing poses a character, so each look starts again from the state in which it may be unposed.
    world.save(snapshot);
    for (const Character& character : crowd) {
      CAPTURE(seed, frame, &character - crowd.data());
      for (const glm::vec2 point : extremes_of(drawing_of(world, character).positions)) {
        REQUIRE(is_seen_at(world, character, point));
        ok(world.restore(snapshot));
        REQUIRE(is_seen_at(world, character, point));
      }
      REQUIRE(!is_seen_at(world, character, {1e8F, 1e8F}));
    }
  }
}

constexpr std::string_view spear =
    R"("bones": [{"name": "root"}], "slots": [{"name": "s", "bone": "root", "attachment": "a"}],
  "skins": [{"name": "default", "attachments": {"s": {"a": {"x": 100, "width": 200, "height": 2}}}}], "animations": {$})";

TEST_CASE("A clip's box holds a spin that is over between two frames") {
  const Rig rig =
      make_rig(fill(spear, R"("spin": {"bones": {"root": {"rotate": [{}, {"time": 0.02, "value": 720}]}}})"));
  const RigBounds bounds = measure_bounds(rig);
  CHECK(Near(bounds.clips.at(0)).within(bounds.margin / 2) == Near{-200, -200, 200, 200});
}

TEST_CASE("Layers, and what is left of them after clearing a track, are culled by their pose") {
  Solo solo(make_rig(fill(spear, R"("far": {"bones": {"root": {"translatey": [{"value": 1000}]}}})")));
  ok(solo.world.set_bounds(solo.rig, measure_bounds(solo.rig)));
  ok(solo.hero.play("far"));
  ok(solo.hero.play("far", {.track = 1, .additive = true}));
  ok(solo.world.update(0.1));
  ok(solo.hero.clear_tracks(0));
  CHECK(is_seen_at(solo.world, solo.hero, {100, 2000}));
  CHECK(!is_seen_at(solo.world, solo.hero, {100, 1000}));
}

TEST_CASE("A rig with too many skins times clips is not measured, and is culled by its pose") {
  const bool skins_show_something = GENERATE(false, true);
  std::string skins;
  std::string clips = R"("far": {"bones": {"root": {"translatey": [{"value": 1000}]}}})";
  for (int i = 0; i < 60; ++i) {
    skins += fill(skins_show_something ? R"(, {"name": "$", "attachments": {"s": {"a": {"width": 9, "height": 9}}}})"
                                       : R"(, {"name": "$"})",
                  std::to_string(i));
    clips += fill(R"(, "$": {"bones": {"root": {"rotate": [{}, {"time": 4, "value": 9}]}}})", std::to_string(i));
  }
  std::string text = fill(spear, clips);
  const Rig rig = make_rig(text.insert(text.find("], \"animations\""), skins));
  const RigBounds bounds = measure_bounds(rig);
  CHECK(bounds.complete == !skins_show_something);

  World world;
  ok(world.set_bounds(rig, bounds));
  const Character hero = world.spawn(rig);
  ok(hero.play("far"));
  ok(world.update(0, Posing::on_demand));
  CHECK(is_seen_at(world, hero, {100, 1000}));
  CHECK(!is_seen_at(world, hero, {100, 0}));
}

}  // namespace
}  // namespace marrow::test
