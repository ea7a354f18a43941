// What the keys of one clip mean.
#include <algorithm>
#include <array>
#include <cmath>

#include "support/checks.hpp"
#include "support/random.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

/// One bone, whose setup pose is at (10, 0), turned by 20 and twice as long, with these timelines in `clip`.
Rig keyed_bone(std::string_view timelines, std::string_view version = "4.2", const LoadOptions& options = {}) {
  return make_rig(fill(R"("bones": [{"name": "root", "x": 10, "rotation": 20, "scaleX": 2}],
                          "animations": {"clip": {"bones": {"root": {$}}}})",
                       timelines),
                  version, options);
}

Transform root_at(Solo& solo, double time) {
  solo.show("clip", time);
  return bone_of(solo.hero, "root");
}

TEST_CASE("Bone keys add to the setup pose, and scale keys multiply it") {
  const auto halfway = [](std::string_view timeline) {
    Solo solo(keyed_bone(timeline));
    return root_at(solo, 0.5);
  };
  CHECK(halfway(R"("rotate": [{}, {"time": 1, "value": 500}])") == Near(transform_of({10, 0}, 270, {2, 1})));
  CHECK(halfway(R"("translate": [{}, {"time": 1, "x": 4, "y": 6}])") == Near(transform_of({12, 3}, 20, {2, 1})));
  CHECK(halfway(R"("translatex": [{"value": 4}])") == Near(transform_of({14, 0}, 20, {2, 1})));
  CHECK(halfway(R"("translatey": [{"value": 4}])") == Near(transform_of({10, 4}, 20, {2, 1})));
  CHECK(halfway(R"("scale": [{}, {"time": 1, "x": 3, "y": -5}])") == Near(transform_of({10, 0}, 20, {4, -2})));
  CHECK(halfway(R"("scalex": [{"value": 3}])") == Near(transform_of({10, 0}, 20, {6, 1})));
  CHECK(halfway(R"("scaley": [{"value": 3}])") == Near(transform_of({10, 0}, 20, {2, 3})));
  CHECK(halfway(R"("shear": [{"x": 70, "y": -110}])") == Near{0, 2, 1, 0, 10, 0});
  CHECK(halfway(R"("shearx": [{"value": -20}], "sheary": [{"value": 70}])") == Near{2, 0, -1, 0, 10, 0});
}

TEST_CASE("Before, between, on and after keys") {
  Solo solo(keyed_bone(R"("translatey": [{"time": 1, "value": 8}, {"time": 2, "value": 16, "curve": "stepped"},
    {"time": 3, "value": 1}, {"time": 3, "value": 2}, {"time": 4, "value": 4}])"));
  CHECK(solo.rig.clips()[0].duration == 4);
  for (const auto& [time, y] :
       {std::pair{0.5, 0}, {1, 8}, {1.25, 10}, {2.99, 16}, {3, 2}, {3.5, 3}, {9, 4}, {1.5, 12}}) {
    CAPTURE(time);
    CHECK(root_at(solo, time)[2].y == Near(y));
  }
}

TEST_CASE("A Bezier key is ten straight segments, in each version's notation") {
  // The first two segments end at (0.136, 2.8) and (0.248, 10.4).
  const auto [version, curve] = GENERATE(table<const char*, const char*>({
      {"4.2", R"([0.25, 0, 0.75, 0,  0.5, 0, 0.5, 100])"},
      {"3.8.99", R"(0.5, "c3": 0.5)"},
      {"2.1.27", R"([0.5, 0, 0.5, 1])"},
  }));
  Solo solo(keyed_bone(fill(R"("translate": [{"time": 0, "curve": $}, {"time": 1, "y": 100}])", curve), version));
  for (const auto& [time, y] : {std::pair{0.068, 1.4}, {0.136, 2.8}, {0.192, 6.6}, {0.5, 50}, {0.932, 98.6}}) {
    CAPTURE(version, time);
    CHECK(root_at(solo, time)[2] == Near{10, y});
  }
}

/// A curve from time 0 to time 1. Its handles may lie outside that, so that it doubles back.
struct Curve {
  explicit Curve(Random& random) {
    const auto time = [&] { return static_cast<double>(random.below(33)) / 16 - 0.5; };
    const auto value = [&] { return static_cast<double>(random.below(1601)) / 8 - 100; };
    points = {glm::dvec2{0, value()}, glm::dvec2{time(), value()}, glm::dvec2{time(), value()}, glm::dvec2{1, value()}};
  }

  [[nodiscard]] std::string json() const {
    using std::to_string;
    return R"("translatey": [{"value": )" + to_string(points[0].y) + R"(, "curve": [)" + to_string(points[1].x) + "," +
           to_string(points[1].y) + "," + to_string(points[2].x) + "," + to_string(points[2].y) +
           R"(]}, {"time": 1, "value": )" + to_string(points[3].y) + "}]";
  }

  [[nodiscard]] double at(double time) const {
    const auto corner = [this](int index) {
      const double u = index / 10.0;
      const double v = 1 - u;
      return v * v * v * points[0] + 3 * v * v * u * points[1] + 3 * v * u * u * points[2] + u * u * u * points[3];
    };
    int segment = 1;
    while (segment < 10 && corner(segment).x < time) ++segment;
    const glm::dvec2 from = corner(segment - 1);
    const glm::dvec2 to = corner(segment);
    return std::lerp(from.y, to.y, (time - from.x) / (to.x - from.x));
  }

  [[nodiscard]] double range() const {
    const auto [low, high] = std::minmax({points[0].y, points[1].y, points[2].y, points[3].y});
    return high - low;
  }

  std::array<glm::dvec2, 4> points{};
};

TEST_CASE("Random curves follow their polyline, and 16-bit keys keep within 1/2000 of the range") {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const Curve curve(random);
    INFO(curve.json());
    Solo exact(keyed_bone(curve.json()));
    Solo packed(keyed_bone(curve.json(), "4.2", {.short_keys = true}));
    for (int step = 1; step < 37; ++step) {
      const double time = step / 37.0;
      const float y = root_at(exact, time)[2].y;
      CHECK(y == Near(curve.at(time)).within(5e-3));
      CHECK(root_at(packed, time)[2].y == Near(y).within(curve.range() / 2000));
    }
  }
}

TEST_CASE("16-bit keys take less memory") {
  CHECK(sample_rig("hero", {.short_keys = true}).bytes().keys < sample_rig("hero").bytes().keys);
}

TEST_CASE("Up to 3.8, rotation takes the short way between keys") {
  const auto halfway = [](std::string_view last, std::string_view version) {
    Solo solo(keyed_bone(fill(R"("rotate": [{"time": 0, "angle": -20}, {"time": 1, "angle": $}])", last), version));
    return rotation_of(root_at(solo, 0.5));
  };
  CHECK(halfway("320", "3.8.99") == Near(-10));
  CHECK(halfway("320", "2.1.27") == Near(-10));
  CHECK(halfway("160", "3.8.99") == Near(-90));
  CHECK(halfway("160", "2.1.27") == Near(90));
}

TEST_CASE("Inherit modes, IK and transform constraints are keyed") {
  Solo solo(make_rig(R"(
    "bones": [{"name": "root"}, {"name": "turned", "parent": "root", "rotation": 90, "y": 20},
              {"name": "child", "parent": "turned"}, {"name": "arm", "parent": "root", "length": 10},
              {"name": "copy", "parent": "root"}],
    "ik": [{"name": "aim", "bones": ["arm"], "target": "turned", "mix": 0}],
    "transform": [{"name": "follow", "order": 1, "bones": ["copy"], "target": "turned", "mixRotate": 0, "mixX": 0}],
    "animations": {"clip": {
      "bones": {"child": {"inherit": [{"time": 1, "inherit": "onlyTranslation"}]}},
      "ik": {"aim": [{"mix": 0}, {"time": 1, "stretch": true}]},
      "transform": {"follow": [{"mixRotate": 0, "mixX": 0}, {"time": 1, "mixY": 0.5}]}}})"));
  solo.show("clip", 0.5);
  CHECK(angle_of(solo.hero, "child") == Near(90));
  CHECK(bone_of(solo.hero, "arm") == Near(transform_of({0, 0}, 45)));
  CHECK(bone_of(solo.hero, "copy") == Near(transform_of({0, 5}, 45)));
  solo.show("clip", 1);
  CHECK(angle_of(solo.hero, "child") == Near(0));
  CHECK(bone_of(solo.hero, "arm") == Near(transform_of({0, 0}, 90, {2, 1})));
}

/// Five slots, A to E. A shows a region and may show a sequence or a mesh.
Rig keyed_slots(std::string_view clip, std::string_view version = "4.2") {
  return make_rig(fill(R"(
    "bones": [{"name": "root"}, {"name": "big", "parent": "root", "scaleX": 2}],
    "slots": [{"name": "A", "bone": "root", "attachment": "b", "color": "204060ff", "dark": "000000"},
              {"name": "B", "bone": "root", "attachment": "frame"}, {"name": "C", "bone": "root", "attachment": "a"},
              {"name": "D", "bone": "root", "attachment": "a"}, {"name": "E", "bone": "root", "attachment": "b"}],
    "skins": [{"name": "default", "attachments": {
      "A": {"b": {"width": 2, "height": 2}, "a": {"width": 8, "height": 8}},
      "B": {"frame": {"width": 2, "height": 2, "sequence": {"count": 4, "setup": 2}}},
      "C": {"a": {"type": "mesh", "uvs": [0,0, 1,0, 0,1], "triangles": [0, 1, 2], "vertices": [0,0, 10,0, 0,10]}},
      "D": {"a": {"type": "mesh", "uvs": [0,0, 1,0, 0,1], "triangles": [0, 1, 2],
                  "vertices": [1, 0,0,0,1,  2, 0,10,0,0.5, 1,10,0,0.5,  1, 0,0,10,1]}},
      "E": {"b": {"width": 2, "height": 2}}}},
      {"name": "linked", "attachments": {"C": {"a": {"type": "linkedmesh", "parent": "a", "source": "a"}}}},
      {"name": "stiff", "attachments": {"C": {"a": {"type": "linkedmesh", "parent": "a", "source": "a", "timelines": false}}}}],
    "animations": {"clip": {$}})",
                       clip),
                  version);
}

TEST_CASE("Colour keys replace their own channels, and are clamped") {
  const auto halfway = [](std::string_view timeline) {
    Solo solo(keyed_slots(fill(R"("slots": {"A": {$}})", timeline)));
    solo.show("clip", 0.5);
    DrawList list;
    ok(solo.world.draw(list, {.layout = packed_layout({.colors = 2})}));
    const auto bytes = list.vertices<std::uint8_t>().subspan(16, 7);
    return Near(std::vector<double>(bytes.begin(), bytes.end())).within(1);
  };
  CHECK(halfway(R"("rgba": [{"color": "00000000"}, {"time": 1, "color": "20406080"}])") ==
        Near{16, 32, 48, 64, 0, 0, 0});
  CHECK(halfway(R"("rgb": [{"color": "0a141e"}])") == Near{10, 20, 30, 255, 0, 0, 0});
  CHECK(halfway(R"("alpha": [{"value": 0.2}])") == Near{32, 64, 96, 51, 0, 0, 0});
  CHECK(halfway(R"("rgba2": [{"light": "0a141e28", "dark": "323c46"}])") == Near{10, 20, 30, 40, 50, 60, 70});
  CHECK(halfway(R"("rgb2": [{"light": "0a141e", "dark": "323c46"}])") == Near{10, 20, 30, 255, 50, 60, 70});
  CHECK(halfway(R"("alpha": [{"value": 1, "curve": [0.3, 3, 0.6, 3]}, {"time": 1, "value": 1}])") ==
        Near{32, 64, 96, 255, 0, 0, 0});
}

TEST_CASE("Attachment keys show a name, nothing, or nothing for a name that no skin has") {
  Solo solo(keyed_slots(
      R"("slots": {"A": {"attachment": [{"time": 1, "name": "a"}, {"time": 2}, {"time": 3, "name": "?"}]}})"));
  for (const auto& [time, name] : {std::pair{0.5, "b"}, {1, "a"}, {2, ""}, {3, ""}, {0, "b"}}) {
    solo.show("clip", time);
    const Query<Shape> shape = solo.hero.shape("A");
    CHECK((shape ? solo.rig.attachments()[shape->attachment.index].name : "") == name);
  }
}

TEST_CASE("Draw order keys count from the setup order") {
  Solo solo(
      keyed_slots(R"("drawOrder": [{"time": 1, "offsets": [{"slot": "A", "offset": 2}, {"slot": "E", "offset": -3}]},
                                         {"time": 2, "offsets": [{"slot": "A", "offset": 1}]}, {"time": 3}])"));
  for (const auto& [time, order] : {std::pair{0, "A B C D E"}, {1, "B E A C D"}, {2, "B A C D E"}, {3, "A B C D E"}}) {
    solo.show("clip", time);
    CHECK(slots_drawn(solo.world) == order);
  }

  Solo folder(keyed_slots(
      R"("drawOrderFolder": [{"slots": ["B", "D", "E"], "keys": [{"offsets": [{"slot": "B", "offset": 2}]}]}])",
      "4.3"));
  folder.show("clip", 0);
  CHECK(slots_drawn(folder.world) == "A D C E B");
}

TEST_CASE("Deform keys move vertices or influences, and linked meshes may follow them") {
  Solo solo(keyed_slots(R"("attachments": {"default": {
    "C": {"a": {"deform": [{}, {"time": 1, "offset": 3, "vertices": [10, 4]}]}},
    "D": {"a": {"deform": [{}, {"time": 1, "offset": 4, "vertices": [6, 8]}]}}}})"));
  solo.show("clip", 0.5);
  CHECK(answer(solo.hero.shape("C")).points == Near{0, 0, 10, 5, 2, 10});
  CHECK(answer(solo.hero.shape("D")).points == Near{0, 0, 18, 2, 0, 10});

  ok(solo.hero.set_skins({"linked"}));
  solo.step(0);
  CHECK(answer(solo.hero.shape("C")).points == Near{0, 0, 10, 5, 2, 10});
  ok(solo.hero.set_skins({"stiff"}));
  solo.step(0);
  CHECK(answer(solo.hero.shape("C")).points == Near{0, 0, 10, 0, 0, 10});
}

TEST_CASE("Each sequence mode picks its frames, for one character only") {
  const auto [mode, expected] = GENERATE(table<const char*, const char*>({
      {"hold", "22222222"},
      {"once", "23444444"},
      {"loop", "23412341"},
      {"pingpong", "23432123"},
      {"onceReverse", "32111111"},
      {"loopReverse", "32143214"},
      {"pingpongReverse", "32123432"},
  }));
  Solo solo(keyed_slots(fill(R"("attachments": {"default": {"B": {"frame": {"sequence": [
    {"mode": "$", "index": 1, "delay": 1}, {"time": 9}]}}}})",
                             mode)));
  const auto frame_of = [&](Character character) {
    const std::array parts{Part{character, solo.rig.find_slot("B"), solo.rig.find_slot("C")}};
    Box uvs;
    for (const glm::vec2 uv : drawing_of(solo.world, {.parts = parts}).uvs) uvs.add(uv);
    return std::to_string(std::lround(uvs.min.x * 10));
  };
  const Character neighbour = solo.world.spawn(solo.rig);
  std::string frames;
  for (int second = 0; second < 8; ++second) {
    solo.show("clip", second + 0.5);
    frames += frame_of(solo.hero);
    CHECK(frame_of(neighbour) == "3");
  }
  CHECK(frames == expected);
}

TEST_CASE("Two keys at one time make a jump") {
  Solo solo(make_rig(R"("bones": [{"name": "root"}], "animations": {"jump": {"bones": {"root": {"translatex":
    [{}, {"time": 1, "value": 10}, {"time": 1, "value": 99}, {"time": 1, "value": -10}, {"time": 2}]}}}})"));
  for (const auto& [time, x] : {std::pair{0.5, 5.0}, {0.999, 9.99}, {1, -10}, {1.5, -5}}) {
    solo.show("jump", time);
    CHECK(origin_of(solo.hero, "root") == Near{x, 0});
  }
}

}  // namespace
}  // namespace marrow::test
