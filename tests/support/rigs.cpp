#include "support/rigs.hpp"

#include <span>

#include "support/catch.hpp"

namespace marrow::test {
namespace {

template <class T>
T loaded(const Result<T>& result) {
  if (!result) FAIL(result.error().message);
  return *result;
}

Region region(std::string name, std::uint32_t page, glm::ivec2 position, glm::ivec2 size, std::int32_t rotation = 0) {
  return {std::move(name), page, {.position = position, .size = size, .original_size = size, .rotation = rotation}};
}

}  // namespace

const Atlas& test_atlas() {
  static const Atlas atlas{
      .pages = {{.name = "straight.png", .texture = straight_page, .size = {100, 100}},
                {.name = "pma.png", .texture = premultiplied_page, .size = {100, 100}, .premultiplied = true},
                {.name = "other.png", .texture = other_page, .size = {100, 100}}},
      .regions = {region("a", 0, {0, 0}, {10, 20}),
                  region("b", 0, {50, 50}, {10, 10}),
                  region("frame1", 0, {10, 80}, {10, 10}),
                  region("frame2", 0, {20, 80}, {10, 10}),
                  region("frame3", 0, {30, 80}, {10, 10}),
                  region("frame4", 0, {40, 80}, {10, 10}),
                  region("turned90", 0, {20, 30}, {10, 20}, 90),
                  region("turned180", 0, {20, 30}, {10, 20}, 180),
                  region("turned270", 0, {20, 30}, {10, 20}, 270),
                  {"stripped",
                   0,
                   {.position = {60, 10}, .size = {10, 20}, .original_size = {20, 40}, .stripped = {2, 4}}},
                  region("p", 1, {0, 0}, {10, 10}),
                  region("other", 2, {0, 0}, {10, 10})},
      .warnings = {}};
  return atlas;
}

Rig make_rig(std::string_view members, std::string_view version, const LoadOptions& options) {
  const std::string text = fill(R"({"skeleton": {"spine": "$"}, )", version) + std::string(members) + "}";
  return loaded(load_rig(MemoryFile{std::as_bytes(std::span(text)), "inline.json"}, &test_atlas(), options));
}

Rig sample_rig(const std::string& name, const LoadOptions& options) {
  const std::filesystem::path folder = MARROW_ASSETS;
  return loaded(load_rig(folder / (name + ".json"), folder / (name + ".atlas"), options));
}

Rig busy_rig(const LoadOptions& options) {
  return make_rig(R"(
    "bones": [
      {"name": "root"},
      {"name": "hip", "parent": "root", "y": 50, "rotation": 10, "length": 20},
      {"name": "thigh", "parent": "hip", "rotation": -80, "length": 30},
      {"name": "shin", "parent": "thigh", "x": 30, "rotation": -20, "length": 30},
      {"name": "foot", "parent": "root", "x": 10},
      {"name": "head", "parent": "hip", "x": 20, "length": 15, "inherit": "noScale"},
      {"name": "badge", "parent": "hip", "y": 5, "shearY": 10, "inherit": "noRotationOrReflection"},
      {"name": "link1", "parent": "root", "length": 15},
      {"name": "link2", "parent": "link1", "x": 15, "length": 15},
      {"name": "hair", "parent": "head", "x": 15, "rotation": 60, "length": 25},
      {"name": "tail", "parent": "hip", "rotation": 170, "length": 20, "skin": true}],
    "slots": [
      {"name": "rail", "bone": "hip", "attachment": "rail"},
      {"name": "body", "bone": "hip", "attachment": "a", "dark": "102030"},
      {"name": "window", "bone": "hip", "attachment": "window"},
      {"name": "leg", "bone": "thigh", "attachment": "leg"},
      {"name": "face", "bone": "head", "attachment": "frame"},
      {"name": "glow", "bone": "hair", "attachment": "p", "blend": "additive"},
      {"name": "chain", "bone": "link2", "attachment": "b"},
      {"name": "tail", "bone": "tail", "attachment": "other"},
      {"name": "hitbox", "bone": "badge", "attachment": "hitbox"},
      {"name": "tip", "bone": "shin", "attachment": "tip"}],
    "ik": [{"name": "leg", "order": 0, "bones": ["thigh", "shin"], "target": "foot", "softness": 2, "stretch": true},
           {"name": "wag", "order": 4, "bones": ["tail"], "target": "foot", "mix": 0.5, "skin": true}],
    "transform": [{"name": "follow", "order": 1, "bones": ["badge"], "target": "head", "mixRotate": 0.5, "mixX": 0.25}],
    "path": [{"name": "ride", "order": 2, "bones": ["link1", "link2"], "target": "rail", "rotateMode": "chainScale"}],
    "physics": [{"name": "bounce", "order": 3, "bone": "hair", "x": 0.5, "y": 0.5, "rotate": 1, "scaleX": 0.2,
                 "inertia": 0.5, "damping": 0.85, "gravity": 3}],
    "skins": [
      {"name": "default", "attachments": {
        "rail": {"rail": {"type": "path", "vertexCount": 6, "lengths": [70, 140],
                          "vertices": [-20, 0, 0, 0, 20, 0, 40, 30, 60, 30, 80, 30]}},
        "body": {"a": {"width": 30, "height": 40}, "b": {"width": 20, "height": 20}},
        "window": {"window": {"type": "clipping", "end": "leg", "vertexCount": 5,
                              "vertices": [-30, -40, 30, -40, 5, -20, 30, 10, -30, 10]}},
        "leg": {"leg": {"type": "mesh", "path": "a", "uvs": [0, 0, 1, 0, 1, 1, 0, 1], "triangles": [0, 1, 2, 2, 3, 0],
                        "vertices": [1, 2, 0, 5, 1,  1, 2, 0, -5, 1,  2, 2, 60, -5, 0.25, 3, 30, -5, 0.75,
                                     1, 3, 30, 5, 1]}},
        "face": {"frame": {"width": 16, "height": 16, "sequence": {"count": 4}}},
        "glow": {"p": {"x": 20, "width": 10, "height": 10}},
        "chain": {"b": {"width": 15, "height": 5}},
        "hitbox": {"hitbox": {"type": "boundingbox", "vertexCount": 3, "vertices": [-10, -10, 10, -10, 0, 20]}},
        "tip": {"tip": {"type": "point", "x": 30}}}},
      {"name": "red", "attachments": {
        "body": {"a": {"path": "other", "width": 35, "height": 35, "color": "ff8080ff"}},
        "leg": {"leg": {"type": "linkedmesh", "path": "turned90", "parent": "leg"}}}},
      {"name": "tailed", "bones": ["tail"], "ik": ["wag"], "attachments": {
        "tail": {"other": {"x": 60, "width": 120, "height": 8}}}}],
    "events": {"step": {"int": 1}},
    "animations": {
      "sway": {
        "slots": {"body": {"rgba2": [{"light": "ffffffff", "dark": "000000"},
                                     {"time": 1, "light": "80ff4080", "dark": "404040"}]}},
        "bones": {"hip": {"rotate": [{"curve": [0.2, 0, 0.3, 40]}, {"time": 0.5, "value": 40}, {"time": 1}],
                          "translate": [{}, {"time": 1, "x": 30, "y": -10}]},
                  "foot": {"translatex": [{"value": -20}, {"time": 0.6, "value": 70}]}},
        "path": {"ride": {"position": [{}, {"time": 1, "value": 0.8}]}},
        "attachments": {"default": {
          "leg": {"leg": {"deform": [{}, {"time": 0.7, "offset": 1, "vertices": [4, 2, -4]}]}},
          "face": {"frame": {"sequence": [{"mode": "loop", "delay": 0.11}]}}}},
        "events": [{"name": "step"}, {"time": 0.5, "name": "step", "int": 2}]},
      "twist": {
        "slots": {"body": {"attachment": [{"time": 0.1, "name": "b"}, {"time": 0.4}, {"time": 0.5, "name": "a"}]}},
        "bones": {"hip": {"rotate": [{"value": 100}, {"time": 0.75, "value": 460}],
                          "scale": [{"x": 1.5}, {"time": 0.75, "x": 0.5, "y": 1.2}]},
                  "head": {"shear": [{"time": 0.2, "x": 20, "curve": "stepped"}, {"time": 0.6, "y": 15}],
                           "inherit": [{"time": 0.3, "inherit": "onlyTranslation"}]}},
        "ik": {"leg": [{"mix": 0}, {"time": 0.5, "bendPositive": false}]},
        "transform": {"follow": [{"mixRotate": 0}, {"time": 0.75, "mixX": 0}]},
        "physics": {"bounce": {"wind": [{}, {"time": 0.75, "value": 20}], "reset": [{"time": 0.7}]}},
        "drawOrder": [{"time": 0.25, "offsets": [{"slot": "body", "offset": 3}]}],
        "events": [{"time": 0.3, "name": "step", "int": 3}]},
      "still": {"bones": {"head": {"rotate": [{"value": 25}]}}},
      "nothing": {}})",
                  "4.2", options);
}

std::string fill(std::string_view text, std::string_view value) {
  std::string result;
  for (const char letter : text) result += letter == '$' ? value : std::string_view(&letter, 1);
  return result;
}

}  // namespace marrow::test
