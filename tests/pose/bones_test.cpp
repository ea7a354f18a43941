// Local poses to world transforms, in the modern and the classic model.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "naive/random_skeleton.hpp"
#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

constexpr float cos30 = 0.8660254F;

Transform placed(const Transform& bone, glm::vec2 position, glm::vec2 scale) {
  return {scale * bone[0], scale * bone[1], scale * bone[2] + position};
}

/// The parent's axes are (0, 2) and (3, 0): turned, stretched and reflected.
Rig inheriting(std::string_view mode) {
  return make_rig(fill(R"("bones": [
    {"name": "root"},
    {"name": "parent", "parent": "root", "x": 10, "y": 20, "rotation": 90, "scaleX": 2, "scaleY": -3},
    {"name": "child", "parent": "parent", "x": 1, "y": 2, "rotation": 90, "scaleX": 5, "inherit": "$"}])",
                       mode));
}

TEST_CASE("Each inherit mode keeps its own part of the parent, under any placement") {
  const auto [mode, expected] = GENERATE(table<const char*, Transform>({
      {"normal", Transform{15, 0, 0, -2, 16, 22}},
      {"onlyTranslation", Transform{0, 5, -1, 0, 16, 22}},
      {"noRotationOrReflection", Transform{0, 10, -3, 0, 16, 22}},
      {"noScale", Transform{5, 0, 0, -1, 16, 22}},
      {"noScaleOrReflection", Transform{5, 0, 0, 1, 16, 22}},
  }));
  INFO(mode);
  const Rig rig = inheriting(mode);
  const glm::vec2 position{7, 9};
  for (const glm::vec2 scale : {glm::vec2{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {-2, 3}}) {
    CAPTURE(scale);
    const Solo up(rig, {.position = position, .scale = scale});
    CHECK(bone_of(up.hero, "child") == Near(placed(expected, position, scale)));
    const Solo down(rig, {.position = position, .scale = scale}, true);
    CHECK(bone_of(down.hero, "child") == Near(placed(expected, position, scale * glm::vec2{1, -1})));
  }
}

TEST_CASE("Shear turns each axis on its own") {
  const Solo solo(make_rig(R"("bones": [{"name": "root", "rotation": 10, "shearX": 20, "shearY": 20, "scaleX": 2},
                                        {"name": "child", "parent": "root", "y": 10, "shearY": -90}])"));
  CHECK(bone_of(solo.hero, "root") == Near{2 * cos30, 1, -0.5, cos30, 0, 0});
  CHECK(bone_of(solo.hero, "child") == Near{2 * cos30, 1, 2 * cos30, 1, -5, 10 * cos30});
}

TEST_CASE("A character's rotation turns its finished pose about its position") {
  const Solo solo(inheriting("onlyTranslation"), {.position = {100, 0}, .scale = {2, 1}, .rotation = 90});
  CHECK(bone_of(solo.hero, "child") == Near{-5, 0, 0, -2, 100 - 22, 32});
}

TEST_CASE("The load scale multiplies lengths and nothing else") {
  Solo solo(make_rig(R"("bones": [{"name": "root", "x": 10, "rotation": 90, "length": 4}],
                        "animations": {"rise": {"bones": {"root": {"translate": [{"y": 6}]}}}})",
                     "4.2", {.scale = 0.5F}));
  solo.show("rise", 0);
  CHECK(bone_of(solo.hero, "root") == Near{0, 1, -1, 0, 5, 3});
}

TEST_CASE("The table's sine and cosine are within 5e-7, on any turn") {
  const Solo solo(make_rig(R"("bones": [{"name": "root"}])"));
  double worst = 0;
  for (int step = -4000; step <= 4000; ++step) {
    for (const float degrees : {static_cast<float>(step) * 0.0937F, static_cast<float>(step) * 11.25F}) {
      ok(solo.hero.override_bone("root", {.rotation = degrees}));
      ok(solo.hero.pose());
      const glm::vec2 axis = bone_of(solo.hero, "root")[0];
      const double radians = degrees * 3.1415927 / 180;  // The editor's π.
      worst = std::max({std::abs(axis.x - std::cos(radians)), std::abs(axis.y - std::sin(radians)), worst});
    }
  }
  CHECK(worst <= 5e-7);
}

TEST_CASE("Random skeletons agree with the naive path") {
  const Simd simd = each_simd();
  for (std::uint32_t seed = 1; seed <= 12; ++seed) {
    CAPTURE(seed);
    const auto bones =
        naive::random_skeleton({.seed = seed, .bones = 7 * seed, .scale = seed % 2 == 0, .shear = seed % 3 == 0});
    const Result<Rig> rig = naive::to_rig(bones);
    REQUIRE(rig);

    World world({.simd = simd});
    const glm::vec2 position{30, -40};
    const glm::vec2 scale{seed % 4 == 0 ? -1.5F : 1, 1};
    std::vector<Character> crowd;
    for (std::uint32_t i = 0; i < 2 * seed - 1; ++i) {
      crowd.push_back(world.spawn(*rig, {.position = position, .scale = scale}));
      ok(crowd.back().play("spin", {.time = i / 32.0}));
    }
    ok(world.update(0.125));

    naive::Skeleton reference(bones, position, scale);
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      reference.animate(0.125F + static_cast<float>(i) / 32);
      reference.update_world_transforms();
      std::vector<glm::vec2> expected;
      for (std::size_t bone = 0; bone < reference.size(); ++bone) {
        for (int column = 0; column < 3; ++column) expected.push_back(reference.bone(bone).world[column]);
      }
      CHECK(pose_of(crowd[i]) == Near(expected).within(1e-3));
    }
  }
}

TEST_CASE("Classic bones inherit angles and scales, not matrices") {
  const auto child_with = [](std::string_view flag) {
    const Solo solo(make_rig(fill(R"("bones": [{"name": "root", "rotation": 90, "scaleX": 2, "scaleY": 3},
                                               {"name": "child", "parent": "root", "x": 1, "rotation": 90 $}])",
                                  flag),
                             "2.1.27"));
    return bone_of(solo.hero, "child");
  };
  CHECK(child_with("") == Near{-2, 0, 0, -3, 0, 2});
  CHECK(child_with(R"(, "inheritScale": false)") == Near{-1, 0, 0, -1, 0, 2});
  CHECK(child_with(R"(, "inheritRotation": false)") == Near{0, 2, -3, 0, 0, 2});
}

TEST_CASE("Classic flips mirror about the world's axes, and are inherited") {
  constexpr std::string_view text = R"(
    "bones": [{"name": "root"},
              {"name": "arm", "parent": "root", "rotation": 30 $},
              {"name": "hand", "parent": "arm", "x": 10, "rotation": 60}],
    "animations": {"turn": {"bones": {"arm": {"flipX": [{"time": 0.5, "x": true}, {"time": 1, "x": false}],
                                              "flipY": [{"time": 2, "y": true}]}}},
                   "hand": {"bones": {"hand": {"flipX": [{"time": 0, "x": true}]}}}})";
  const Rig plain = make_rig(fill(text, ""), "2.1.27");
  const Rig flipped_x = make_rig(fill(text, R"(, "flipX": true)"), "2.1.27");
  const Rig flipped_y = make_rig(fill(text, R"(, "flipY": true)"), "2.1.27");
  const Near upright{0, 1, -1, 0, 10 * cos30, 5};
  const Near mirrored_x{0, 1, 1, 0, -10 * cos30, 5};
  const Near mirrored_y{0, -1, -1, 0, 10 * cos30, -5};

  CHECK(bone_of(Solo(plain).hero, "hand") == upright);
  CHECK(bone_of(Solo(flipped_x).hero, "hand") == mirrored_x);
  CHECK(bone_of(Solo(flipped_y).hero, "hand") == mirrored_y);

  // The character's flips and y-down cancel the bones'.
  CHECK(bone_of(Solo(plain, {}, true).hero, "hand") == mirrored_y);
  CHECK(bone_of(Solo(flipped_y, {}, true).hero, "hand") == upright);
  CHECK(bone_of(Solo(flipped_x, {.scale = {-1, 1}}).hero, "hand") == upright);
  CHECK(bone_of(Solo(plain, {.position = {1, 2}, .scale = {-2, 1}}).hero, "hand") ==
        Near{0, 1, 2, 0, 1 - 20 * cos30, 7});

  Solo keyed(plain);
  for (const auto& [time, expected] : {std::pair{0.25, upright}, {0.5, mirrored_x}, {1, upright}, {2, mirrored_y}}) {
    keyed.show("turn", time);
    CHECK(bone_of(keyed.hero, "hand") == expected);
  }

  Solo twice(flipped_x);
  twice.show("hand", 0);
  CHECK(bone_of(twice.hero, "hand") == Near{0, 1, -1, 0, -10 * cos30, 5});
}

TEST_CASE("A skin turns on its bones, their ancestors and its constraints") {
  Solo solo(make_rig(R"(
    "bones": [{"name": "root"}, {"name": "arm", "parent": "root"}, {"name": "target", "parent": "root", "y": 9},
              {"name": "wing", "parent": "root", "x": 3, "skin": true},
              {"name": "feather", "parent": "wing", "x": 4, "skin": true}],
    "ik": [{"name": "aim", "bones": ["arm"], "target": "target", "skin": true}],
    "skins": [{"name": "bird", "bones": ["feather"]}, {"name": "archer", "ik": ["aim"]}])"));
  const Character neighbour = solo.world.spawn(solo.rig);
  CHECK(solo.hero.bone("wing").error() == Status::absent);

  ok(solo.hero.set_skins({"bird", "archer"}));
  solo.step(0);
  CHECK(origin_of(solo.hero, "wing") == Near{3, 0});
  CHECK(origin_of(solo.hero, "feather") == Near{7, 0});
  CHECK(angle_of(solo.hero, "arm") == Near(90));
  CHECK(neighbour.bone("feather").error() == Status::absent);
  CHECK(angle_of(neighbour, "arm") == Near(0));

  ok(solo.hero.set_skins({"bird"}));
  solo.step(0);
  CHECK(angle_of(solo.hero, "arm") == Near(0));
}

}  // namespace
}  // namespace marrow::test
