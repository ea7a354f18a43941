// Recipes that adjust bones and constraints.
#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <optional>
#include <string>

#include "recipes/scene.hpp"

namespace marrow::test {
namespace {

TEST_CASE_METHOD(RecipeScene, "recoil on an aiming arm") {
  ok(hero.play("idle", {.loop = true}));
  const glm::vec2 target{300, 60};
  const auto degrees_above_target = [&] {
    const glm::vec2 direction = target - origin_of(hero, "arm-front");
    return angle_of(hero, "arm-front") - glm::degrees(std::atan2(direction.y, direction.x));
  };

  hero.override_bone("arm-front", {.aim_at = target});
  for (const char* joint : {"forearm-front", "hand-front"}) hero.override_bone(joint, {.rotation = 0.0F});

  run(1);
  CHECK(degrees_above_target() == Near(0).within(0.01));
  picture("recoil-aiming");
  for (const float kick : {1.0F, 0.5F, 0.0F}) {
    hero.override_bone("arm-front", {.rotation = 25 * kick, .additive = true, .priority = 1});

    run(1);
    CHECK(degrees_above_target() == Near(25 * kick).within(0.01));
    if (kick == 1) picture("recoil-kicked");
  }
}

TEST_CASE_METHOD(RecipeScene, "feet on a slope, in one pose a frame") {
  const float slope = 20;
  const auto ground = [=](float x) { return x * std::tan(glm::radians(slope)); };
  const Character twin = spawn_twin();
  for (const Character each : {hero, twin}) ok(each.play("walk", {.loop = true}));
  ok(world.update(0));

  for (int frame = 0; frame < 48; ++frame) {
    const float x = -36 + 1.5F * static_cast<float>(frame);
    ok(hero.set_position({x, ground(x)}));
    if (frame == 0) ok(hero.pose());

    float lowest = 0;
    for (const char* foot : {"foot-front", "foot-back"}) {
      const float rise = ground(position_of(*hero.bone(foot)).x) - hero.position()->y;
      hero.override_bone(foot, {.rotation = slope, .world_position = glm::vec2{0, rise}, .additive = true});
      lowest = std::min(lowest, rise);
    }
    hero.override_bone("hip", {.world_position = glm::vec2{0, lowest}, .additive = true});
    world.update(dt);

    for (const auto& [foot, shin] : {std::array{"foot-front", "shin-front"}, std::array{"foot-back", "shin-back"}}) {
      const glm::vec2 ankle = origin_of(hero, foot);
      CHECK(ankle.y - ground(ankle.x) == Near(origin_of(twin, foot).y).within(2));
      const float length = rig.bones()[rig.find_bone(shin).index].length;
      CHECK(glm::distance(to_world(bone_of(hero, shin), {length, 0}), ankle) < 2);
    }
    if (frame == 24) picture("slope");
  }
}

TEST_CASE_METHOD(RecipeScene, "a ragdoll that gets up") {
  struct Body {
    const char* bone;
    float angle;
    std::optional<glm::vec2> position{};
  };
  const std::array<Body, 7> bodies{{{"hip", 90, glm::vec2{20, 22}},
                                    {"torso", 80},
                                    {"head", 5},
                                    {"thigh-front", -75},
                                    {"thigh-back", -75},
                                    {"foot-front", 75, glm::vec2{73, 15}},
                                    {"foot-back", 75, glm::vec2{73, 29}}}};
  const Character twin = spawn_twin();
  for (const Character each : {hero, twin}) ok(each.play("idle", {.loop = true}));

  float head_height = 0;
  for (int frame = 0; frame <= 30; ++frame) {
    const float limp = 1 - static_cast<float>(frame) / 30;
    for (const Body& body : bodies) {
      hero.override_bone(body.bone, {.rotation = body.angle, .world_position = body.position, .weight = limp});
    }
    for (const char* leg : {"leg-front", "leg-back"}) hero.override_constraint(leg, {.weight = 1 - limp});

    run(1);
    CHECK(origin_of(hero, "head").y > head_height);
    head_height = origin_of(hero, "head").y;
    if (frame % 15 == 0) picture("ragdoll-" + std::to_string(frame / 15));
    if (frame > 0) continue;
    CHECK(origin_of(hero, "hip") == Near{20, 22});
    CHECK(angle_of(hero, "head") == Near(175).within(0.01));
    CHECK(angle_of(hero, "thigh-front") == Near(15).within(0.01));
  }
  for (const Body& body : bodies) CHECK(bone_of(hero, body.bone) == Near(bone_of(twin, body.bone)).within(0.001));
}

TEST_CASE_METHOD(RecipeScene, "a knee that bends the other way") {
  ok(hero.override_bone("hip", {.position = glm::vec2{0, -12}, .additive = true}));
  run(1);
  const auto knee_ahead = [&] { return origin_of(hero, "shin-front").x - origin_of(hero, "foot-front").x; };
  const auto ankle = [&] { return to_world(bone_of(hero, "shin-front"), {26.249F, 0}); };
  const glm::vec2 planted = ankle();
  CHECK(knee_ahead() > 10);

  const bool bend = hero.constraint("leg-front")->bend_positive;
  hero.override_constraint("leg-front", {.bend_positive = !bend});

  run(1);
  CHECK(knee_ahead() < -10);
  CHECK(ankle() == Near(planted).within(0.01));
  picture("knee");
}

TEST_CASE_METHOD(RecipeScene, "a gust of wind") {
  const auto hem = [&] { return to_world(bone_of(hero, "cape-3"), {29, 0}); };
  run(1);
  const glm::vec2 at_rest = hem();
  const auto blow = [&](float gust) {
    for (const ConstraintInfo& constraint : rig.constraints()) {
      if (constraint.kind == ConstraintKind::physics) hero.override_constraint(constraint.id, {.wind = gust});
    }
  };

  blow(-200);
  run(60);
  CHECK(hem().x < at_rest.x - 10);
  picture("wind");
  blow(0);
  run(300);
  CHECK(hem() == Near(at_rest).within(0.1));
}

}  // namespace
}  // namespace marrow::test
