// Degenerate rigs, scales and times must give finite output, and leave no trace once they are gone.
#include <array>

#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

constexpr std::array collapsed_scales{glm::vec2{0, 0}, glm::vec2{0, 1}, glm::vec2{1, 0}, glm::vec2{1e-20F, -1e-20F}};

bool is_finite(Solo& solo) {
  const Drawing drawing = drawing_of(solo.world);
  return Near(pose_of(solo.hero)).finite() && Near(drawing.positions).finite() && Near(drawing.uvs).finite();
}

void run_frames(Solo& solo, int count) {
  for (int frame = 0; frame < count; ++frame) ok(solo.world.update(1.0 / 60));
}

TEST_CASE("A scale of zero under IK, paths and physics is finite, and the pose is right afterwards") {
  Solo solo(busy_rig());
  const Character untouched = solo.world.spawn(solo.rig);
  for (const Character character : {solo.hero, untouched}) ok(character.play("sway", {.loop = true}));

  const auto check_and_undo = [&] {
    run_frames(solo, 3);
    CHECK(is_finite(solo));
    ok(solo.hero.set_placement({}));
    ok(solo.hero.clear_overrides());
    run_frames(solo, 1);
    CHECK(is_finite(solo));
    for (const char* bone : {"shin", "badge", "link2"}) CHECK(bone_of(solo.hero, bone) == bone_of(untouched, bone));
  };
  for (const glm::vec2 scale : collapsed_scales) {
    CAPTURE(scale);
    ok(solo.hero.set_placement({.scale = scale}));
    check_and_undo();
    for (const BoneInfo& bone : solo.rig.bones()) {
      CAPTURE(bone.name);
      ok(solo.hero.override_bone(bone.id, {.scale = scale}));
      check_and_undo();
    }
  }

  run_frames(solo, 300);  // The spring was shaken, and must settle.
  CHECK(pose_of(solo.hero) == Near(pose_of(untouched)).within(1e-3));
}

TEST_CASE("Constraints on bones and paths of no length are finite, in every version") {
  constexpr std::string_view parts = R"(
    "bones": [{"name": "root"}, {"name": "target", "parent": "root"},
              {"name": "upper", "parent": "root", "length": $}, {"name": "lower", "parent": "upper", "x": $},
              {"name": "aimer", "parent": "root", "inherit": "noRotationOrReflection", "transform": "noRotationOrReflection"},
              {"name": "copier", "parent": "root", "inherit": "noScale", "transform": "noScale"},
              {"name": "car", "parent": "root", "length": $}, {"name": "trailer", "parent": "car"}],
    "slots": [{"name": "rail", "bone": "root", "attachment": "rail"}], )";
  constexpr std::string_view dot_path = R"(
    "skins": [{"name": "default", "attachments": {"rail": {"rail": {"type": "path", "closed": $, "constantSpeed": $,
      "vertexCount": 6, "lengths": [0, 0], "vertices": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}}}}], )";
  constexpr std::string_view ik = R"(
    {"type": "ik", "name": "two", "order": 0, "bones": ["upper", "lower"], "target": "target", "stretch": true, "softness": 1},
    {"type": "ik", "name": "one", "order": 1, "bones": ["aimer"], "target": "target", "stretch": true, "compress": true})";
  constexpr std::string_view transform = R"({"type": "transform", "name": "copy", "order": 2, "bones": ["copier"],
    "target": "lower", "source": "lower",
    "properties": {"rotate": {"to": {"rotate": {}}}, "scaleX": {"to": {"scaleX": {}}}, "shearY": {"to": {"shearY": {}}}}})";
  constexpr std::string_view path = R"({"type": "path", "name": "ride", "order": 3, "bones": ["car", "trailer"],
    "target": "rail", "slot": "rail", "positionMode": "fixed", "position": 3, "spacing": 1, "rotateMode": "chainScale"})";
  constexpr std::string_view physics = R"({"type": "physics", "name": "shake", "order": 4, "bone": "upper",
    "x": 1, "rotate": 1, "scaleX": 1, "wind": 5})";

  const std::string lists =
      fill(R"("ik": [$], )", ik) + fill(R"("transform": [$], )", transform) + fill(R"("path": [$])", path);
  const std::string one_list =
      R"("constraints": [)" + fill("$,", ik) + fill("$,", transform) + fill("$,", path) + fill("$]", physics);
  const std::array<std::pair<const char*, std::string>, 9> versions{
      {{"4.3", one_list},
       {"4.2", lists + fill(R"(, "physics": [$])", physics)},
       {"4.1", lists},
       {"4.0", lists},
       {"3.8.99", lists},
       {"3.7", lists},
       {"3.6", lists},
       {"3.5", lists},
       {"3.3", lists}}};
  for (const auto& [version, constraints] : versions) {
    for (const auto& [length, closed] : {std::pair{"0", "false"}, {"10", "false"}, {"0", "true"}, {"10", "true"}}) {
      CAPTURE(version, length, closed);
      Solo solo(make_rig(fill(parts, length) + fill(dot_path, closed) + constraints, version));
      for (const float reach : {0.0F, 10.0F, 11.0F, 1e6F}) {
        ok(solo.hero.override_bone("target", {.position = glm::vec2{reach, 0}}));
        for (const glm::vec2 scale : {glm::vec2{1, 1}, {0, 0}, {0, 1}, {1, 0}, {1, 1}}) {
          CAPTURE(reach, scale);
          ok(solo.hero.set_placement({.scale = scale}));
          run_frames(solo, 2);
          CHECK(is_finite(solo));
        }
      }
    }
  }
}

TEST_CASE("Classic IK is finite with a target on the origin and a scale of zero") {
  Solo solo(make_rig(R"(
    "bones": [{"name": "root"}, {"name": "target", "parent": "root"}, {"name": "upper", "parent": "root"},
              {"name": "between", "parent": "upper", "x": 5}, {"name": "lower", "parent": "between", "length": 5}],
    "ik": [{"name": "two", "bones": ["upper", "lower"], "target": "target"}])",
                     "2.1.27"));
  const std::vector<glm::vec2> before = pose_of(solo.hero);
  for (const glm::vec2 scale : collapsed_scales) {
    for (const BoneInfo& bone : solo.rig.bones()) {
      CAPTURE(scale, bone.name);
      ok(solo.hero.override_bone(bone.id, {.scale = scale}));
      run_frames(solo, 1);
      CHECK(is_finite(solo));
      ok(solo.hero.clear_overrides());
    }
  }
  run_frames(solo, 1);
  CHECK(pose_of(solo.hero) == Near(before));
}

TEST_CASE("Aiming, placing and riding under a scale of zero are finite") {
  Solo solo(busy_rig());
  const Character mount = solo.world.spawn(solo.rig);
  ok(solo.hero.override_bone("hip", {.aim_at = glm::vec2{0, 50}}));  // Its own origin.
  ok(solo.hero.override_bone("foot", {.world_position = glm::vec2{5, 5}}));
  for (const glm::vec2 scale : collapsed_scales) {
    CAPTURE(scale);
    ok(solo.hero.set_placement({.scale = scale}));
    run_frames(solo, 2);
    CHECK(is_finite(solo));

    ok(solo.hero.set_placement({}));
    ok(mount.set_placement({.scale = scale}));
    ok(solo.hero.attach(mount, "thigh"));
    run_frames(solo, 2);
    CHECK(is_finite(solo));
    ok(solo.hero.detach());
    run_frames(solo, 2);
    CHECK(is_finite(solo));
  }
}

TEST_CASE("Updates of no time and of a day are finite, whatever is playing") {
  Solo solo(busy_rig());
  ok(solo.hero.set_root_motion("hip"));
  for (const ClipInfo& clip : solo.rig.clips()) {
    for (const double seconds : {0.0, 86'400.0, 0.0, 1e-300, 1e12}) {
      CAPTURE(clip.name, seconds);
      ok(solo.hero.play(clip.id, {.loop = true, .fade = 0.2}));
      ok(solo.hero.play(clip.id, {.track = 1, .loop = true, .weight = 0.5, .from = 0, .to = 0}));
      ok(solo.hero.queue("sway", {.track = 1}));
      for (int frame = 0; frame < 2; ++frame) {
        solo.step(seconds);
        CHECK(is_finite(solo));
        CHECK(Near(answer(solo.hero.root_motion())).finite());
        CHECK(Near(answer(solo.hero.track()).progress).finite());
      }
    }
  }
}

}  // namespace
}  // namespace marrow::test
