// Forms that the editor never writes, but that converters, scripts and hand edits leave in shipped games.
#include <string>
#include <vector>

#include "compile/check.hpp"
#include "format/json.hpp"
#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/rigs.hpp"

namespace marrow::format {
namespace {

using Floats = std::vector<float>;
using test::fill;
using test::has_text;

const std::vector<std::string> versions{"1.9", "2.1", "3.3", "3.5", "3.6", "3.7", "3.8", "4.0", "4.1", "4.2", "4.3"};

/// With the bone `b` and the slots `s` and `t`.
Description read(std::string_view version, const std::string& members) {
  const std::string text = test::skeleton_text(version, members + R"(, "bones": [{"name": "b"}],
    "slots": [{"name": "s", "bone": "b", "dark": "336699"}, {"name": "t", "bone": "b"}])");
  Description file = read_json(test::memory_file(text).bytes, {});
  compile::check(file, {});
  return file;
}

Floats floats(std::span<const float> values) { return {values.begin(), values.end()}; }

const Curves& first_curves(const Description& file) { return file.animations.at(0).curves.at(0).curves; }

TEST_CASE("skins are read by their shape, and any hull will do") {
  const std::string version = GENERATE(from_range(versions));
  const char* const shape =
      GENERATE(R"("skins": {"default": $})", R"("skins": [{"name": "default", "attachments": $}])");
  const char* const hull = GENERATE("6", "-1", "1.5");
  const Description file = read(version, fill(shape, fill(R"({"t": {"m": {"type": "mesh", "hull": $,
    "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2], "vertices": [0, 0, 9, 0, 0, 9]}}})",
                                                          hull)));
  CHECK(file.default_skin == 0);
  CHECK(file.attachments.at(0).slot == 1);
  CHECK(file.attachments.at(0).vertices.size() == 3);
  CHECK(file.warnings.empty());
}

TEST_CASE("a curve may be called linear") {
  const Description file = read(GENERATE(from_range(versions)), R"("animations": {"a": {"bones": {"b": {
    "translate": [{"curve": "linear"}, {"time": 1, "curve": "Linear"}, {"time": 2}]}}}})");
  CHECK(first_curves(file).kinds[0] == Curve::linear);
  CHECK(first_curves(file).kinds[1] == Curve::linear);
}

TEST_CASE("a colour key with no colour is opaque white, and its dark colour black") {
  const auto [version, kind, values] = GENERATE(table<const char*, const char*, Floats>({
      {"2.1", "color", {1, 1, 1, 1}},
      {"3.3", "color", {1, 1, 1, 1}},
      {"3.6", "twoColor", {1, 1, 1, 1, 0, 0, 0}},
      {"3.8", "color", {1, 1, 1, 1}},
      {"3.8", "twoColor", {1, 1, 1, 1, 0, 0, 0}},
      {"4.0", "rgba", {1, 1, 1, 1}},
      {"4.1", "rgb", {1, 1, 1}},
      {"4.2", "rgba2", {1, 1, 1, 1, 0, 0, 0}},
      {"4.3", "rgb2", {1, 1, 1, 0, 0, 0}},
  }));
  const Description file = read(version, fill(R"("animations": {"a": {"slots": {"s": {"$": [{}]}}}})", kind));
  CHECK(floats(first_curves(file).values) == values);
}

TEST_CASE("a repeated animation, event or attachment is its last definition") {
  const Description file = read(GENERATE(from_range(versions)), R"(
    "skins": {"default": {"s": {"r": {"width": 1, "height": 1}, "r": {"width": 2, "height": 3}}}},
    "events": {"e": {"int": 1}, "e": {"int": 2}},
    "animations": {"a": {"bones": {"lost": {}}}, "a": {"events": [{"name": "e"}]}})");
  REQUIRE((file.attachments.size() == 1 && file.events.size() == 1 && file.animations.size() == 1));
  CHECK(file.attachments[0].size == glm::vec2(2, 3));
  CHECK(file.animations[0].events[0].integer == 2);
}

TEST_CASE("keys are sorted before their angles and curves are worked out") {
  const auto [version, curve] = GENERATE(table<const char*, const char*>(
      {{"2.1", "[0.25, 0.5, 0.75, 1]"}, {"3.8", R"(0.25, "c2": 0.5, "c3": 0.75)"}, {"4.2", "[0.5, 360, 1.5, 370]"}}));
  const Description file = read(version, fill(R"("animations": {"a": {"bones": {"b": {"rotate": [
    {"time": 2, "angle": 10, "value": 370, "curve": "stepped"}, {"time": 2, "angle": 20, "value": 380},
    {"time": 0, "angle": 350, "value": 350, "curve": $}]}}}})",
                                              curve));
  const Curves& curves = first_curves(file);
  CHECK(floats(curves.times) == Floats{0, 2, 2});
  CHECK(floats(curves.values) == Floats{350, 370, 380});
  CHECK((curves.kinds[0] == Curve::bezier && curves.kinds[1] == Curve::stepped));
  CHECK(curves.handles[0].out == glm::vec2(0.5, 360));
  CHECK(curves.handles[0].in == glm::vec2(1.5, 370));
  REQUIRE(file.warnings.size() == 1);
  CHECK_THAT(file.warnings[0], has_text(R"(animation "a": some keys are out of time order)"));
}

TEST_CASE("every kind of timeline is sorted") {
  const Description file = read("4.2", R"(
    "ik": [{"name": "k", "bones": ["b"], "target": "b"}], "events": {"e": {}},
    "skins": {"default": {"s": {"m": {"type": "mesh", "uvs": [0, 0], "triangles": [], "vertices": [0, 0],
                                      "sequence": {"count": 2}}}}},
    "animations": {"a": {
      "slots": {"s": {"attachment": [{"time": 1}, {"name": "m"}]}},
      "ik": {"k": [{"time": 1}, {"mix": 0.5, "bendPositive": 0, "stretch": 1}]},
      "physics": {"": {"reset": [{"time": 1}, {}]}},
      "attachments": {"default": {"s": {"m": {"deform": [{"time": 1}, {"vertices": [7]}],
                                              "sequence": [{"time": 1}, {"index": 1}]}}}},
      "drawOrder": [{"time": 1}, {"offsets": [{"slot": "s", "offset": 1}]}],
      "events": [{"time": 1, "name": "e"}, {"name": "e", "int": 1}, {"name": "e", "int": 2}]}})");
  const Animation& animation = file.animations[0];
  CHECK(animation.attachments.at(0).names[0] == "m");
  CHECK(floats(animation.curves.at(0).curves.values) == Floats{0.5, 0, 1, 0});
  CHECK(floats(animation.curves.at(1).curves.values) == Floats{-1, 0, 1, 1, 0, 0});
  CHECK(floats(animation.resets.at(0).times) == Floats{0, 1});
  CHECK(floats(animation.deforms.at(0).keys[0].offsets) == Floats{7});
  CHECK(animation.sequences.at(0).keys[0].index == 1);
  CHECK(animation.orders.at(0).keys[0].offsets.size() == 1);
  CHECK((animation.events[0].integer == 1 && animation.events[1].integer == 2));
}

TEST_CASE("scale keys add to the setup scale in 1.x, and multiply it since") {
  // Halfway, the keys are (1.5, 2) and the setup scale is (0.5, 0).
  const auto [version, x, y] = GENERATE(table<const char*, float, float>(
      {{"1.9.07", 1.F, 1.F}, {"2.1.27", 0.75F, 0.F}, {"", 0.75F, 0.F}, {"3.8", 0.75F, 0.F}}));
  World world;
  Character character = world.spawn(test::make_rig(R"("bones": [{"name": "b", "scaleX": 0.5, "scaleY": 0},
      {"name": "tip", "parent": "b", "x": 1, "y": 1}],
    "animations": {"a": {"bones": {"b": {"scale": [{"x": 1, "y": 1}, {"time": 1, "x": 2, "y": 3}]}}}})",
                                                   version));
  test::ok(character.play("a"));
  test::ok(world.update(0.5F));
  CHECK(test::origin_of(character, "tip") == test::Near{x, y});
}

TEST_CASE("a skeleton may start with a comment") {
  for (const std::string comment : {"// A note.\n", "\xEF\xBB\xBF /* A note. */"}) {
    CHECK(load_rig(test::memory_file(comment + R"({"bones": []})"), nullptr).error().message.empty());
  }
}

}  // namespace
}  // namespace marrow::format
