// Recipes that take state out of its world.
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <span>
#include <string>
#include <vector>

#include "recipes/scene.hpp"

namespace marrow::test {
namespace {

TEST_CASE_METHOD(RecipeScene, "a saved game") {
  constexpr std::uint64_t player_id = 7;
  ok(hero.set_user(player_id));
  ok(hero.play("run", {.loop = true}));
  run(20);
  ok(hero.play("attack", {.fade = 0.4}));
  run(10);

  const SaveNames names{.rigs = {{"hero", rig}}};
  const Result<std::vector<std::byte>> bytes = save_state(world, names);

  REQUIRE_THAT(bytes.error().message, Catch::Matchers::Equals(""));
  World next_world;
  Character player;

  const Result<Restored> restored = load_state(next_world, *bytes, names);
  for (const Character character : next_world.characters()) {
    if (*character.user() == player_id) player = character;
  }

  CHECK(loaded(restored).missing.empty());
  for (int frame = 0; frame < 12; ++frame) {
    ok(world.update(dt));
    ok(next_world.update(dt));
    REQUIRE(pose_of(player) == pose_of(hero));
  }
  CHECK((picture("saved-game-before") == picture("saved-game-after", next_world)));
}

TEST_CASE_METHOD(RecipeScene, "hot reload") {
  std::ifstream file(assets / "hero.json", std::ios::binary);
  std::string text(std::istreambuf_iterator<char>{file}, {});
  text.replace(text.find("\"idle\""), 6, "\"rest\"");
  const Rig edited = loaded(load_rig(MemoryFile{std::as_bytes(std::span(text)), "hero.json"}, &atlas));
  ok(hero.play("run", {.loop = true}));
  run(20);
  ok(hero.play("attack", {.fade = 0.4}));
  ok(hero.queue("idle"));
  run(10);
  const TrackState before = answer(hero.track());
  const glm::vec2 hand = origin_of(hero, "hand-front");
  std::vector<std::string> lost;

  const Result<std::vector<std::byte>> bytes = save_state(hero);
  const Character fresh = world.spawn(edited);
  const Result<Restored> restored = bytes ? restore_state(fresh, *bytes) : bytes.error();
  if (restored) {
    for (const Missing& missing : restored->missing) lost.push_back(missing.name);
    hero = fresh;
    world.release(rig);
  } else {
    fresh.despawn();
  }

  REQUIRE_THAT(restored.error().message, Catch::Matchers::Equals(""));
  CHECK(lost == std::vector<std::string>{"idle"});
  CHECK(world.size() == 1);
  ok(world.update(0));
  const TrackState after = answer(hero.track());
  CHECK(after.clip == edited.find_clip("attack"));
  CHECK(after.time == before.time);
  CHECK(after.fade_progress == before.fade_progress);
  CHECK(origin_of(hero, "hand-front") == Near(hand).within(0.001));
  picture("hot-reload");
}

}  // namespace
}  // namespace marrow::test
