// IK, transform, path and slider constraints, against values worked by hand.
#include <glm/geometric.hpp>

#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

/// Inverse trigonometry loses a few bits, and bones 100 units long magnify that.
Near about(const Near& numbers) { return numbers.within(1e-3); }

void move_target(Character character, glm::vec2 position) {
  ok(character.override_bone("target", {.position = position}));
  ok(character.pose());
}

TEST_CASE("One-bone IK aims, stretches and compresses") {
  const auto aimed = [](std::string_view settings, float distance) {
    const Solo solo(make_rig(fill(R"(
      "bones": [{"name": "root"}, {"name": "arm", "parent": "root", "length": 10}, {"name": "target", "parent": "root"}],
      "ik": [{"name": "aim", "bones": ["arm"], "target": "target", $}])",
                                  settings)));
    move_target(solo.hero, {0, distance});
    return bone_of(solo.hero, "arm");
  };
  CHECK(aimed(R"("mix": 1)", 20) == Near(transform_of({0, 0}, 90)));
  CHECK(aimed(R"("mix": 0.5)", 20) == Near(transform_of({0, 0}, 45)));
  CHECK(aimed(R"("mix": 0)", 20) == Near(transform_of({0, 0}, 0)));
  CHECK(aimed(R"("stretch": true)", 20) == Near(transform_of({0, 0}, 90, {2, 1})));
  CHECK(aimed(R"("stretch": true)", 5) == Near(transform_of({0, 0}, 90)));
  CHECK(aimed(R"("stretch": true, "uniform": true)", 20) == Near(transform_of({0, 0}, 90, {2, 2})));
  CHECK(aimed(R"("stretch": true, "mix": 0.5)", 20) == Near(transform_of({0, 0}, 45, {1.5F, 1})));
  CHECK(aimed(R"("compress": true)", 5) == Near(transform_of({0, 0}, 90, {0.5F, 1})));
}

/// With the target at (50, 0), the bones are the short sides of a 3-4-5 triangle.
constexpr std::string_view leg_bones = R"("bones": [
  {"name": "root"}, {"name": "thigh", "parent": "root", "length": 30},
  {"name": "shin", "parent": "thigh", "x": 30, "length": 40}, {"name": "toe", "parent": "shin", "x": 40},
  {"name": "target", "parent": "root", "x": 50}], )";

Rig leg(std::string_view settings, std::string_view version = "4.2") {
  const std::string list = version == "4.3" ? R"("constraints")" : R"("ik")";
  return make_rig(
      std::string(leg_bones) + list +
          fill(R"(: [{"type": "ik", "name": "leg", "bones": ["thigh", "shin"], "target": "target" $}])", settings),
      version);
}

TEST_CASE("Two-bone IK bends either way, in every version and under flips") {
  for (const char* version : {"4.3", "4.2", "4.1", "4.0", "3.8.99", "3.7", "3.6", "3.5", "3.3", "2.1.27"}) {
    for (const glm::vec2 scale : {glm::vec2{1, 1}, {-1, 1}, {2, -2}}) {
      CAPTURE(version, scale);
      const Solo forward(leg("", version), {.scale = scale});
      CHECK(origin_of(forward.hero, "shin") == about(scale * glm::vec2{18, -24}));
      CHECK(origin_of(forward.hero, "toe") == about(scale * glm::vec2{50, 0}));
      const Solo backward(leg(R"(, "bendPositive": false)", version), {.scale = scale});
      CHECK(origin_of(backward.hero, "shin") == about(scale * glm::vec2{18, 24}));
    }
  }
}

TEST_CASE("Two-bone IK at the limits of its reach") {
  const auto toe_for = [](std::string_view settings, glm::vec2 target, std::string_view version = "4.2") {
    const Solo solo(leg(settings, version));
    move_target(solo.hero, target);
    return bone_of(solo.hero, "toe");
  };
  CHECK(toe_for("", {0, 70})[2] == about({0, 70}));
  CHECK(toe_for("", {0, 140})[2] == about({0, 70}));
  CHECK(toe_for("", {0, 5})[2] == about({0, 10}));
  CHECK(glm::length(toe_for("", {0, 0})[2]) == about(10));

  CHECK(toe_for(R"(, "stretch": true)", {140, 0}) == about({2, 0, 0, 1, 140, 0}));
  CHECK(toe_for(R"(, "stretch": true, "uniform": true)", {140, 0}) == about({2, 0, 0, 2, 140, 0}));
  CHECK(toe_for(R"(, "stretch": true, "uniform": true)", {140, 0}, "3.8.99") == about({2, 0, 0, 1, 140, 0}));
  CHECK(toe_for(R"(, "stretch": true, "scaleY": "volume")", {140, 0}, "4.3") == about({2, 0, 0, 0.5, 140, 0}));

  CHECK(toe_for(R"(, "softness": 10)", {60, 0})[2] == about({60, 0}));
  CHECK(toe_for(R"(, "softness": 10)", {70, 0})[2] == about({67.5, 0}));
  CHECK(toe_for(R"(, "softness": 10, "stretch": true)", {200, 0}) == about({1, 0, 0, 1, 70, 0}));
}

TEST_CASE("Two-bone IK reaches its target under an uneven or negative scale") {
  const Solo solo(leg(""));
  for (const glm::vec2 scale : {glm::vec2{1, 2}, {1.2F, 0.8F}, {-1, 1}, {1, -1}}) {
    CAPTURE(scale);
    ok(solo.hero.override_bone("thigh", {.scale = scale}));
    move_target(solo.hero, {50, 10});
    CHECK(origin_of(solo.hero, "toe") == about({50, 10}));
  }
}

/// The source is at (10, 20) in its parent and at (110, 20) in the world.
constexpr std::string_view follower_bones = R"("bones": [
  {"name": "root"}, {"name": "base", "parent": "root", "x": 100},
  {"name": "source", "parent": "base", "x": 10, "y": 20, "rotation": 90, "scaleX": 2, "scaleY": 3},
  {"name": "bone", "parent": "root", "x": 4, "rotation": 30}, {"name": "child", "parent": "bone"}], )";

/// Gives the constrained bone's child, which must have followed it.
Transform followed(const std::string& constraint, std::string_view version) {
  const Solo solo(make_rig(std::string(follower_bones) + constraint, version));
  return bone_of(solo.hero, "child");
}

TEST_CASE("Transform constraints in all four forms") {
  const auto with = [](std::string_view settings) {
    return followed(fill(R"("transform": [{"name": "t", "bones": ["bone"], "target": "source", $}])", settings), "4.2");
  };
  CHECK(with(R"("local": false)") == Near(transform_of({110, 20}, 90, {2, 3})));
  CHECK(with(R"("relative": true)") == Near(transform_of({114, 20}, 120, {2, 3})));
  CHECK(with(R"("local": true)") == Near(transform_of({10, 20}, 90, {2, 3})));
  CHECK(with(R"("local": true, "relative": true)") == Near(transform_of({14, 20}, 120, {2, 3})));
  CHECK(with(R"("mixRotate": 0.5, "mixX": 0.5, "mixScaleX": 0.5)") == Near(transform_of({57, 10}, 60, {1.5F, 2})));
  CHECK(with(R"("rotation": 10, "x": 1, "scaleY": 1)") == Near(transform_of({110, 22}, 100, {2, 4})));
  CHECK(with(R"("shearY": 90)") == Near{0, 2, 0, -3, 110, 20});
}

TEST_CASE("A 4.3 transform constraint maps one property to another") {
  const auto with = [](std::string_view settings) {
    return followed(fill(R"("constraints": [{"type": "transform", "name": "t", "bones": ["bone"], "source": "source", $,
      "properties": {"rotate": {"offset": 10, "to": {"x": {"offset": 5, "scale": 0.5, "max": 30}}}}}])",
                         settings),
                    "4.3");
  };
  CHECK(with(R"("clamp": false)") == Near(transform_of({45, 0}, 30)));
  CHECK(with(R"("clamp": true)") == Near(transform_of({30, 0}, 30)));
  CHECK(with(R"("additive": true, "localTarget": true)") == Near(transform_of({49, 0}, 30)));
  CHECK(with(R"("mixX": 0.5, "localSource": true)") == Near(transform_of({24.5F, 0}, 30)));
}

TEST_CASE("A constraint's effect survives a later one on an ancestor, except in 3.8") {
  constexpr std::string_view text = R"(
    "bones": [{"name": "root"}, {"name": "arm", "parent": "root"}, {"name": "hand", "parent": "arm", "x": 10},
              {"name": "far", "parent": "root", "x": 20}, {"name": "up", "parent": "root", "y": 5}],
    "ik": [{"name": "raise", "order": 1, "bones": ["arm"], "target": "up"}],
    "transform": [{"name": "pull", "order": 0, "bones": ["hand"], "target": "far"}])";
  CHECK(origin_of(Solo(make_rig(text, "4.2")).hero, "hand") == Near{0, 20});
  CHECK(origin_of(Solo(make_rig(text, "3.8.99")).hero, "hand") == Near{0, 10});
}

/// From (0, 0) up to (0, 90), at an even speed.
constexpr std::string_view straight_path =
    R"("vertexCount": 6, "lengths": [90, 180], "vertices": [0, -30, 0, 0, 0, 30, 0, 60, 0, 90, 0, 120])";

Rig on_path(std::string_view settings, std::string_view path = straight_path) {
  return make_rig(
      fill(R"(
    "bones": [{"name": "root"}, {"name": "one", "parent": "root", "length": 10},
              {"name": "two", "parent": "one", "x": 10, "length": 20}, {"name": "post", "parent": "root", "x": 40}],
    "slots": [{"name": "rail", "bone": "root", "attachment": "rail"}],
    "path": [{"name": "ride", "bones": ["one", "two"], "target": "rail", $}],
    "animations": {
      "shift": {"attachments": {"default": {"rail": {"rail": {"deform": [{"vertices": [7,0, 7,0, 7,0, 7,0, 7,0, 7,0]}]}}}}},
      "slide": {"path": {"ride": {"position": [{}, {"time": 1, "value": 1}], "spacing": [{"value": 5}]}}},
      "hide": {"slots": {"rail": {"attachment": [{}]}}}}, )",
           settings) +
      fill(R"("skins": [{"name": "default", "attachments": {"rail": {"rail": {"type": "path", $}}}}])", path));
}

TEST_CASE("A path constraint's position and spacing modes") {
  const auto [settings, first, second] = GENERATE(table<const char*, float, float>({
      {R"("position": 0.5)", 45, 55},
      {R"("positionMode": "fixed", "position": 20, "spacing": 5)", 20, 35},
      {R"("spacingMode": "fixed", "spacing": 5)", 0, 5},
      {R"("spacingMode": "percent", "spacing": 0.5)", 0, 45},
      {R"("spacingMode": "proportional", "spacing": 1)", 0, 90},
      {R"("positionMode": "fixed", "position": -10, "spacing": 100)", -10, 100},
      {R"("spacingMode": "fixed", "spacing": 25, "rotateMode": "chain")", 0, 10},
  }));
  INFO(settings);
  const Solo solo(on_path(settings));
  CHECK(bone_of(solo.hero, "one") == about(transform_of({0, first}, 90)));
  CHECK(bone_of(solo.hero, "two") == about(transform_of({0, second}, 90)));
}

TEST_CASE("A path constraint scales, offsets and mixes") {
  const auto first_with = [](std::string_view settings) { return bone_of(Solo(on_path(settings)).hero, "one"); };
  CHECK(first_with(R"("spacingMode": "proportional", "spacing": 1, "rotateMode": "chainScale")") ==
        about(transform_of({0, 0}, 90, {3, 1})));
  CHECK(first_with(R"("rotation": 30)") == about(transform_of({0, 0}, 120)));
  CHECK(first_with(R"("position": 1, "mixRotate": 0.5, "mixX": 0.5)") == about(transform_of({0, 45}, 45)));
}

TEST_CASE("Paths that are closed, uneven, weighted, deformed or absent") {
  constexpr std::string_view square = R"("closed": true, "vertexCount": 12, "lengths": [90, 180, 270, 360],
    "vertices": [0,30, 0,0, 30,0,  60,0, 90,0, 90,30,  90,60, 90,90, 60,90,  30,90, 0,90, 0,60])";
  CHECK(bone_of(Solo(on_path(R"("position": 1.375)", square)).hero, "one") == about(transform_of({90, 45}, 90)));
  CHECK(bone_of(Solo(on_path(R"("position": -0.125)", square)).hero, "one") == about(transform_of({0, 45}, -90)));

  // The curve is y = 90 t^3. Halfway along its ten chords, t = 0.7 + 0.1 (0.5 - 0.7^3) / (0.8^3 - 0.7^3).
  constexpr std::string_view cubic =
      R"("constantSpeed": $, "vertexCount": 6, "lengths": [90, 180], "vertices": [0,0, 0,0, 0,0, 0,0, 0,90, 0,90])";
  CHECK(origin_of(Solo(on_path(R"("position": 0.5)", fill(cubic, "false"))).hero, "one") == about({0, 11.25}));
  CHECK(origin_of(Solo(on_path(R"("position": 0.5)", fill(cubic, "true"))).hero, "one") == about({0, 44.8639}));

  constexpr std::string_view weighted = R"("vertexCount": 6, "lengths": [90, 180],
    "vertices": [1,3,0,-30,1, 1,3,0,0,1, 1,3,0,30,1, 1,3,0,60,1, 2,3,0,90,0.5,0,40,90,0.5, 1,3,0,120,1])";
  CHECK(origin_of(Solo(on_path(R"("position": 0.5)", weighted)).hero, "one") == about({40, 45}));

  Solo solo(on_path(R"("position": 0.5)"));
  solo.show("shift", 0);
  CHECK(origin_of(solo.hero, "one") == about({7, 45}));
  solo.show("slide", 0.25);
  CHECK(origin_of(solo.hero, "two") == about({0, 22.5 + 15}));
  solo.show("hide", 0);
  CHECK(bone_of(solo.hero, "two") == about(transform_of({10, 0}, 0)));
}

TEST_CASE("Neighbours follow the paths that their own skins and overrides give them") {
  const Rig rig = make_rig(R"(
    "bones": [{"name": "root"}, {"name": "cart", "parent": "root"}],
    "slots": [{"name": "rail", "bone": "root", "attachment": "rail"}],
    "path": [{"name": "ride", "bones": ["cart"], "target": "rail"}],
    "skins": [{"name": "default", "attachments": {"rail": {
      "rail": {"type": "path", "vertexCount": 6, "lengths": [9, 18], "vertices": [0,0, 1,0, 0,3, 0,6, 0,9, 0,9]},
      "siding": {"type": "path", "vertexCount": 6, "lengths": [9, 18], "vertices": [0,0, 2,0, 0,3, 0,6, 0,9, 0,9]}}}},
              {"name": "wide", "attachments": {"rail": {
      "rail": {"type": "path", "vertexCount": 6, "lengths": [9, 18], "vertices": [0,0, 3,0, 0,3, 0,6, 0,9, 0,9]}}}}])");
  World world({.simd = each_simd()});
  std::vector<Character> crowd(8);
  for (Character& character : crowd) character = world.spawn(rig);
  ok(crowd[2].override_slot("rail", {.attachment = "siding"}));
  ok(crowd[4].set_skins({"wide"}));
  ok(crowd[5].set_skins({"wide"}));
  const auto siding = std::ranges::find(rig.attachments(), std::string_view{"siding"}, &AttachmentInfo::name);
  ok(crowd[7].override_slot("rail", {.attachment_id = siding->id}));
  ok(world.update(0));

  constexpr std::array<float, 8> starts{1, 1, 2, 1, 3, 3, 1, 2};
  for (std::size_t i = 0; i < crowd.size(); ++i) CHECK(origin_of(crowd[i], "cart") == about({starts[i], 0}));
}

TEST_CASE("A slider applies one frame of a clip") {
  const auto x_with = [](std::string_view settings, const char* clip = "shove") {
    Solo solo(make_rig(fill(R"(
      "bones": [{"name": "root"}, {"name": "knob", "parent": "root", "rotation": 45}, {"name": "door", "parent": "root"}],
      "constraints": [{"type": "slider", "name": "s", "animation": "open", $}],
      "events": {"creak": {}},
      "animations": {"open": {"bones": {"door": {"translate": [{}, {"time": 1, "x": 100}]}}, "events": [{"name": "creak"}]},
                     "shove": {"bones": {"door": {"translate": [{"x": 8}, {"time": 1, "x": 8}]}}},
                     "scrub": {"slider": {"s": {"time": [{"value": 0.75}, {"time": 1, "value": 0}]}}}})",
                            settings),
                       "4.3"));
    solo.show(clip, 0);
    CHECK(story(solo.world.events()) == fill("start $", clip));
    return origin_of(solo.hero, "door").x;
  };
  CHECK(x_with(R"("time": 0.25)") == Near(25));
  CHECK(x_with(R"("time": 0.25, "mix": 0.5)") == Near(16.5));
  CHECK(x_with(R"("time": 0.25, "additive": true)") == Near(33));
  CHECK(x_with(R"("time": 1.25)") == Near(100));
  CHECK(x_with(R"("time": 1.25, "loop": true)") == Near(25));
  CHECK(x_with(R"("time": 0.25)", "scrub") == Near(75));
  CHECK(x_with(R"("bone": "knob", "property": "rotate", "from": 5, "to": 0.1, "scale": 0.01)") == Near(50));
}

}  // namespace
}  // namespace marrow::test
