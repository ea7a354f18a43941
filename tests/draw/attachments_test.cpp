// Which slots are drawn, and with what corners, texture coordinates and colours.
#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

/// One slot, with these extra members, that shows one attachment.
Rig showing(std::string_view attachment, std::string_view slot = "", const LoadOptions& options = {}) {
  return make_rig(
      fill(R"("bones": [{"name": "root"}], "slots": [{"name": "s", "bone": "root", "attachment": "it" $}], )", slot) +
          fill(R"("skins": [{"name": "default", "attachments": {"s": {"it": {$}}}}])", attachment),
      "4.2", options);
}

TEST_CASE("A region is scaled, turned and moved about its centre") {
  Solo solo(showing(R"("path": "a", "width": 10, "height": 20, "scaleX": 2, "rotation": 90, "x": 5)"),
            {.position = {100, 0}});
  const Drawing drawing = drawing_of(solo.world);
  CHECK(drawing.positions.size() == 4);
  CHECK(drawing.area() == Near(400));
  CHECK(drawing.uv_at({95, -10}) == Near{0, 0});
  CHECK(drawing.uv_at({115, 10}) == Near{0.1, 0.2});
  CHECK(drawing.textures == std::vector{straight_page, straight_page});
}

TEST_CASE("Regions and meshes show an image upright, however it was packed") {
  const auto [path, top_left, bottom_right] = GENERATE(table<const char*, glm::vec2, glm::vec2>({
      {"turned90", glm::vec2{0.2, 0.4}, glm::vec2{0.4, 0.3}},
      {"turned180", glm::vec2{0.3, 0.5}, glm::vec2{0.2, 0.3}},
      {"turned270", glm::vec2{0.4, 0.3}, glm::vec2{0.2, 0.4}},
  }));
  for (const char* attachment : {R"("path": "$", "width": 10, "height": 20)",
                                 R"("path": "$", "type": "mesh", "uvs": [0,0, 1,1, 0,1], "triangles": [0, 1, 2],
                                    "vertices": [-5,10, 5,-10, -5,-10])"}) {
    CAPTURE(path, attachment);
    Solo solo(showing(fill(attachment, path)));
    CHECK(drawing_of(solo.world).uv_at({-5, 10}) == Near(top_left));
    CHECK(drawing_of(solo.world).uv_at({5, -10}) == Near(bottom_right));
  }
}

TEST_CASE("Stripping shrinks a region, and moves only the texture coordinates of a mesh") {
  Solo region(showing(R"("path": "stripped", "width": 20, "height": 40)"));
  CHECK(drawing_of(region.world).uv_at({-8, 4}) == Near{0.6, 0.1});
  CHECK(drawing_of(region.world).uv_at({2, -16}) == Near{0.7, 0.3});

  Solo mesh(showing(R"("path": "stripped", "type": "mesh", "uvs": [0,0, 1,1, 0,1], "triangles": [2, 0, 1],
                       "vertices": [-10,20, 10,-20, -10,-20])"));
  CHECK(drawing_of(mesh.world).uv_at({-10, 20}) == Near{0.58, -0.06});
  CHECK(drawing_of(mesh.world).uv_at({10, -20}) == Near{0.78, 0.34});
  CHECK(drawing_of(mesh.world).indices == std::vector<std::uint32_t>{2, 0, 1});
}

TEST_CASE("Up to 3.6, the texture coordinates of a mesh ignore stripping") {
  const auto [version, uv] =
      GENERATE(table<const char*, glm::vec2>({{"3.3", {0.7F, 0.3F}}, {"3.6", {0.7F, 0.3F}}, {"3.7", {0.78F, 0.34F}}}));
  Solo solo(make_rig(R"("bones": [{"name": "root"}], "slots": [{"name": "s", "bone": "root", "attachment": "stripped"}],
    "skins": {"default": {"s": {"stripped": {"type": "mesh", "uvs": [0,0, 1,1, 0,1], "triangles": [2, 0, 1],
                                             "vertices": [-10,20, 10,-20, -10,-20]}}}})",
                     version));
  CHECK(drawing_of(solo.world).uv_at({10, -20}) == Near(uv));
}

TEST_CASE("A weighted vertex sums any number of influences, as they are written") {
  Solo solo(showing(R"("path": "a", "type": "mesh", "uvs": [0,0, 1,1, 0,1], "triangles": [0, 1, 2], "vertices": [
    1, 0,1,2,1,  1, 0,8,0,0.5,  6, 0,8,0,0.25, 0,0,8,0.25, 0,16,0,0.125, 0,0,16,0.125, 0,8,8,0.125, 0,0,8,0.125])"),
            {.position = {10, 0}});
  CHECK(drawing_of(solo.world).positions == Near{11, 2, 9, 0, 15, 6});
}

TEST_CASE("Tints multiply, and are premultiplied where the page is") {
  const auto colors = [](std::string_view path, const LoadOptions& options = {}) {
    Solo solo(showing(fill(R"("path": "$", "width": 1, "height": 1, "color": "ff80ffff")", path),
                      R"(, "color": "ffffc880", "dark": "204060")", options),
              {.style = {.tint = {0.25F, 1, 1, 0.5F}}});
    DrawList list;
    ok(solo.world.draw(list, {.layout = packed_layout({.colors = 2})}));
    const auto bytes = list.vertices<std::uint8_t>().last(8);
    CHECK(bytes.back() == (list.batches()[0].premultiplied ? 255 : 0));
    return Near(std::vector<double>(bytes.begin(), bytes.end())).within(1);
  };
  const Near straight{63.75, 128, 200, 64, 32, 64, 96, 0};
  const Near premultiplied{16, 32.1, 50.2, 64, 8, 16.1, 24.1, 255};
  CHECK(colors("a") == straight);
  CHECK(colors("p") == premultiplied);
  CHECK(colors("a", {.premultiplied = true}) == premultiplied);
  CHECK(colors("p", {.premultiplied = false}) == straight);
}

TEST_CASE("What is transparent or no image draws nothing") {
  for (const Rig& rig : {showing(R"("path": "a", "width": 1, "height": 1, "color": "ffffff00")"),
                         showing(R"("path": "a", "width": 1, "height": 1)", R"(, "color": "ffffff00")"),
                         showing(R"("path": "lost", "width": 1, "height": 1)", "", {.allow_missing_regions = true}),
                         showing(R"("type": "point")")}) {
    Solo solo(rig);
    DrawList list;
    ok(solo.world.draw(list));
    CHECK(list.batches().empty());
    CHECK(list.vertex_count() == 0);
  }
}

TEST_CASE("A rig with no atlas has its bounds and draws nothing") {
  const Result<Rig> bare = load_rig(MARROW_ASSETS "/mob.json", nullptr);
  REQUIRE(bare);
  Solo solo(*bare);
  CHECK(drawing_of(solo.world).positions.empty());
  CHECK(!answer(solo.hero.bounds()).empty());
  CHECK(answer(solo.hero.bounds(BoundsOf::hit_boxes)) ==
        Near(answer(Solo(sample_rig("mob")).hero.bounds(BoundsOf::hit_boxes))));
}

TEST_CASE("Later skins win, and the default skin fills the gaps") {
  Solo solo(make_rig(R"(
    "bones": [{"name": "root"}],
    "slots": [{"name": "hat", "bone": "root", "attachment": "b"}, {"name": "coat", "bone": "root", "attachment": "b"}],
    "skins": [{"name": "default", "attachments": {"hat": {"b": {"width": 1, "height": 1}}}},
              {"name": "red", "attachments": {"hat": {"b": {"width": 2, "height": 1}}, "coat": {"b": {"width": 10, "height": 1}}}},
              {"name": "blue", "attachments": {"coat": {"b": {"width": 20, "height": 1}}}}])"));
  const auto area_in = [&](std::initializer_list<SkinRef> skins) {
    ok(solo.hero.set_skins(skins));
    solo.step(0);
    return drawing_of(solo.world).area();
  };
  CHECK(area_in({"red"}) == Near(12));
  CHECK(area_in({"blue"}) == Near(21));
  CHECK(area_in({"red", "blue"}) == Near(22));
  CHECK(area_in({"blue", "red"}) == Near(12));
  CHECK(area_in({}) == Near(1));
}

/// The area drawn of three squares, of side 20 about the origin, that follow a clipping attachment.
/// The middle one's slot has these extra members.
double clipped_area(std::string_view clipping, std::string_view middle = R"("bone": "root", "attachment": "b")",
                    std::string_view version = "4.2") {
  Solo solo(make_rig(fill(R"(
    "bones": [{"name": "root"}, {"name": "off", "parent": "root", "skin": true}],
    "slots": [{"name": "clip", "bone": "root", "attachment": "clip"}, {"name": "first", "bone": "root", "attachment": "b"},
              {"name": "middle", $}, {"name": "last", "bone": "root", "attachment": "b"}], )",
                          middle) +
                         fill(R"(
    "skins": [{"name": "default", "attachments": {"clip": {"clip": {"type": "clipping", $}},
      "first": {"b": {"width": 20, "height": 20}}, "middle": {"b": {"width": 20, "height": 20}},
      "last": {"b": {"width": 20, "height": 20}}}}])",
                              clipping),
                     version));
  const Drawing drawing = drawing_of(solo.world);
  for (std::size_t i = 0; i < drawing.positions.size(); ++i) {
    CHECK(drawing.uvs[i] == Near(glm::vec2{0.55F, 0.55F} + drawing.positions[i] * glm::vec2{0.005F, -0.005F}));
  }
  return drawing.area();
}

TEST_CASE("Clipping covers the slots up to its end slot, even an empty or inactive one") {
  constexpr std::string_view quarter = R"("vertexCount": 4, "vertices": [0,0, 50,0, 50,50, 0,50] $)";
  const std::string to_middle = fill(quarter, R"(, "end": "middle")");
  CHECK(clipped_area(to_middle) == Near(100 + 100 + 400));
  CHECK(clipped_area(to_middle, R"("bone": "root")") == Near(100 + 400));
  CHECK(clipped_area(to_middle, R"("bone": "off", "attachment": "b")") == Near(100 + 400));
  CHECK(clipped_area(fill(quarter, "")) == Near(300));
  CHECK(clipped_area(fill(quarter, R"(, "end": "clip")")) == Near(300));
}

TEST_CASE("Clipping polygons may be concave, inverse, or have repeated and collinear points") {
  const auto each = [](std::string_view polygon, std::string_view version = "4.2") {
    return clipped_area(polygon, R"("bone": "root")", version) / 2;
  };
  constexpr std::string_view arrow = R"("vertexCount": 4, "vertices": [0,0, 8,0, 2,2, 0,8] $)";
  CHECK(each(fill(arrow, "")) == Near(16));
  CHECK(each(fill(arrow, R"(, "convex": true)"), "4.3") == Near(32));
  CHECK(each(fill(arrow, R"(, "inverse": true)"), "4.3") == Near(400 - 32));
  CHECK(each(R"("vertexCount": 7, "vertices": [0,0, 0,0, 0,4, 0,8, 8,0, 8,0, 0,0])") == Near(32));
  CHECK(each(R"("vertexCount": 3, "vertices": [0,0, 4,4, 8,8])") == Near(0));
  CHECK(each(R"("vertexCount": 3, "vertices": [1,1, 1,1, 1,1])") == Near(0));
}

}  // namespace
}  // namespace marrow::test
