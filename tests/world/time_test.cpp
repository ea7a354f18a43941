// A character's own time: the speed of its physics, and posing it only every so often.
#include "support/checks.hpp"
#include "support/commands.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

TEST_CASE("A character at half of both speeds goes as one does in a world at half speed") {
  Solo slowed(busy_rig());
  World world({.simd = slowed.world.simd()});
  const Character plain = world.spawn(slowed.rig);
  ok(slowed.hero.set_speed(0.5));
  ok(slowed.hero.set_physics_speed(0.5));
  for (const Character each : {slowed.hero, plain}) ok(each.play("sway"));
  for (int frame = 0; frame < 20; ++frame) {
    slowed.step(1.0 / 32);
    ok(world.update(1.0 / 64));
  }
  CHECK(pose_of(slowed.hero) == pose_of(plain));
}

TEST_CASE("A rider's physics does not feel a teleport that came just before it was attached") {
  const bool rode_before = GENERATE(false, true);
  const auto hair_after = [&](glm::vec2 jump) {
    const Rig rig = busy_rig();
    World world;
    const Character mount = world.spawn(rig);
    const Character rider = world.spawn(rig);
    if (rode_before) ok(rider.attach(mount, "root"));
    ok(world.update(0.1));
    ok(mount.set_position(jump, Motion::teleport));
    ok(rider.attach(mount, "foot"));
    ok(world.update(0.1));
    return origin_of(rider, "hair") - jump;
  };
  CHECK(hair_after({500, 0}) == Near{hair_after({0, 0})}.within(0.01));
}

TEST_CASE("Characters with a pose interval take turns, and their poses move with them in between") {
  const Rig rig = sample_rig("mob");
  World world;
  for (int number = 0; number < 40; ++number) {
    const Character character = world.spawn(rig);
    ok(character.play(rig.clips()[0].id, {.loop = true}));
    ok(character.set_pose_interval(4));
  }
  const Character first = world.characters()[0];
  int kept = 0;
  for (int frame = 0; frame < 8; ++frame) {
    std::vector<glm::vec2> moved = drawing_of(world, first).positions;
    for (glm::vec2& point : moved) point.x += 3;
    ok(first.set_position(answer(first.position()) + glm::vec2{3, 0}));
    ok(world.update(0.1));
    CHECK(world.profile().posed == 10);
    kept += drawing_of(world, first).positions == Near{moved}.within(1e-3) ? 1 : 0;
  }
  CHECK(kept == 6);
  CHECK(first.set_pose_interval(0) == Status::bad_argument);
}

TEST_CASE("A pose interval changes no event") {
  const Rig rig = busy_rig();
  World world;
  const Character distant = world.spawn(rig);
  const Character near_by = world.spawn(rig);
  ok(distant.set_pose_interval(7));
  Random random(GENERATE(1U, 2U, 3U));
  for (int frame = 0; frame < 300; ++frame) {
    const std::uint32_t seed = random.below(UINT32_MAX);
    for (const Character each : {distant, near_by}) random_command(each, seed);
    ok(world.update(random_seconds(random)));
    std::array<std::string, 2> stories;
    for (const Event& event : world.events()) stories[event.character == distant ? 0 : 1] += story({&event, 1});
    REQUIRE(stories[0] == stories[1]);
  }
}

}  // namespace
}  // namespace marrow::test
