// Recipes about clips and time.
#include <algorithm>
#include <set>
#include <span>
#include <vector>

#include "recipes/scene.hpp"

namespace marrow::test {
namespace {

TEST_CASE_METHOD(RecipeScene, "a combo that can be cancelled") {
  std::set<Tag> swings{1, 2, 3};
  hero.play("attack", {.tag = 1});
  hero.queue("attack", {.fade = 0.1, .delay = 0.5, .tag = 2});
  hero.queue("attack", {.fade = 0.1, .delay = 0.5, .tag = 3});
  hero.queue("idle", {.loop = true, .fade = 0.2});

  std::vector<Tag> hits;
  for (int frame = 0; frame < 150; ++frame) {
    const bool let_go = frame == 40;
    if (let_go) hero.cancel(3);
    world.update(dt);
    for (const Event& event : world.events()) {
      if (event.name == "strike") hits.push_back(event.tag);
      if (event.kind == EventKind::end || event.kind == EventKind::discard) swings.erase(event.tag);
    }

    if (let_go) CHECK(swings == std::set<Tag>{2});
    if (frame == 51) picture("combo");
  }
  CHECK(hits == std::vector<Tag>{1, 2});
  CHECK(swings.empty());
  CHECK(answer(hero.track()).clip == rig.find_clip("idle"));
}

TEST_CASE_METHOD(RecipeScene, "slow motion") {
  World slow_world;
  const Character twin = slow_world.spawn(rig);
  for (const Character each : {hero, twin}) ok(each.play("run", {.loop = true}));

  hero.set_speed(0.25);
  hero.set_physics_speed(0.25);

  for (int frame = 0; frame < 90; ++frame) {
    ok(world.update(dt));
    ok(slow_world.update(dt / 4));
  }
  CHECK(Near(pose_of(hero)) == Near(pose_of(twin)).within(0.01));
  picture("slow-motion");

  ok(hero.set_speed(0));
  ok(hero.set_physics_speed(0));
  const std::vector<glm::vec2> frozen = pose_of(hero);
  run(30);
  CHECK(Near(pose_of(hero)) == Near(frozen).within(0.01));
}

TEST_CASE_METHOD(RecipeScene, "the time of a hit frame") {
  const std::span<const EventKeyInfo> keys = rig.clips()[rig.find_clip("attack").index].events;
  const auto strike = std::ranges::find(keys, "strike", &EventKeyInfo::name);
  const double wind_up = 0.5;
  if (strike != keys.end()) hero.play("attack", {.speed = strike->time / wind_up});

  int frames = 0;
  while (frames < 60 && std::ranges::count(world.events(), "strike", &Event::name) == 0) {
    run(1);
    ++frames;
  }
  CHECK(frames * dt == Near(wind_up).within(1.01 * dt));
  picture("hit-frame");
}

}  // namespace
}  // namespace marrow::test
