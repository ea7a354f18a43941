// Overrides, measuring, riders and root motion.
#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

/// The hand is at (10, 20) and points up. `stride` moves the root by (100, 10) a second, and `creep` by (20, 0).
Rig puppet() {
  return make_rig(R"(
    "bones": [{"name": "root"}, {"name": "arm", "parent": "root", "x": 10, "rotation": 90},
              {"name": "hand", "parent": "arm", "x": 20}, {"name": "eye", "parent": "root"},
              {"name": "target", "parent": "root", "y": 5}],
    "slots": [{"name": "weapon", "bone": "hand", "attachment": "b", "dark": "000000"},
              {"name": "body", "bone": "root", "attachment": "box"}, {"name": "fist", "bone": "hand", "attachment": "box"},
              {"name": "tip", "bone": "hand", "attachment": "tip"}, {"name": "rail", "bone": "root"}],
    "ik": [{"name": "look", "bones": ["eye"], "target": "target"}],
    "skins": [{"name": "default", "attachments": {
      "weapon": {"b": {"width": 4, "height": 2}, "a": {"width": 8, "height": 8}},
      "body": {"box": {"type": "boundingbox", "vertexCount": 3, "vertices": [0,0, 40,0, 0,40]}},
      "fist": {"box": {"type": "boundingbox", "vertexCount": 4, "vertices": [0,-5, 30,-5, 30,5, 0,5]}},
      "tip": {"tip": {"type": "point", "x": 3, "rotation": 45}},
      "rail": {"rail": {"type": "path", "vertexCount": 6, "lengths": [3, 6], "vertices": [0,0, 1,0, 2,0, 3,0, 4,0, 5,0]}}}}],
    "animations": {"wave": {"bones": {"arm": {"rotate": [{}, {"time": 1, "value": 90}], "translate": [{"y": 1}]}},
                            "slots": {"weapon": {"attachment": [{"name": "b"}], "rgba": [{"color": "ff0000ff"}]}}},
                   "stride": {"bones": {"root": {"translate": [{}, {"time": 1, "x": 100, "y": 10}]}}},
                   "creep": {"bones": {"root": {"translate": [{}, {"time": 1, "x": 20}]}}}})");
}

struct Puppet : Solo {
  Puppet() : Solo(puppet()) {}

  glm::vec2 motion_after(double seconds) {
    step(seconds);
    return answer(hero.root_motion());
  }
};

TEST_CASE_METHOD(Puppet, "A bone override replaces what it names, until it is replaced or cleared") {
  const Character neighbour = world.spawn(rig);
  ok(hero.play("wave"));
  ok(hero.override_bone("arm", {.rotation = 0.0F, .scale = glm::vec2{2, 3}}));
  step(0.5);
  step(0.5);
  CHECK(bone_of(hero, "hand") == Near{2, 0, 0, 3, 50, 1});
  CHECK(origin_of(neighbour, "hand") == Near{10, 20});

  ok(hero.override_bone("arm", {.position = glm::vec2{0, 7}, .shear = glm::vec2{0, 90}}));
  step(0);
  CHECK(bone_of(hero, "hand") == Near{-1, 0, 1, 0, -20, 7});
  ok(GENERATE(true, false) ? hero.override_bone("arm", {}) : hero.clear_overrides());
  step(0);
  CHECK(origin_of(hero, "hand") == Near{-10, 1});
}

TEST_CASE("Bones are aimed at world points and put on them, under any placement") {
  const bool y_down = GENERATE(false, true);
  const Rig rig = puppet();
  for (const SpawnOptions& spawn :
       {SpawnOptions{}, {.position = {5, 6}, .scale = {-2, 1}}, {.scale = {3, 3}, .rotation = 70}}) {
    CAPTURE(y_down, spawn.scale);
    Solo solo(rig, spawn, y_down);
    ok(solo.hero.play("wave"));
    ok(solo.hero.override_bone("hand", {.world_position = glm::vec2{40, 30}, .aim_at = glm::vec2{50, 20}}));
    ok(solo.hero.override_bone("target", {.world_position = spawn.position + glm::vec2{-8, 8}}));
    solo.step(0.3);
    CHECK(origin_of(solo.hero, "hand") == Near{40, 30});
    CHECK(angle_of(solo.hero, "hand") == Near(-45));
    CHECK(angle_of(solo.hero, "eye") == Near(135));
  }
}

TEST_CASE_METHOD(Puppet, "Constraints act after overrides, with a mix that can be overridden") {
  ok(hero.override_bone("eye", {.rotation = 10.0F}));
  step(0);
  CHECK(angle_of(hero, "eye") == Near(90));
  ok(hero.override_constraint("look", {.mix = 0.25F}));
  step(0);
  CHECK(angle_of(hero, "eye") == Near(30));
  ok(hero.override_constraint("look", {}));
  step(0);
  CHECK(angle_of(hero, "eye") == Near(90));
}

TEST_CASE_METHOD(Puppet, "A slot override wins over keys, for one character") {
  const Character neighbour = world.spawn(rig);
  const Drawing plain = drawing_of(world, neighbour);
  show("wave", 0);
  const auto with = [&](const SlotOverride& values) {
    ok(hero.override_slot("weapon", values));
    step(0);
    CHECK(drawing_of(world, neighbour) == plain);
    return drawing_of(world, hero);
  };
  CHECK(with({.color = glm::vec4{0, 1, 0, 1}}).colors[0] == 0x00ff00ff);
  CHECK(with({.attachment = "a"}).area() == Near(64));
  CHECK(with({.attachment = ""}).positions.empty());
  CHECK(with({}).colors[0] == 0xff0000ff);

  const Drawing whole = with({.image = Image{77}});
  CHECK(whole.textures[0] == 77);
  CHECK(whole.uv_at({9, 19}) == Near{0, 0});
  CHECK(whole.uv_at({11, 23}) == Near{1, 1});
  CHECK(with({.image = test_atlas().image("turned90")}).uv_at({9, 19}) == Near{0.2, 0.4});

  with({.dark = glm::vec3{0, 0, 1}});
  DrawList list;
  ok(world.draw(list, {.layout = packed_layout({.colors = 2})}));
  CHECK(list.vertices<std::uint8_t>()[22] == 255);
}

TEST_CASE_METHOD(Puppet, "Shapes and bounds are in world space") {
  const Shape tip = answer(hero.shape("tip"));
  CHECK(tip.kind == AttachmentKind::point);
  CHECK(tip.points == Near{10, 23});
  CHECK(tip.rotation == Near(135));
  CHECK(answer(hero.shape("fist")).points == Near{15, 20, 15, 50, 5, 50, 5, 20});
  CHECK(answer(hero.shape("weapon")).triangles.size() == 6);

  CHECK(hero.shape("rail").error() == Status::absent);
  const Shape rail = answer(hero.shape("rail", "rail"));
  CHECK((rail.kind == AttachmentKind::path && !rail.closed && rail.points.size() == 6));

  ok(hero.override_slot("weapon", {.color = glm::vec4{0}}));
  step(0);
  CHECK(answer(hero.bounds()) == Near{9, 18, 11, 22});
  CHECK(answer(hero.bounds(BoundsOf::hit_boxes)) == Near{0, 0, 40, 50});
}

TEST_CASE_METHOD(Puppet, "The first hit box in slot order is hit") {
  const SlotId body = rig.find_slot("body");
  const SlotId fist = rig.find_slot("fist");
  CHECK(answer(hero.hit({10, 25})) == body);
  CHECK(answer(hero.hit({10, 45})) == fist);
  CHECK(hero.hit({30, 30}).error() == Status::absent);
  CHECK(answer(hero.hit({-10, 45}, {30, 45})) == fist);
  CHECK(answer(hero.hit({-10, 5}, {0, 5})) == body);
  CHECK(hero.hit({2, 2}, {4, 4}).error() == Status::absent);
}

TEST_CASE_METHOD(Puppet, "A pose shows commands at once, for one character and its riders") {
  const Character rider = world.spawn(rig);
  const Character other = world.spawn(rig);
  ok(rider.attach(hero, "hand"));
  for (const Character character : {hero, other}) ok(character.play("wave", {.time = 1}));
  CHECK(origin_of(hero, "hand") == Near{10, 20});

  ok(hero.pose());
  CHECK(origin_of(hero, "hand") == Near{-10, 1});
  CHECK(origin_of(rider, "root") == Near{-10, 1});
  CHECK(origin_of(other, "hand") == Near{10, 20});
  CHECK(answer(hero.track()).time == 1);
  CHECK(story(world.pending_events()) == "start wave, start wave");
}

TEST_CASE_METHOD(Puppet, "Riders follow in the same update, in whatever order they were spawned") {
  const Character rider = world.spawn(rig, {.position = {5, 0}});
  const Character mount = world.spawn(puppet(), {.position = {100, 0}, .scale = {2, 2}});
  ok(hero.attach(rider, "root"));
  ok(rider.attach(mount, "hand"));
  ok(mount.play("wave"));
  step(1);
  const Near expected_root{-2, 0, 0, -2, 70, 2};
  CHECK(bone_of(rider, "root") == expected_root);
  CHECK(bone_of(hero, "root") == expected_root);
  CHECK(drawing_of(world, hero).uv_at({52, -34}) == Near{0.5, 0.5});

  CHECK(mount.attach(hero, "root") == Status::cycle);
  CHECK(mount.attach(mount, "root") == Status::cycle);

  SECTION("And stay where they are when they get off") {
    ok(rider.detach());
    ok(mount.set_position({0, 0}));
  }
  SECTION("Or when the mount is despawned") { ok(mount.despawn()); }
  step(1);
  CHECK(bone_of(hero, "root") == expected_root);
  CHECK(answer(rider.placement()).position == Near{70, 2});
}

TEST_CASE("A rider on a mirrored mount, or with y down, is flipped exactly as its mount is") {
  const bool y_down = GENERATE(false, true);
  Solo mount(puppet(), {.position = {3, 4}, .scale = {GENERATE(1, -1), 1}, .rotation = 20}, y_down);
  const Character rider = mount.world.spawn(mount.rig);
  ok(rider.attach(mount.hero, "root"));
  mount.step(0);
  CHECK(pose_of(rider) == Near(pose_of(mount.hero)));
  ok(rider.detach());
  mount.step(0);
  CHECK(pose_of(rider) == Near(pose_of(mount.hero)));
}

TEST_CASE_METHOD(Puppet, "Root motion comes out of the pose") {
  ok(hero.set_root_motion("root"));
  ok(hero.play("stride", {.loop = true}));
  CHECK(motion_after(0.75) == Near{75, 7.5});
  CHECK(origin_of(hero, "root") == Near{0, 0});

  SECTION("Across loops") {
    CHECK(motion_after(0.5) == Near{50, 5});
    CHECK(motion_after(3) == Near{300, 30});
    CHECK(motion_after(0) == Near{0, 0});
  }
  SECTION("Up to the end of a clip") {
    ok(hero.set_track(0, {.loop = false}));
    CHECK(motion_after(0.5) == Near{25, 2.5});
    CHECK(motion_after(0.5) == Near{0, 0});
  }
  SECTION("Across fades, between the two clips' paces") {
    ok(hero.play("creep", {.loop = true, .fade = 1}));
    double distance = 0;
    for (int frame = 0; frame < 128; ++frame) distance += motion_after(1.0 / 128).x;
    CHECK(distance == Near(60).within(80.0 / 128));
    CHECK(motion_after(0.5) == Near{10, 0});
  }
  SECTION("Without a jump at a cut or a seek") {
    ok(hero.play("creep", {.time = 0.25}));
    CHECK(motion_after(0.25) == Near{5, 0});
    ok(hero.set_track(0, {.time = 0}));
    CHECK(motion_after(0.25) == Near{5, 0});
  }
  SECTION("In reverse") {
    ok(hero.play("creep", {.loop = true, .reverse = true}));
    CHECK(motion_after(1.5) == Near{-30, 0});
  }
  SECTION("In the world") {
    ok(hero.set_placement({.scale = {-2, 1}, .rotation = 90}));
    CHECK(motion_after(0.5) == Near{-5, -100});
  }
  SECTION("On the chosen axes") {
    ok(hero.set_root_motion("root", {.y = false}));
    CHECK(motion_after(0.125) == Near{12.5, 0});
    CHECK(origin_of(hero, "root") == Near{0, 8.75});
    ok(hero.set_root_motion("root", {.x = false, .y = false}));
    step(0);
    CHECK(origin_of(hero, "root") == Near{87.5, 8.75});
  }
}

TEST_CASE("A bone that a constraint reaches first can be aimed, in any version") {
  const auto [version, constraints] = GENERATE(table<const char*, const char*>(
      {{"3.8", R"("transform": [{"name": "c", "bones": ["hand"], "target": "root", "local": true, "rotateMix": 0,
                                "translateMix": 0, "scaleMix": 0, "shearMix": 0}])"},
       {"4.3",
        R"("constraints": [{"type": "ik", "name": "c", "bones": ["arm", "hand"], "target": "root", "mix": 0}])"}}));
  Solo solo(make_rig(fill(R"("bones": [{"name": "root"}, {"name": "arm", "parent": "root"},
                                       {"name": "hand", "parent": "arm", "x": 10}], $)",
                          constraints),
                     version));
  ok(solo.hero.override_bone("hand", {.aim_at = glm::vec2{10, 5}}));
  solo.step(0);
  CHECK(angle_of(solo.hero, "hand") == Near(90));
}

TEST_CASE("A rider outlasts a bone that goes inactive or shrinks to nothing") {
  Solo mount(make_rig(R"("bones": [{"name": "root"}, {"name": "saddle", "parent": "root", "x": 7, "skin": true}],
                         "skins": [{"name": "saddled", "bones": ["saddle"]}])"));
  const Character rider = mount.world.spawn(mount.rig, {.scale = {2, 2}});
  ok(mount.hero.set_skins({"saddled"}));
  ok(rider.attach(mount.hero, "saddle"));
  mount.step(0);
  ok(GENERATE(true, false) ? mount.hero.set_skins({}) : mount.hero.override_bone("saddle", {.scale = glm::vec2{0}}));
  mount.step(0);
  ok(mount.hero.despawn());
  mount.step(0);
  CHECK(bone_of(rider, "root") == Near{2, 0, 0, 2, 7, 0});
}

TEST_CASE_METHOD(Puppet, "A snapshot of a rider restores to the same spot once it has got off") {
  const Character rider = world.spawn(rig, {.position = {5, 0}});
  ok(rider.attach(hero, "hand"));
  step(0);
  Snapshot snapshot;
  ok(rider.save(snapshot));
  ok(rider.detach());
  ok(rider.set_position({500, 0}));
  ok(rider.restore(snapshot));
  step(0);
  CHECK(origin_of(rider, "root") == Near{10, 25});
}

}  // namespace
}  // namespace marrow::test
