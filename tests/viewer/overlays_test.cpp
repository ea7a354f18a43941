#include "overlays.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "support/catch.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

using viewer::Line;

constexpr const char* one_of_each = R"(
  "bones": [{"name": "root", "length": 50, "rotation": 90}],
  "slots": [{"name": "image", "bone": "root", "attachment": "a"}, {"name": "box", "bone": "root", "attachment": "x"},
            {"name": "clip", "bone": "root", "attachment": "x"}, {"name": "point", "bone": "root", "attachment": "x"},
            {"name": "path", "bone": "root", "attachment": "x"}],
  "skins": [{"name": "default", "attachments": {
    "image": {"a": {"width": 10, "height": 20}},
    "box": {"x": {"type": "boundingbox", "vertexCount": 3, "vertices": [0, 0, 30, 0, 0, 40]}},
    "clip": {"x": {"type": "clipping", "vertexCount": 4, "vertices": [0, 0, 7, 0, 7, 7, 0, 7]}},
    "point": {"x": {"type": "point", "x": 5}},
    "path": {"x": {"type": "path", "closed": $, "vertexCount": 6, "lengths": [1, 2],
                   "vertices": [0, -40, 0, 0, 0, 40, 60, 40, 60, 0, 60, -40]}}}}])";

// The character stands at (100, 0), and its bone turns (x, y) to (-y, x).
std::vector<Line> trace(const viewer::Overlays& overlays, std::string_view closed = "false") {
  World world;
  std::vector<Line> lines;
  viewer::trace_overlays(world.spawn(make_rig(fill(one_of_each, closed)), {.position = {100, 0}}), overlays, 1, lines);
  return lines;
}

bool reaches(const std::vector<Line>& lines, glm::vec2 point) {
  return std::ranges::any_of(lines, [point](const Line& line) { return glm::distance(line.to, point) < 1e-3F; });
}

TEST_CASE("each overlay traces its own kind of thing, in world space") {
  CHECK(trace({}).empty());
  CHECK(reaches(trace({.bones = true}), {100, 50}));
  CHECK(reaches(trace({.points = true}), {100, 5 + 16}));

  const auto check_outline = [](const std::vector<Line>& lines, std::size_t edges, glm::vec2 corner) {
    CHECK(lines.size() == edges);
    CHECK(reaches(lines, corner));
  };
  check_outline(trace({.meshes = true}), 6, {90, 5});
  check_outline(trace({.hit_boxes = true}), 3, {60, 0});
  check_outline(trace({.clipping = true}), 4, {93, 7});
}

TEST_CASE("a path's overlay follows its curves, and returns only if it is closed") {
  const glm::vec2 outward_middle{70, 30};
  const glm::vec2 homeward_middle{130, 30};
  CHECK(reaches(trace({.paths = true}), outward_middle));
  CHECK_FALSE(reaches(trace({.paths = true}), homeward_middle));
  CHECK(reaches(trace({.paths = true}, "true"), homeward_middle));
}

TEST_CASE("a stale character has no overlays") {
  std::vector<Line> lines;
  viewer::trace_overlays({}, {.bones = true}, 1, lines);
  CHECK(lines.empty());
}

}  // namespace
}  // namespace marrow::test
