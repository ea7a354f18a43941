// Every way in which a skeleton can be invalid, and the oddities that are not.
#include "compile/check.hpp"

#include <limits>
#include <string>

#include "format/json.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace marrow {
namespace {

using test::has_text;

/// It holds each legal oddity: tied keys, handles outside their keys, an odd deform run, an offset of 0, a name shared
/// by constraints, a clip that ends at itself, a name that no skin has, and an empty animation.
constexpr std::string_view sound_rig = R"({"skeleton": {"spine": "4.3.1"},
  "bones": [{"name": "root"}, {"name": "arm", "parent": "root", "x": 1}, {"name": "hand", "parent": "arm"}],
  "slots": [{"name": "back", "bone": "root", "color": "ffffff", "blend": "screen", "attachment": "unknown"},
            {"name": "front", "bone": "hand", "dark": "000000"}],
  "constraints": [
    {"type": "ik", "name": "c", "bones": ["arm", "hand"], "target": "root"},
    {"type": "transform", "name": "c", "bones": ["hand"], "source": "arm", "properties": {"x": {"to": {"y": {}}}}},
    {"type": "path", "name": "ride", "bones": ["hand"], "slot": "back"},
    {"type": "physics", "name": "sway", "bone": "arm", "fps": 60, "mass": 1},
    {"type": "slider", "name": "dial", "animation": "empty", "bone": "arm", "property": "rotate"}],
  "skins": [{"name": "default", "bones": ["root"], "physics": ["sway"], "attachments": {"back": {
    "card": {"width": 1, "height": 1, "sequence": {"count": 2, "start": 0, "digits": 2}},
    "cloth": {"type": "mesh", "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2], "hull": 3, "vertices": [0, 0, 1, 0, 0, 1]},
    "copy": {"type": "linkedmesh", "source": "cloth"},
    "box": {"type": "boundingbox", "vertexCount": 2, "vertices": [1, 2, 0, 0, 1,  1, 0, 5, 5, 1]},
    "rail": {"type": "path", "lengths": [1, 2], "vertexCount": 6, "vertices": [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1]},
    "mask": {"type": "clipping", "end": "back", "vertexCount": 3, "vertices": [0, 0, 9, 0, 0, 9]}}}},
    {"name": "spare"}],
  "events": {"step": {"int": 1}, "shout": {}},
  "animations": {"empty": {}, "walk": {
    "slots": {"front": {"rgb2": [{"light": "ffffff", "dark": "ffffff"}]}},
    "bones": {"arm": {"translate": [{"time": 0.5, "curve": [-1, 0, 9, 0, 0, 0, 0, 0]}, {"time": 2}, {"time": 2}]}},
    "ik": {"c": [{"mix": 0}]},
    "attachments": {"default": {"back": {"cloth": {"deform": [{"offset": 3, "vertices": [7, 7, 7]}]},
                                         "card": {"sequence": [{"index": 5, "delay": 0.1}]}}}},
    "drawOrder": [{"offsets": [{"slot": "back", "offset": 0}, {"slot": "front", "offset": 0}]}],
    "drawOrderFolder": [{"slots": ["back", "front"], "keys": [{"offsets": [{"offset": -1, "slot": "front"}]}]}],
    "events": [{"name": "step"}]}}})";

format::Description read(std::string_view text, const LoadOptions& options = {}) {
  format::Description file = format::read_json(test::memory_file(text).bytes, options);
  compile::check(file, options.limits);
  return file;
}

TEST_CASE("legal oddities pass the check without a warning") { CHECK(read(sound_rig).warnings.empty()); }

TEST_CASE("one fault in a sound skeleton is refused with its place and cause") {
  const auto [sound, faulty, message] = GENERATE(table<const char*, const char*, const char*>({
      // Types.
      {R"("x": 1})", R"("x": "1"})", R"(bones[1] "arm".x: expected a number, found a string)"},
      {R"("x": 1})", R"("x": 1e39})", R"(bones[1] "arm".x: expected a number that fits a float)"},
      {R"("int": 1)", R"("int": 1.5)", "events.step.int: expected a whole number"},
      {R"({"name": "root"})", "{}", R"(bones[0]: "name" is missing)"},
      {R"({"name": "root"})", "[]", "bones[0]: expected an object, found an array"},
      {R"("width": 1, )", "", R"(skins[0] "default".attachments.back.card: "width" is missing)"},
      {R"("color": "ffffff")", R"("color": "fff")", R"(color: expected a colour of 6 or 8 hex digits, found "fff")"},
      {R"("color": "ffffff")", R"("color": "0xffff")", "expected a colour"},
      {"screen", "overlay", R"(unknown blend mode "overlay"; expected one of normal, additive, multiply, screen)"},
      {"boundingbox", "circle", R"(unknown attachment type "circle")"},
      {R"("type": "ik")", R"("type": "fk")", R"(constraints[0] "c": unknown constraint type "fk")"},
      // Names.
      {R"({"name": "spare"})", R"({"name": ""})", R"(skins[1] "": the name is empty)"},
      {R"({"name": "spare"})", R"({"name": "default"})", R"(skins[1] "default": the name is used twice)"},
      {R"("arm"}],)", R"("arm"}, {"name": "arm"}],)", R"(bones[3] "arm": the name is used twice)"},
      {R"("000000"})", R"("000000"}, {"name": "back", "bone": "arm"})", R"(slots[2] "back": the name is used twice)"},
      {R"("type": "path", "name": "ride")", R"("type": "ik", "target": "root", "name": "c")",
       R"(IK constraint "c": the name is used twice)"},
      {R"("parent": "root")", R"("parent": "hand")", R"(bones[1] "arm": no bone named "hand" before this one)"},
      {R"("parent": "root")", R"("parent": "arm")", R"(no bone named "arm" before this one)"},
      {R"("bone": "hand")", R"("bone": "hnad")", R"(slots[1] "front": no bone named "hnad")"},
      {R"("bone": "hand")", R"("bone": "a\u0000b")", R"(no bone named "a\0b")"},
      {R"("target": "root")", R"("target": "x")", R"(constraints[0] "c": no bone named "x")"},
      {R"(["sway"])", R"(["ride"])", R"(skins[0] "default": no physics constraint named "ride")"},
      {R"("end": "back")", R"("end": "x")", R"(mask: no slot named "x")"},
      {R"("animation": "empty")", R"("animation": "x")", R"(no animation named "x")"},
      {R"({"arm": {)", R"({"left arm": {)", R"(animations.walk.bones."left arm": no bone named "left arm")"},
      {R"("ik": {"c")", R"("ik": {"ride")", R"(no IK constraint named "ride")"},
      {R"([{"name": "step"}])", R"([{"name": "x"}])", R"(animations.walk.events[0] "x": no event named "x")"},
      // Constraints.
      {R"(["arm", "hand"])", "[]", R"(IK constraint "c": IK needs one or two bones, not 0)"},
      {R"(["arm", "hand"])", R"(["root", "arm", "hand"])", "IK needs one or two bones, not 3"},
      {R"(["arm", "hand"])", R"(["root", "hand"])", R"(bone "hand" is not a child of "root")"},
      {R"("fps": 60)", R"("fps": 0)", R"(physics constraint "sway": fps must be from 1 to 1000, not 0)"},
      {R"("fps": 60)", R"("fps": 1001)", "fps must be from 1 to 1000"},
      {R"("mass": 1)", R"("mass": 0)", "mass must be greater than 0"},
      {R"({"y": {}})", R"({"z": {}})", R"(unknown property "z")"},
      {R"(, "property": "rotate")", "", R"(constraints[4] "dial": "property" is missing)"},
      // Attachments.
      {R"("vertexCount": 2)", R"("vertexCount": -2)", "box.vertexCount: it is negative"},
      {R"("vertexCount": 2)", R"("vertexCount": 2000000000)", "10 numbers are neither the positions nor the weights"},
      {"[1, 2, 0, 0, 1,", "[3, 2, 0, 0, 1,", "neither the positions nor the weights of 2 vertices"},
      {"[1, 2, 0, 0, 1,", "[-1, 2, 0, 0, 1,", "neither the positions nor the weights of 2 vertices"},
      {"[1, 2, 0, 0, 1,", "[0,", R"(attachment "box": a weighted vertex has no bones)"},
      {"[1, 2, 0, 0, 1,", "[1, 3, 0, 0, 1,", R"(attachment "box": there is no bone 3)"},
      {R"("uvs": [0, )", R"("uvs": [)", "cloth.uvs: expected pairs of numbers"},
      {"[0, 1, 2]", "[0, 1]", "2 corners do not make whole triangles"},
      {"[0, 1, 2]", "[0, 1, 3]", "a triangle uses vertex 3, but there are only 3"},
      {"[0, 1, 2]", "[0, 1, 65536]", "triangles[2]: there is no vertex 65536"},
      {R"("source": "cloth")", R"("source": "x")", R"(attachment "copy": no mesh named "x" to link to)"},
      {R"("source": "cloth")", R"("source": "card")", R"(no mesh named "card" to link to)"},
      {R"("hull": 3)", R"("source": "copy")", "its links lead back to itself"},
      {R"({"name": "default")", R"({"name": "other")", R"(copy: no skin named "default")"},
      {R"(6, "vertices": [0, 0, 0, 0, 0, 0,)", R"(3, "vertices": [)", "a path needs 6 or more vertices"},
      {R"(6, "vertices": [)", R"(7, "vertices": [0, 0, )", "in threes, not 7"},
      {"[1, 2]", "[1]", R"(attachment "rail": expected 2 lengths, not 1)"},
      {R"(3, "vertices": [0, 0, 9)", R"(2, "vertices": [9)", "a clipping polygon needs 3 or more vertices"},
      {R"("count": 2)", R"("count": 0)", "a sequence needs at least one frame"},
      {R"("count": 2)", R"("count": 2000000000)", "Limits::sequence_frames"},
      {R"("start": 0)", R"("start": -1)", "start or setup frame is negative"},
      {R"("start": 0)", R"("start": 2147483647)", "numbers do not fit 32 bits"},
      {R"("digits": 2)", R"("digits": 2000000000)", "digits must be from 0 to 32"},
      // Keys.
      {R"("time": 0.5)", R"("time": -1)", R"(animation "walk": bone "arm", translate: key 0 has a negative time)"},
      {"[-1, 0, 9, 0, 0, 0, 0, 0]", "[0, 0, 1, 1]", "translate[0].curve: expected 8 numbers, found 4"},
      {"[-1, 0, 9, 0, 0, 0, 0, 0]", "0.5", "curve: expected an array, found a number"},
      {"[-1, 0, 9, 0, 0, 0, 0, 0]", R"("smooth")", R"(unknown curve "smooth")"},
      {R"(, "dark": "000000")", "", R"(slot "front" has no dark colour to key)"},
      {R"("cloth": {"deform")", R"("x": {"deform")", R"(have no attachment named "x")"},
      {R"("card": {"sequence")", R"("card": {"deform")", R"(attachment "card" has no vertices to deform)"},
      {R"("offset": 3)", R"("offset": 4)", "deform: key 0 runs past the attachment's 6 coordinates"},
      {R"("offset": 3)", R"("offset": -1)", "deform[0]: its offset is negative"},
      {R"("card": {"sequence")", R"("box": {"sequence")", R"(attachment "box" has no sequence to key)"},
      {R"("index": 5)", R"("index": -1)", "sequence: key 0 has a negative index or delay"},
      {R"("delay": 0.1)", R"("delay": -1)", "negative index or delay"},
      {R"("front", "offset": 0)", R"("back", "offset": 1)",
       "draw order: key 0: its slots are not listed in their setup"},
      {R"("front", "offset": 0)", R"("front", "offset": 2147483647)", "it moves a slot outside the list"},
      {R"("back", "offset": 0)", R"("back", "offset": -1)", "it moves a slot outside the list"},
      {R"("back", "offset": 0)", R"("back", "offset": 1)", "it moves two slots to position 1"},
      {R"(["back", "front"])", "[]", "drawOrderFolder[0]: the folder has no slots"},
      {R"(["back", "front"])", R"(["front", "front"])", R"(folder lists slot "front" twice)"},
      {R"(["back", "front"])", R"(["back"])", R"(no slot of this folder named "front")"},
      {R"(["back", "front"])", R"(["front"])", "draw order folder: key 0: it moves a slot outside the list"},
  }));
  CAPTURE(sound, faulty);
  CHECK_THROWS_WITH(read(test::replaced(sound_rig, sound, faulty)), has_text(message));
}

TEST_CASE("faults that only a binary file can hold are refused") {
  using format::Description;
  using Damage = void (*)(Description&);
  const auto [damage, message] = GENERATE(table<Damage, const char*>({
      {[](Description& d) { d.bones[1].parent = 1; }, R"(bones[1] "arm": its parent is not an earlier bone)"},
      {[](Description& d) { d.bones[1].shear.y = std::numeric_limits<float>::quiet_NaN(); }, "is not finite"},
      {[](Description& d) { d.slots[0].bone = 3; }, R"(slots[0] "back": there is no bone 3)"},
      {[](Description& d) { std::get<format::Ik>(d.constraints[0].settings).target = 3; }, "there is no bone 3"},
      {[](Description& d) { std::get<format::Path>(d.constraints[2].settings).slot = 2; }, "there is no slot 2"},
      {[](Description& d) { std::get<format::Slider>(d.constraints[4].settings).animation = 2; }, "no animation 2"},
      {[](Description& d) { d.attachments[5].end_slot = 2; }, "there is no slot 2"},
      {[](Description& d) { d.animations[1].curves[1].target = 3; }, "there is no bone 3"},
      {[](Description& d) { d.animations[1].curves[1].curves.handles = {}; }, "its keys are incomplete"},
      {[](Description& d) { d.animations[1].curves[2].target = 1; }, "has a timeline of another kind"},
      {[](Description& d) { d.animations[1].curves[2].target = none; }, "there is no constraint"},
      {[](Description& d) { d.animations[1].resets.push_back({.constraint = 3}); }, "reset: it has no keys"},
      {[](Description& d) { d.events[1].name = "step"; }, R"(events[1] "step": the name is used twice)"},
      {[](Description& d) { d.animations[1].name = "empty"; }, R"(animations[1] "empty": the name is used twice)"},
      {[](Description& d) { d.events.clear(); }, "there is no event 0"},
  }));
  Description file = read(sound_rig);
  damage(file);
  CHECK_THROWS_WITH(compile::check(file, {}), has_text(message));
}

TEST_CASE("a number that the load scale makes infinite is refused") {
  CHECK_THROWS_WITH(read(test::replaced(sound_rig, "[7, 7, 7]", "[7, 3e38, 7]"), {.scale = 2}),
                    has_text("deform: a number is not finite"));
}

TEST_CASE("a classic IK chain may skip bones, but not leave the line of descent") {
  const std::string text = R"({"ik": [{"name": "c", "bones": [$], "target": "a"}], "bones": [{"name": "a"},
    {"name": "b", "parent": "a"}, {"name": "x", "parent": "a"}, {"name": "c", "parent": "b"}, {"name": "d", "parent": "c"}]})";
  CHECK(read(test::replaced(text, "$", R"("b", "d")")).constraints.size() == 1);
  const char* const chain = GENERATE(R"("x", "d")", R"("b", "x")", R"("d", "b")", R"("b", "b")");
  CHECK_THROWS_WITH(read(test::replaced(text, "$", chain)), has_text("is not a descendant of"));
}

TEST_CASE("each limit admits its own value and refuses one more") {
  const auto [limit, needed, name] = GENERATE(table<std::uint32_t Limits::*, std::uint32_t, std::string>({
      {&Limits::nesting, 10, "nesting"},
      {&Limits::bones, 3, "bones"},
      {&Limits::slots, 2, "slots"},
      {&Limits::constraints, 5, "constraints"},
      {&Limits::vertices, 6, "vertices"},
      {&Limits::keys, 10, "keys"},
      {&Limits::sequence_frames, 2, "sequence_frames"},
  }));
  LoadOptions options;
  options.limits.*limit = needed;
  CHECK(read(sound_rig, options).bones.size() == 3);
  options.limits.*limit = needed - 1;
  CHECK_THROWS_WITH(read(sound_rig, options), has_text("(Limits::" + name + ")"));
}

}  // namespace
}  // namespace marrow
