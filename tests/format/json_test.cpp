// What each version of JSON means, read off the description.
#include "format/json.hpp"

#include <string>

#include "compile/check.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace marrow::format {
namespace {

using Floats = std::vector<float>;
using test::has_text;

Description read_text(const std::string& text, float scale = 1) {
  Description file = read_json(test::memory_file(text).bytes, {.scale = scale});
  compile::check(file, {});
  return file;
}

/// With the bones `root` and `arm` and the slots `s`, `t` and `u`.
Description read(std::string_view version, const std::string& members, float scale = 1) {
  return read_text(test::skeleton_text(version, members + R"(,
    "bones": [{"name": "root"}, {"name": "arm", "parent": "root"}],
    "slots": [{"name": "s", "bone": "arm", "dark": "000000"}, {"name": "t", "bone": "arm"}, {"name": "u", "bone": "arm"}])"),
                   scale);
}

Floats floats(std::span<const float> values) { return {values.begin(), values.end()}; }

Floats handles_of(const Curves& curves, std::size_t at) {
  const Handles& handles = curves.handles[at];
  return {handles.out.x, handles.out.y, handles.in.x, handles.in.y};
}

template <class Settings>
const Settings& settings_of(const Description& file, std::size_t index) {
  return std::get<Settings>(file.constraints.at(index).settings);
}

TEST_CASE("only the first two numbers of a JSON file's version count") {
  const auto [text, version] = GENERATE(table<std::string, Version>({{"4.3.75-beta", Version::v4_3},
                                                                     {"4.2", Version::v4_2},
                                                                     {"4.1.24", Version::v4_1},
                                                                     {"4.0-from-4.1.2", Version::v4_0},
                                                                     {"3.8.75", Version::v3_8},
                                                                     {"3.7.94", Version::v3_7},
                                                                     {"3.6.53", Version::v3_6},
                                                                     {"3.5.03-beta", Version::v3_5},
                                                                     {"3.4.02", Version::v3_3},
                                                                     {"3.3.07", Version::v3_3},
                                                                     {"2.1.27", Version::v2},
                                                                     {"1.9.17", Version::v1},
                                                                     {"Dev", Version::v2}}));
  const Description file = read_text(test::skeleton_text(text, R"("bones": [])"));
  CHECK(file.traits.version == version);
  CHECK(file.version_text == text);
}

TEST_CASE("a JSON file with no version is judged by its keys") {
  const auto [members, version] = GENERATE(table<std::string, Version>({
      {R"("skins": {})", Version::v2},
      {R"("animations": {"a": {"bones": {"b": {"rotate": [{"angle": 1}]}}}})", Version::v2},
      {R"("animations": {"a": {"bones": {"b": {"scale": [{"curve": 0.5}, {}]}}}})", Version::v3_8},
      {R"("animations": {"a": {"bones": {"b": {"rotate": [{"value": 1}]}}, "deform": {}}})", Version::v4_0},
      {R"("skins": [])", Version::v4_2},
      {R"("skins": [], "animations": {"a": {"ffd": {}}})", Version::v2},
      {R"("skins": {}, "constraints": [])", Version::v4_3},
      {R"("constraints": [])", Version::v4_3},
      {R"("skins": {}, "path": [])", Version::v3_3},
      {R"("skins": {}, "animations": {"a": {"deform": {}}})", Version::v3_3},
      {R"("skins": [], "animations": {"a": {"paths": {}}})", Version::v3_3},
      {R"("skins": {}, "path": [], "slots": [{"name": "s", "bone": "b", "dark": "000000"}])", Version::v3_7},
      {R"("skins": {}, "ik": [{"name": "k", "bones": ["b"], "target": "b", "order": 0}])", Version::v3_7},
  }));
  const Description file = read_text(R"({"bones": [{"name": "b"}], )" + members + "}");
  CHECK(file.traits.version == version);
  CHECK(file.warnings.empty() == (version == Version::v2));
  CHECK_THROWS_WITH(read_text(R"({"bones": [{"flipX": true}], "path": []})"), has_text("mixes the keys"));
}

TEST_CASE("a JSON file with no version and the keys of 3.0 to 3.2 is refused") {
  const std::string members = GENERATE(
      R"("skins": {"default": {"s": {"m": {"type": "weightedmesh"}}}})",
      R"("skins": {}, "transform": [{"bone": "b", "translateMix": 1}])",
      R"("skins": {"default": {"s": {"m": {"type": "linkedmesh", "parent": "n"}}}}, "animations": {"a": {"ffd": {}}})");
  CHECK_THROWS_WITH(read_text(R"({"bones": [], )" + members + "}"), has_text("the keys of Spine 3.0 to 3.2"));
}

TEST_CASE("JSON of 3.3 to 3.7 has its own names, takes those of 3.1, and ignores later members") {
  const int minor = GENERATE(3, 4, 5, 6, 7);
  const std::string deform = GENERATE("deform", "ffd");
  const Description file = read("3." + std::to_string(minor), R"(
    "ik": [{"name": "k", "bones": ["arm"], "target": "root"}],
    "path": [{"name": "p", "order": 1, "bones": ["arm"], "target": "t"}],
    "transform": [{"name": "c", "order": 2, "bones": ["arm"], "target": "root", "local": true}],
    "skins": {"default": {"s": {"m": {"type": "weightedmesh", "uvs": [0, 0], "triangles": [], "vertices": [1, 1, 0, 0, 1]},
                                "n": {"type": "weightedlinkedmesh", "parent": "m", ")" +
                                                                  deform + R"(": false}}}},
    "animations": {"a": {
      "bones": {"arm": {"scale": [{"curve": [0.25, 0.5, 0.75, 1]}, {"time": 2, "x": 3}]}},
      "ik": {"k": [{"softness": 4, "stretch": true}]}, "paths": {"p": {"spacing": [{"spacing": 5}]}},
      ")" + deform + R"(": {"default": {"s": {"m": [{}]}}}}})");
  CHECK(settings_of<Transform>(file, 2).local_target == (minor >= 6));
  CHECK((file.attachments.at(1).linked_to == 0 && !file.attachments[1].inherits_timelines));
  const Animation& animation = file.animations.at(0);
  CHECK(handles_of(animation.curves.at(0).curves, 0) == Floats{0.5, 2, 1.5, 3});
  CHECK(floats(animation.curves.at(1).curves.values) == Floats{1, 0});
  CHECK(floats(animation.curves.at(2).curves.values) == Floats{1, 0, minor >= 7 ? 1.F : 0.F});
  CHECK(floats(animation.curves.at(3).curves.values) == Floats{5});
  CHECK((animation.deforms.size() == 1 && file.warnings.empty()));
}

TEST_CASE("JSON bones and slots take the keys of their version") {
  const std::string members = R"(
    "bones": [{"name": "b", "length": 3, "x": 1, "y": 2, "rotation": 30, "scaleY": -2, "shearX": 5, "skin": true,
               "inherit": "NOSCALE", "transform": "onlyTranslation", "inheritScale": false, "flipY": true}],
    "slots": [{"name": "s", "bone": "b", "color": "#FF0000", "dark": "00ff0080", "attachment": null, "additive": true}])";
  const Description modern = read_text(test::skeleton_text("4.2", members), 2);
  const Bone& bone = modern.bones[0];
  CHECK(Floats{bone.length, bone.position.x, bone.position.y, bone.rotation, bone.scale.x, bone.scale.y,
               bone.shear.x} == Floats{6, 2, 4, 30, 1, -2, 5});
  CHECK((bone.inherit == Inherit::no_scale && bone.skin_only && bone.inherit_scale && !bone.flip_y));
  CHECK(modern.reference_scale == 200);
  CHECK(modern.slots[0].color == glm::vec4(1, 0, 0, 1));
  CHECK(modern.slots[0].dark == glm::vec3(0, 1, 0));
  CHECK(modern.slots[0].blend == Blend::normal);

  CHECK(read_text(test::skeleton_text("4.1", members)).bones[0].inherit == Inherit::only_translation);

  const Description classic = read_text(test::skeleton_text("2.1", members));
  CHECK((!classic.bones[0].inherit_scale && classic.bones[0].flip_y && classic.bones[0].shear.x == 0));
  CHECK(classic.slots[0].blend == Blend::additive);
}

TEST_CASE("JSON constraints are sorted by their order, and found by kind and name") {
  const std::string members = R"(
    "ik": [{"name": "same", "order": 2, "bones": ["arm"], "target": "root", "uniform": true, "softness": 3}],
    "transform": [{"name": "same", "bones": ["arm"], "target": "root", "local": true, "x": 4, "mixX": 0.5,
                   "mixScaleX": 0.25, "translateMix": 0.75, "shearMix": 0}],
    "path": [{"name": "p", "order": 1, "bones": [], "target": "t", "position": 0.5, "spacing": 7}],
    "skins": [{"name": "k", "ik": ["same"], "transform": ["same"]}])";
  const Description file = read("4.2", members, 2);
  CHECK(floats(settings_of<Transform>(file, 0).mixes) == Floats{1, 0.5, 0.5, 0.25, 0.25, 1});
  CHECK(floats(settings_of<Transform>(file, 0).offsets) == Floats{0, 8, 0, 0, 0, 0});
  CHECK(settings_of<Transform>(file, 0).local_target);
  CHECK(Floats{settings_of<Path>(file, 1).position, settings_of<Path>(file, 1).spacing} == Floats{0.5, 14});
  CHECK((settings_of<Ik>(file, 2).scale_y == ScaleY::uniform && settings_of<Ik>(file, 2).softness == 6));
  CHECK((file.skins[0].constraints[0] == 2 && file.skins[0].constraints[1] == 0));
  CHECK(file.warnings.empty());

  CHECK(floats(settings_of<Transform>(read("3.8", members), 0).mixes) == Floats{1, 0.75, 0.75, 1, 1, 0});

  const Description tied = read("4.2", test::replaced(members, R"("order": 2)", R"("order": 0)"));
  CHECK(std::holds_alternative<Ik>(tied.constraints[0].settings));
  CHECK_THAT(tied.warnings.at(0), has_text("order numbers repeat"));
  CHECK_THAT(read("4.3", R"("ik": [])").warnings.at(0), has_text(R"("ik" is ignored)"));
}

TEST_CASE("4.3 JSON has one list of constraints, with mappings and sliders") {
  const Description file = read("4.3", R"(
    "constraints": [
      {"type": "slider", "name": "a", "animation": "second", "bone": "arm", "property": "x", "from": 3, "scale": 8},
      {"type": "transform", "name": "a", "bones": ["arm"], "source": "root", "mixRotate": 0.5, "mixX": 0.75,
       "properties": {"y": {"offset": 1, "to": {"rotate": {"scale": 6}, "y": {"max": 5}}}, "x": {}}},
      {"type": "physics", "name": "a", "bone": "arm", "scaleY": "volume", "windGlobal": true}],
    "animations": {"first": {}, "second": {}})",
                                2);
  const auto& slider = settings_of<Slider>(file, 0);
  CHECK((slider.animation == 1 && slider.from_origin == 6 && slider.factor == 4));

  const auto& transform = settings_of<Transform>(file, 1);
  CHECK(floats(transform.mixes) == Floats{0.5, 0, 0, 0, 0, 0});
  REQUIRE(transform.mappings.size() == 2);
  CHECK(Floats{transform.mappings[0].from_origin, transform.mappings[0].factor} == Floats{2, 3});
  CHECK(Floats{transform.mappings[1].to_limit, transform.mappings[1].factor} == Floats{10, 1});

  const auto& physics = settings_of<Physics>(file, 2);
  CHECK(floats(physics.values) == Floats{0.5, 100, 0.85F, 1, 0, 0, 1});
  CHECK((physics.limit == 10'000 && physics.scale_y == ScaleY::volume && physics.global[4]));
}

TEST_CASE("JSON keys default as their version says") {
  const std::string animations = R"("animations": {"a": {
    "physics": {"": {"mix": [{}], "reset": [{"time": 1}]}}, "transform": {"c": [{"mixScaleX": 0.5}]}}})";
  const Description older =
      read("4.2", R"("transform": [{"name": "c", "bones": [], "target": "root"}], )" + animations);
  const Description newer = read(
      "4.3", R"("constraints": [{"type": "transform", "name": "c", "bones": [], "source": "root"}], )" + animations);
  CHECK(floats(older.animations[0].curves.at(0).curves.values) == Floats{1, 1, 1, 0.5, 0.5, 1});
  CHECK(floats(newer.animations[0].curves.at(0).curves.values) == Floats{1, 1, 1, 0.5, 1, 1});
  CHECK(floats(older.animations[0].curves.at(1).curves.values) == Floats{0});
  CHECK(floats(newer.animations[0].curves.at(1).curves.values) == Floats{1});
  CHECK(newer.animations[0].resets.at(0).constraint == none);
}

TEST_CASE("each version's form of a JSON curve gives the same handles") {
  const auto [version, curve] = GENERATE(table<std::string, std::string>({
      {"4.0", R"("curve": [1.5, 15, 2.5, 20, 1.5, -2, 2.5, -4])"},
      {"3.8", R"("curve": 0.25, "c2": 0.5, "c3": 0.75)"},
      {"2.1", R"("curve": [0.25, 0.5, 0.75, 1])"},
  }));
  const Description file = read(version,
                                R"("animations": {"a": {"bones": {"arm": {"translate": [
    {"curve": "stepped"}, {"time": 1, "x": 10, )" +
                                    curve + R"(}, {"time": 3, "x": 20, "y": -4, "curve": []}]}}}})",
                                2);
  const Curves& curves = file.animations[0].curves.at(0).curves;
  CHECK(floats(curves.times) == Floats{0, 1, 3});
  CHECK(floats(curves.values) == Floats{0, 0, 20, 0, 40, -8});
  CHECK((curves.kinds[0] == Curve::stepped && curves.kinds[1] == Curve::bezier));
  CHECK(handles_of(curves, 2) == Floats{1.5, 30, 2.5, 40});
  CHECK(handles_of(curves, 3) == Floats{1.5, -4, 2.5, -8});
}

TEST_CASE("before 4.0 a JSON rotation takes the short way") {
  const auto angles = [](std::string_view version, std::string_view key) {
    const std::string members = R"("animations": {"a": {"bones": {"arm": {"rotate": [
      {"$": 350}, {"time": 1, "$": 10}, {"time": 2, "$": 190}, {"time": 3, "$": 10}]}}}})";
    return floats(read(version, test::replaced(members, "$", key)).animations[0].curves.at(0).curves.values);
  };
  CHECK(angles("4.0", "value") == Floats{350, 10, 190, 10});
  CHECK(angles("3.8", "angle") == Floats{350, 370, 190, 10});
  CHECK(angles("3.5", "angle") == Floats{350, 370, 190, 10});
  CHECK(angles("3.4", "angle") == Floats{350, 370, 550, 370});
  CHECK(angles("2.1", "angle") == Floats{350, 370, 550, 370});
}

TEST_CASE("JSON meshes are weighted, linked through later skins, and deformed") {
  const auto [version, link, timelines] = GENERATE(table<std::string, std::string, std::string>({
      {"4.3", R"("source": "m", "timelines": false)", R"("attachments": {"last": {"s": {"m": {"deform": $}}}})"},
      {"4.1", R"("parent": "m", "timelines": false)", R"("attachments": {"last": {"s": {"m": {"deform": $}}}})"},
      {"4.0", R"("parent": "m", "deform": false)", R"("deform": {"last": {"s": {"m": $}}})"},
  }));
  const Description file = read(version,
                                R"("skins": [
    {"name": "first", "attachments": {"s": {"m": {"type": "linkedmesh", "name": "own", )" +
                                    link + R"(}}}},
    {"name": "default", "attachments": {"s": {"m": {"type": "mesh", "skin": "last", )" +
                                    link + R"(}}}},
    {"name": "last", "attachments": {"s": {"m": {"type": "mesh", "uvs": [0, 0, 1, 1], "triangles": [0, 1, 1],
                                                "vertices": [1, 0, 3, 4, 1,  2, 0, 5, 6, 0.25, 1, 7, 8, 0.75]}}}}],
    "animations": {"a": {)" + test::replaced(timelines, "$", R"([{"offset": 3, "vertices": [1, 2, 3]}])") +
                                    "}}",
                                2);

  const Attachment& mesh = file.attachments.at(0);
  CHECK((file.default_skin == 1 && mesh.linked_to == 1 && !mesh.inherits_timelines && mesh.path == "own"));
  REQUIRE(mesh.vertices.coordinates() == 6);
  const Influence& last = mesh.vertices.influences[2];
  CHECK((last.bone == 1 && last.position == glm::vec2(14, 16) && last.weight == 0.75F));
  const DeformTimeline& deform = file.animations[0].deforms.at(0);
  CHECK((deform.attachment == 2 && deform.keys[0].first == 3));
  CHECK(floats(deform.keys[0].offsets) == Floats{2, 4, 6});
}

TEST_CASE("classic JSON has its own skins, timelines and spellings") {
  const Description file = read("2.1", R"(
    "skins": {"default": {"s": {"m": {"type": "skinnedmesh", "uvs": [0, 0], "triangles": [], "vertices": [1, 1, 0, 0, 1]},
                                "box": {"type": "boundingbox", "vertices": [0, 0, 1, 0, 1, 1]}}}},
    "animations": {"a": {"draworder": [{"offsets": [{"slot": "s", "offset": 2}]}], "ffd": {"default": {"s": {"m": [{}]}}},
                         "bones": {"arm": {"flipY": [{"y": true}, {"time": 1}], "shear": [{}]}},
                         "slots": {"t": {"color": [{"color": "ff000000"}]}}}})");
  CHECK(file.attachments.at(0).vertices.weighted());
  CHECK(file.attachments.at(1).vertices.size() == 3);
  const Animation& animation = file.animations[0];
  REQUIRE(animation.curves.size() == 2);
  CHECK(floats(animation.curves[0].curves.values) == Floats{1, 0, 0, 0});
  CHECK((animation.curves[1].keyed == Keyed::flip_y && animation.curves[1].curves.kinds[0] == Curve::stepped));
  CHECK(floats(animation.curves[1].curves.values) == Floats{1, 0});
  CHECK((animation.deforms.size() == 1 && animation.orders.size() == 1));
  CHECK(file.warnings ==
        std::vector<std::string>{R"(animation "a": a timeline of the unknown kind "shear" is ignored)"});
}

TEST_CASE("JSON event, sequence and folder keys take what they leave out from the right place") {
  const Description file = read("4.3", R"(
    "skins": [{"name": "default", "attachments": {"s": {"r": {"width": 1, "height": 1, "sequence": {"count": 3}}}}}],
    "events": {"loud": {"int": 16777217, "string": "hi", "audio": "a.ogg", "volume": 0.5}, "mute": {"volume": 0.5}},
    "animations": {"a": {
      "events": [{"name": "loud", "balance": -1}, {"name": "mute", "float": 2, "volume": 0}],
      "attachments": {"default": {"s": {"r": {"sequence": [{"mode": "loopReverse", "delay": 0.5}, {"time": 1}]}}}},
      "drawOrder": [],
      "drawOrderFolder": [{"slots": ["t", "u"], "keys": [{"offsets": [{"slot": "u", "offset": -1}]}]}]}})");
  const Animation& animation = file.animations[0];
  const EventKey& loud = animation.events[0];
  CHECK((loud.integer == 16'777'217 && loud.text == "hi" && loud.volume == 0.5F && loud.balance == -1));
  CHECK((animation.events[1].number == 2 && animation.events[1].volume == 1));
  const SequenceKey& key = animation.sequences.at(0).keys[1];
  CHECK((key.delay == 0.5F && key.mode == SequenceMode::hold));
  REQUIRE(animation.orders.size() == 1);
  CHECK(animation.orders[0].keys[0].offsets[0].item == 1);
}

}  // namespace
}  // namespace marrow::format
