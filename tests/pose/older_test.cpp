// Each way in which Spine 3.3 to 3.7 pose unlike 3.8, against values worked by hand.
#include <glm/geometric.hpp>

#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

constexpr float half_root_three = 0.8660254F;

/// Of the bone `it`.
Transform posed(std::string_view text, std::string_view version, glm::vec2 scale = {1, 1}) {
  World world({.simd = each_simd()});
  return bone_of(world.spawn(make_rig(text, version), {.scale = scale}), "it");
}

Near turned(float degrees, glm::vec2 origin = {0, 0}) { return Near(transform_of(origin, degrees)).within(1e-3); }

TEST_CASE("Up to 3.6, the size of a character's scale applies after its constraints") {
  constexpr std::string_view text = R"("bones": [{"name": "root", "x": 1}, {"name": "it", "parent": "root"}],
    "transform": [{"name": "c", "bones": ["it"], "target": "root", "scaleX": 1}])";
  const char* const version = GENERATE("3.3", "3.5", "3.6", "3.7");
  World world({.simd = each_simd()});
  const Character hero = world.spawn(make_rig(text, version), {.position = {10, 0}, .scale = {-2, 3}, .rotation = 90});
  CHECK(bone_of(hero, "it") == Near{0, version == std::string_view("3.7") ? -3.0 : -4.0, -3, 0, 10, -2});
}

/// Three generations, with the members given.
std::string family(std::string_view grandparent, std::string_view parent, std::string_view child) {
  return fill(R"("bones": [{"name": "a", $}, )", grandparent) + fill(R"({"name": "b", "parent": "a", $}, )", parent) +
         fill(R"({"name": "it", "parent": "b", $}])", child);
}

TEST_CASE("Inherit flags take rotations or stretches from the ancestors' local values") {
  constexpr std::string_view wide = R"("scaleX": 2, "scaleY": 3, "shearX": 10)";
  constexpr std::string_view tilted = R"("rotation": 45, "scaleX": 3)";
  constexpr std::string_view no_turn = R"("inheritRotation": false)";
  constexpr std::string_view no_size = R"("inheritScale": false)";
  // The stretch of `tilted` has the columns (2, 1) and (1, 2).
  const auto [text, expected] = GENERATE_COPY(table<std::string, Transform>({
      {family(wide, tilted, no_turn), Transform{4, 2, 3, 6, 0, 0}},
      {family(wide, R"("rotation": 45, "scaleX": -3)", no_turn), Transform{-4, -2, 3, 6, 0, 0}},
      {family(wide, R"("rotation": 45, "scaleX": 3, "inheritScale": false)", no_turn), Transform{2, 1, 1, 2, 0, 0}},
      {family(tilted, tilted, no_size), Transform{0, 1, -1, 0, 0, 0}},
      {family(tilted, R"("rotation": 180, "inheritRotation": false)", no_size), Transform{-1, 0, 0, -1, 0, 0}},
      {family(R"("rotation": 90)", R"("scaleX": 2)", R"("x": 1, "inheritScale": false, "inheritRotation": false)"),
       Transform{1, 0, 0, 1, 0, 2}},
  }));
  INFO(text);
  const glm::vec2 scale = GENERATE(glm::vec2{1, 1}, glm::vec2{-2, 3});
  CHECK(posed(text, "3.4", scale) == Near(Transform{scale * expected[0], scale * expected[1], scale * expected[2]}));
}

TEST_CASE("Inherit flags see what IK has done, and not what a transform constraint has") {
  constexpr std::string_view text =
      R"("bones": [{"name": "root"}, {"name": "up", "parent": "root", "y": 9, "rotation": 30},
    {"name": "arm", "parent": "root"}, {"name": "it", "parent": "arm", "inheritScale": false}],
    "$": [{"name": "c", "bones": ["arm"], "target": "up", "translateMix": 0}])";
  CHECK(posed(fill(text, "ik"), "3.3") == turned(90));
  CHECK(posed(fill(text, "transform"), "3.3") == turned(0));
}

TEST_CASE("From 3.5 to 3.7, a bone that inherits no rotation is not mirrored exactly") {
  const std::string text =
      family(R"("x": 0)", R"("rotation": 45, "scaleX": 3)", R"("transform": "noRotationOrReflection")");
  const char* const version = GENERATE("3.5", "3.6", "3.7", "3.8");
  const double skew = version == std::string_view("3.8") ? 1 : -1;
  CHECK(posed(text, version, {-1, 1}) == Near{-2, skew, -skew, 2, 0, 0});
}

TEST_CASE("In 3.5, a reflection negates the shears of a bone that inherits no scale") {
  const auto [version, parent, scale_x, x_axis] = GENERATE(table<const char*, const char*, float, glm::vec2>({
      {"3.5", R"("x": 0)", 1.F, {half_root_three, 0.5F}},
      {"3.5", R"("x": 0)", -1.F, {-half_root_three, -0.5F}},
      {"3.5", R"("scaleY": -2)", 1.F, {half_root_three, 0.5F}},
      {"3.5", R"("scaleY": -2)", -1.F, {-half_root_three, -0.5F}},
      {"3.6", R"("x": 0)", -1.F, {-half_root_three, 0.5F}},
      {"3.6", R"("scaleY": -2)", 1.F, {half_root_three, -0.5F}},
  }));
  CAPTURE(version, parent, scale_x);
  const std::string text = family(R"("x": 0)", parent, R"("transform": "noScale", "shearX": 30)");
  CHECK(posed(text, version, {scale_x, 1})[0] == Near(x_axis));
}

TEST_CASE("Before 3.5, IK runs first, from the root down, and each starts from the animated pose") {
  const auto [version, constraints, degrees] = GENERATE(table<const char*, const char*, float>({
      {"3.4", R"("ik": [{"name": "1", "bones": ["it"], "target": "up", "mix": 0.5},
                        {"name": "2", "bones": ["it"], "target": "down", "mix": 0.5}])",
       45.F},
      {"3.5", R"("ik": [{"name": "1", "bones": ["it"], "target": "up", "mix": 0.5, "order": 1},
                        {"name": "2", "bones": ["it"], "target": "down", "mix": 0.5}])",
       22.5F},
      {"3.4",
       R"("ik": [{"name": "1", "bones": ["arm"], "target": "up"}, {"name": "2", "bones": ["it"], "target": "down"}])",
       -90.F},
      {"3.4", R"("transform": [{"name": "1", "bones": ["up"], "target": "down", "order": 0}],
                 "ik": [{"name": "2", "bones": ["it"], "target": "up", "order": 1}])",
       90.F},
      {"3.5", R"("transform": [{"name": "1", "bones": ["up"], "target": "down", "order": 0}],
                 "ik": [{"name": "2", "bones": ["it"], "target": "up", "order": 1}])",
       -90.F},
  }));
  INFO(constraints);
  CHECK(posed(fill(R"("bones": [{"name": "root"}, {"name": "arm", "parent": "root"}, {"name": "it", "parent": "arm"},
    {"name": "up", "parent": "root", "y": 9}, {"name": "down", "parent": "root", "y": -9}], $)",
                   constraints),
              version) == turned(degrees));
}

TEST_CASE("Up to 3.7, one-bone IK aims and measures in the parent's space, whatever the bone inherits") {
  constexpr std::string_view text = R"("bones": [{"name": "root"}, {"name": "goal", "parent": "root", "y": 40},
    {"name": "arm", "parent": "root", "rotation": 90, "scaleX": 2, "scaleY": 2},
    {"name": "it", "parent": "arm", "length": 10, "transform": "$"}],
    "ik": [{"name": "c", "bones": ["it"], "target": "goal", "stretch": true}])";
  const auto [version, mode, x_axis] = GENERATE(table<const char*, const char*, glm::vec2>({
      {"3.6", "onlyTranslation", {1, 0}},
      {"3.7", "onlyTranslation", {2, 0}},
      {"3.8", "onlyTranslation", {0, 4}},
      {"3.7", "noScale", {0, 2}},
      {"3.8", "noScale", {0, 4}},
  }));
  CAPTURE(version, mode);
  CHECK(posed(fill(text, mode), version)[0] == Near(x_axis));
}

TEST_CASE("Each version ignores its own set of negative transform mixes, and 3.3 never mirrors an offset") {
  constexpr const char* moves = R"("rotateMix": -0.5, "translateMix": -1, "scaleMix": 0)";
  constexpr const char* shrinks = R"("rotateMix": 0, "translateMix": 0, "scaleMix": -0.5)";
  const std::string local = fill(R"($, "local": true)", shrinks);
  constexpr const char* offset = R"("rotation": 30, "translateMix": 0, "scaleMix": 0)";
  const auto [version, settings, scale_y, expected] = GENERATE_COPY(table<const char*, std::string, float, Transform>({
      {"3.4", moves, 1.F, transform_of({0, 0}, 0)},
      {"3.5", moves, 1.F, transform_of({-10, 0}, -20)},
      {"3.7", shrinks, 1.F, transform_of({0, 0}, 0)},
      {"3.6", local, 1.F, transform_of({0, 0}, 0)},
      {"3.7", local, 1.F, transform_of({0, 0}, 0, {0.5F, 1})},
      {"3.4", offset, -1.F, transform_of({0, 0}, -10, {1, -1})},
      {"3.5", offset, -1.F, transform_of({0, 0}, -70, {1, -1})},
  }));
  CAPTURE(version, settings);
  CHECK(posed(fill(R"("bones": [{"name": "root"}, {"name": "it", "parent": "root"},
      {"name": "source", "parent": "root", "x": 10, "rotation": 40, "scaleX": 2}],
    "transform": [{"name": "c", "bones": ["it"], "target": "source", "shearMix": 0, $}])",
                   settings),
              version, {1, scale_y}) == Near(expected));
}

/// The path goes from (0, 0) up to (0, 90), though it is stored as half that long. The first bone is doubled in length.
std::string train(std::string_view settings, std::string_view length = "10", std::string_view handle = "30") {
  return fill(R"("bones": [{"name": "root"}, {"name": "first", "parent": "root", "length": $, "scaleX": 2},
                           {"name": "it", "parent": "root"}, {"name": "copy", "parent": "root"}], )",
              length) +
         fill(R"("slots": [{"name": "rail", "bone": "root", "attachment": "rail"}],
                 "transform": [{"name": "t", "order": 1, "bones": ["copy"], "target": "it"}],
                 "path": [{"name": "p", "bones": ["first", "it"], "target": "rail", $}], )",
              settings) +
         fill(R"("skins": {"default": {"rail": {"rail": {"type": "path", "vertexCount": 6, "lengths": [45, 90],
                                                        "vertices": [0,-30, 0,0, 0,$, 0,60, 0,90, 0,120]}}}})",
              handle);
}

TEST_CASE("A path's gaps and fixed position grow with its bones as each version has them") {
  constexpr float start = 0.009F;  // Up to 3.6, a path begins a ten-thousandth of the way along its first curve.
  const auto [settings, length, expected] = GENERATE(table<const char*, const char*, std::array<float, 3>>({
      {R"("spacing": 5)", "10", {25, 30, 30}},
      {R"("spacing": -30)", "10", {start, -40, -40}},
      {R"("spacing": 5)", "0", {5, start, 0}},
      {R"("spacing": 5, "spacingMode": "fixed")", "10", {5, 5, 10}},
      {R"("spacing": 5, "spacingMode": "fixed")", "0", {5, 5, 0}},
      {R"("spacing": 5, "spacingMode": "fixed", "rotateMode": "chainScale")", "10", {5, 10, 10}},
      {R"("spacing": 0.25, "spacingMode": "percent")", "10", {22.5F, 22.5F, 22.5F}},
      {R"("spacing": 0.25, "spacingMode": "percent", "rotateMode": "chainScale")", "10", {22.5F, 45, 22.5F}},
      {R"("position": 10, "positionMode": "fixed", "spacingMode": "fixed")", "10", {10, 10, 20}},
  }));
  const auto [version, column] =
      GENERATE(table<const char*, std::size_t>({{"3.3", 0}, {"3.5", 0}, {"3.6", 1}, {"3.7", 2}}));
  CAPTURE(settings, length, version);
  const Solo solo(make_rig(train(settings, length), version));
  CHECK(origin_of(solo.hero, "it") == Near{0, expected[column]}.within(1e-3));
  CHECK(origin_of(solo.hero, "copy") == Near{0, expected[column]}.within(1e-3));  // Paths run before transforms.
}

TEST_CASE("A path's offset mirrors from 3.5, and its start follows a handle of no length from 3.7") {
  const auto [version, mirrored, start] = GENERATE(table<const char*, float, float>(
      {{"3.4", 120.F, 90.F}, {"3.5", 60.F, 90.F}, {"3.6", 60.F, 90.F}, {"3.7", 60.F, 0.F}}));
  CHECK(rotation_of(posed(train(R"("rotation": 30)"), version, {-1, 1})) == Near(mirrored).within(1e-3));
  CHECK(rotation_of(posed(train(R"("spacingMode": "fixed")", "10", "0"), version)) == Near(start).within(1e-3));
}

TEST_CASE("Before 3.5, a mesh whose weights fall short stays with its character") {
  const auto [version, x] = GENERATE(table<const char*, double>({{"3.4", 104}, {"3.5", 54}}));
  const Solo solo(make_rig(R"("bones": [{"name": "root"}], "slots": [{"name": "s", "bone": "root", "attachment": "a"}],
    "skins": {"default": {"s": {"a": {"type": "mesh", "uvs": [0, 0], "triangles": [], "vertices": [1, 0, 4, 0, 0.5]}}}})",
                           version),
                  {.position = {100, 0}, .scale = {2, 2}});
  CHECK(answer(solo.hero.shape("s")).points[0] == Near{x, 0});
}

TEST_CASE("A bone aims at a world point and moves to one, whatever it inherits and however it is placed") {
  const char* const version = GENERATE("3.3", "3.5", "3.6", "3.7", "3.8", "4.1");
  const char* const inherits =
      GENERATE(R"("transform": "normal")", R"("transform": "onlyTranslation", "inheritScale": false)",
               R"("transform": "noRotationOrReflection", "inheritRotation": false)",
               R"("transform": "noScale", "inheritScale": false, "inheritRotation": false)");
  const float size = GENERATE(1.F, 0.002F);
  const Solo solo(make_rig(family(R"("rotation": 20)", R"("rotation": 45, "scaleX": 3, "y": 4)", inherits), version),
                  {.position = {5, 6}, .scale = size * glm::vec2{-2, 3}, .rotation = 30});
  ok(solo.hero.override_bone("it", {.world_position = glm::vec2{10, 20}, .aim_at = glm::vec2{40, 60}}));
  ok(solo.hero.pose());
  CAPTURE(version, inherits, size);
  CHECK(origin_of(solo.hero, "it") == Near{10, 20});
  CHECK(glm::normalize(bone_of(solo.hero, "it")[0]) == Near{0.6, 0.8});
}

TEST_CASE("Characters of every older version pose in one crowd as they do alone") {
  const std::string text =
      family(R"("scaleX": 2)", R"("rotation": 45, "scaleY": -3, "shearX": 5)",
             R"("x": 4, "shearY": 9, "inheritRotation": false, "transform": "noScale")") +
      R"(, "animations": {"spin": {"bones": {"b": {"rotate": [{"time": 0, "angle": 0}, {"time": 1, "angle": 170}]}}}})";
  const std::array rigs{make_rig(text, "3.3"), make_rig(text, "3.5"), make_rig(text, "3.6"), make_rig(text, "3.7")};
  World crowd({.simd = each_simd()});
  const auto spawn = [&](World& world, std::size_t i) {
    const auto number = static_cast<float>(i);
    const Character character =
        world.spawn(rigs[i % rigs.size()], {.position = {number, 1}, .scale = {i % 3 == 0 ? 1 : 40 - number, 1}});
    ok(character.play("spin", {.time = number / 100}));
    return character;
  };
  std::vector<Character> characters;
  while (characters.size() < 76) characters.push_back(spawn(crowd, characters.size()));
  ok(crowd.update(0.1));
  for (std::size_t i = 0; i < characters.size(); ++i) {
    World own({.simd = crowd.simd()});
    const Character alone = spawn(own, i);
    ok(own.update(0.1));
    REQUIRE(pose_of(alone) == pose_of(characters[i]));
  }
}

}  // namespace
}  // namespace marrow::test
