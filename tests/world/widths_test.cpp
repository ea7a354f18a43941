// A block widens and narrows as characters come and go, and its width changes no bit of any result.
#include <algorithm>

#include "support/checks.hpp"
#include "support/commands.hpp"
#include "support/random.hpp"
#include "support/rigs.hpp"
#include "world/data.hpp"
#include "world/validator.hpp"

namespace marrow::test {
namespace {

Index block_width(Character character) { return world::find(character).block->width(); }

/// Nineteen bones on a path of three curves. `settings` are the constraint's.
Rig rope_rig(std::string_view settings) {
  std::string bones = R"({"name": "root"})";
  std::string names;
  for (int link = 0; link < 19; ++link) {
    const std::string name = std::to_string(link);
    bones += fill(R"(, {"name": "$", "parent": "root", "length": 1$, "rotation": $})", name);
    names.insert(0, fill(link > 0 ? R"("$", )" : R"("$")", name));
  }
  return make_rig(fill(R"("bones": [$],)", bones) +
                  fill(R"("path": [{"name": "rope", "target": "rail", "bones": [$], )", names) +
                  fill(R"($}], "slots": [{"name": "rail", "bone": "root", "attachment": "rail"}],
    "skins": [{"name": "default", "attachments": {"rail": {"rail": {"type": "path", "vertexCount": 12, "lengths": [90, 200, 310, 400],
      "vertices": [-20,0, 0,0, 30,10,  60,40, 90,20, 120,0,  140,60, 110,90, 80,120,  40,100, 0,130, -30,150]}}}}],
    "animations": {"run": {"path": {"rope": {"position": [{"value": -0.3}, {"time": 1, "value": 0.9}]}}}})",
                       settings));
}

TEST_CASE("A block is as narrow as its characters allow, and narrows only once they have stayed few") {
  const Rig rig = sample_rig("mob");
  World world({.simd = each_simd()});
  const Index full = simd::width_of(world.simd());
  std::vector<Character> crowd;
  for (const Index expected : {1U, 4U, 4U, 4U, 16U}) {
    crowd.push_back(world.spawn(rig));
    CHECK(block_width(crowd[0]) == std::min(expected, full));
  }
  for (; crowd.size() > 1; crowd.pop_back()) ok(crowd.back().despawn());
  ok(world.update(0.1));
  CHECK(block_width(crowd[0]) == full);
  for (int frame = 0; frame < 60; ++frame) ok(world.update(0.1));
  CHECK(block_width(crowd[0]) == 1);
}

TEST_CASE("A character whose company comes and goes equals the same one alone") {
  const std::uint32_t kind = GENERATE(0U, 1U, 2U, 3U, 4U);
  constexpr std::array ropes{R"("rotateMode": "chainScale", "spacingMode": "percent", "spacing": 0.04)",
                             R"("rotateMode": "tangent", "spacing": 3, "mixRotate": 0.5, "mixX": 0.75)",
                             R"("rotateMode": "chain", "rotation": 20, "spacingMode": "proportional", "spacing": 1)"};
  const Rig rig = kind < ropes.size() ? rope_rig(ropes[kind]) : kind == 3 ? busy_rig() : sample_rig("hero");
  World changing({.simd = each_simd()});
  World lonely({.simd = changing.simd()});
  const std::array twins{changing.spawn(rig), lonely.spawn(rig)};
  for (const Character twin : twins) ok(twin.play(rig.clips()[0].id, {.loop = true}));

  Random random(kind + 1);
  std::vector<Character> company;
  for (const std::size_t others : {2U, 19U, 3U, 0U, 6U, 0U}) {
    while (company.size() < others) random_command(company.emplace_back(changing.spawn(rig)), random.below(UINT32_MAX));
    for (; company.size() > others; company.pop_back()) ok(company.back().despawn());
    for (int frame = 0; frame < 34; ++frame) {
      CAPTURE(kind, others, frame);
      REQUIRE(pose_of(twins[0]) == pose_of(twins[1]));
      const std::uint32_t choice = random.below(UINT32_MAX);
      for (const Character twin : twins) {
        if (kind >= ropes.size() && frame % 3 == 0) random_command(twin, choice);
      }
      for (World* const world : {&changing, &lonely}) ok(world->update(0.03));
      REQUIRE(drawing_of(changing, twins[0]) == drawing_of(lonely, twins[1]));
      REQUIRE(world::validate(changing).empty());
    }
  }
}

/// Five limbs that do not depend on each other, each with its own kind of trouble. The last has no mix until a key.
Rig spider_rig(std::string_view version, bool two_bones) {
  constexpr std::array uppers{R"("shearY": 5)", R"("scaleX": -1.5, "scaleY": 0.7)", R"("scaleX": 0)", R"("x": 9)",
                              R"("y": 9)"};
  constexpr std::array settings{R"("softness": 15)", R"("mix": 0.4, "bendPositive": false)", R"("compress": true)",
                                R"("stretch": true, "compress": true)", R"("mix": 0)"};
  std::string bones = R"({"name": "root"}, {"name": "goal", "parent": "root", "x": 20, "y": 30})";
  std::string constraints;
  for (std::size_t limb = 0; limb < uppers.size(); ++limb) {
    const std::string number = std::to_string(limb);
    bones += fill(R"(, {"name": "up$", "parent": "root", "rotation": 1$0, "length": 3$, )", number) + uppers[limb] +
             fill(R"(}, {"name": "low$", "parent": "up$", "x": 3$, "y": $, "length": 25})", number);
    constraints += fill(limb > 0 ? R"(, {"name": "$", "order": $, )" : R"({"name": "$", )", number) + settings[limb] +
                   R"(, "type": "ik", "target": "goal", "bones": )" +
                   fill(two_bones ? R"(["up$", "low$"]})" : R"(["up$"]})", number);
  }
  return make_rig(fill(R"("bones": [$], )", bones) + (version == "4.3" ? R"("constraints": [)" : R"("ik": [)") +
                      constraints + R"(], "animations": {"reach": {
    "bones": {"goal": {"translate": [{"x": -15, "y": -25}, {"time": 1, "x": 70}]}},
    "ik": {"1": [{"mix": 0}, {"time": 1}], "4": [{"time": 0.5}]}}})",
                  version);
}

TEST_CASE("IK constraints that are solved side by side give the bits of those solved in turn") {
  const std::string_view version = GENERATE("4.0", "4.2", "4.3");
  const Rig rig = spider_rig(version, GENERATE(false, true));
  const auto has = [&rig](rig::Shortcut shortcut) {
    return std::ranges::count(rig::data_of(rig).steps, shortcut, &rig::Step::shortcut) == 1;
  };
  REQUIRE((has(rig::Shortcut::ik_group) && has(rig::Shortcut::idle)));

  World quick({.simd = each_simd()});
  World slow({.simd = quick.simd()});
  world::turn_off_shortcuts(slow);
  const std::array twins{quick.spawn(rig, {.scale = {-2, 1}}), slow.spawn(rig, {.scale = {-2, 1}})};
  for (const Character twin : twins) ok(twin.play("reach"));
  for (int frame = 0; frame < 12; ++frame) {
    for (const Character twin : twins) {
      if (frame == 2) ok(twin.override_constraint("4", {.mix = 0.5F}));
      if (frame == 3) ok(twin.override_constraint("4", {}));
    }
    for (World* const world : {&quick, &slow}) ok(world->update(0.1));
    CAPTURE(version, frame);
    REQUIRE(pose_of(twins[0]) == pose_of(twins[1]));
  }
}

TEST_CASE("Characters that are written together keep their own tints, slot colours and deforms") {
  const Rig rig = busy_rig();
  World world({.simd = each_simd()});
  World one_by_one({.simd = world.simd()});
  world::turn_off_shortcuts(one_by_one);
  for (World* const each : {&world, &one_by_one}) {
    for (std::uint32_t i = 0; i < 11; ++i) {
      const float shade = static_cast<float>(i) / 11;
      const Character character = each->spawn(rig);
      ok(character.play(rig.clips()[i % 3].id, {.time = shade}));
      if (i % 2 == 0) ok(character.set_style({.tint = {1, shade, 1, 1}, .flash = {1, 1, 0, i % 4 == 0 ? shade : 0}}));
      if (i % 5 < 3) ok(character.set_skins({"red"}));  // Its setup colour is not white.
      if (i % 3 == 1) ok(character.override_slot("body", {.color = glm::vec4{shade, 1, 1, 1}}));
    }
    ok(each->update(0.1));
  }

  // A layout with a gap is written through scratch memory.
  VertexLayout layout = packed_layout(GENERATE(VertexFormat{}, VertexFormat{.colors = 2, .texture_index = true},
                                               VertexFormat{.colors = 0, .short_uv = true}));
  layout.stride += GENERATE(0U, 4U);
  const auto written = [&layout](World& from) {
    DrawList list;
    ok(from.prepare(list, {.layout = layout}));
    std::vector<std::byte> vertices(list.vertex_bytes());
    std::vector<std::byte> indices(list.index_bytes());
    ok(from.write(list, vertices, indices));
    return std::tuple{vertices, indices, list.lost_tint()};
  };
  CHECK((written(world) == written(one_by_one)));
}

}  // namespace
}  // namespace marrow::test
