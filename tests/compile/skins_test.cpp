// Skins made in code, skins of a second export, and rigs with another atlas.
#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "marrow/marrow.hpp"
#include "support/allocations.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

template <class T>
T made(const Result<T>& result) {
  if (!result) FAIL(result.error().message);
  return *result;
}

Image image(std::string_view name) { return test_atlas().image(name).value_or(Image{}); }

Drawing drawn(const Rig& rig, const std::vector<SkinRef>& skins, std::string_view clip = "sway", double time = 0.4) {
  World world;
  const Character hero = world.spawn(rig);
  ok(hero.set_skins(skins));
  ok(hero.play(clip));
  ok(world.update(time));
  return drawing_of(world);
}

AttachmentId attachment_of(const Rig& rig, std::string_view skin, std::string_view slot) {
  for (const AttachmentInfo& info : rig.attachments()) {
    if (info.skin == rig.find_skin(skin) && info.slot == rig.find_slot(slot)) return info.id;
  }
  return {};
}

constexpr std::string_view bones = R"({"name": "arm", "parent": "root", "x": 10, "rotation": 90},
                                      {"name": "leg", "parent": "root", "y": -10})";
constexpr std::string_view slots = R"({"name": "hand", "bone": "arm", "attachment": "tool"},
                                      {"name": "cloak", "bone": "root", "attachment": "cloak"})";

/// The hand's names `tool` and `spare` are in no skin. `$` is the cloak's region.
constexpr std::string_view plain = R"(
  "skins": [{"name": "default", "attachments": {
    "hand": {"card": {"path": "b", "x": 3, "rotation": 30, "scaleX": 2, "width": 4, "height": 6}},
    "cloak": {"cloak": {"type": "mesh", "path": "$", "uvs": [0.1, 0.2, 1, 0, 0.7, 1], "triangles": [0, 1, 2],
                        "vertices": [1, 1, 0, 5, 1,  1, 2, 0, -5, 1,  2, 1, 6, -5, 0.25, 2, 3, -5, 0.75]}}}}],
  "animations": {"sway": {
    "slots": {"hand": {"attachment": [{"time": 0.5, "name": "spare"}, {"time": 0.7, "name": "card"}]}},
    "attachments": {"default": {"cloak": {"cloak": {"deform": [{}, {"time": 1, "vertices": [4, 2, -4]}]}}}}}})";

std::string skeleton(std::string_view its_bones, std::string_view its_slots, std::string_view rest) {
  return R"("bones": [{"name": "root"}, )" + std::string(its_bones) + R"(], "slots": [)" + std::string(its_slots) +
         "], " + std::string(rest);
}

Rig plain_rig(std::string_view cloak = "a") { return make_rig(skeleton(bones, slots, fill(plain, cloak))); }

TEST_CASE("A skin made of whole skins draws what they do") {
  const Rig rig = busy_rig();
  const Skin both = made(make_skin(rig, "both", {.skins = {"red", "tailed"}}));
  CHECK(both.name() == "both");
  CHECK(drawn(rig, {both}) == drawn(rig, {"red", "tailed"}));
  CHECK(drawn(rig, {both}) != drawn(rig, {}));

  std::optional<Skin> first = made(make_skin(rig, "first", {.skins = {"default", "red", "tailed"}}));
  const Skin second = made(make_skin(rig, "second", {.skins = {*first}}));
  first.reset();
  CHECK(drawn(rig, {second}) == drawn(rig, {"red", "tailed"}));
}

TEST_CASE("An entry brings the bones and constraints that it needs") {
  const Rig rig = busy_rig();
  const Skin by_id =
      made(make_skin(rig, "tail", {.entries = {{.attachment_id = attachment_of(rig, "tailed", "tail")}}}));
  const Skin by_name = made(make_skin(rig, "tail", {.entries = {{.slot = "tail", .skin = "tailed"}}}));
  const Skin by_skin = made(make_skin(rig, "tail", {.entries = {{.slot = "tail", .skin = by_name}}}));
  for (const Skin& skin : {by_id, by_name, by_skin}) CHECK(drawn(rig, {skin}) == drawn(rig, {"tailed"}));

  World world;
  const Character hero = world.spawn(rig);
  ok(hero.set_skins({made(make_skin(rig, "leg", {.entries = {{.slot = "leg", .skin = "red"}}}))}));
  ok(world.update(0));
  CHECK(hero.bone("tail").error() == Status::absent);
}

TEST_CASE("An entry with another image draws what a file with that image would") {
  const std::string region = GENERATE("turned90", "turned270", "stripped", "p");
  const Rig rig = plain_rig();
  const Skin skin = made(make_skin(rig, "other",
                                   {.entries = {{.slot = "cloak", .image = image(region)},
                                                {.slot = "hand", .name = "card", .image = image(region)}}}));
  const Rig expected = make_rig(skeleton(bones, slots, replaced(fill(plain, region), R"("b")", '"' + region + '"')));
  CHECK(drawn(rig, {skin}, "sway", 0.8) == drawn(expected, {}, "sway", 0.8));
  CHECK(drawn(rig, {skin}, "sway", 0.8).positions.size() == 7);
}

TEST_CASE("Quads fill names that only keys and the setup pose use") {
  const Rig rig = plain_rig();
  const Quad quad{.size = {4, 2}, .pivot = {0, 0}, .rotation = 90, .position = {1, 0}};
  const Skin skin =
      made(make_skin(rig, "tools",
                     {.entries = {{.slot = "hand", .image = image("other"), .quad = quad},
                                  {.slot = "hand", .name = "spare", .image = image("p"), .quad = Quad{}}}}));
  CHECK(drawn(rig, {}).positions.size() == 3);

  // With the bone's quarter turn the image is upside down, and its bottom left corner is at (10, 1).
  const Drawing drawing = drawn(rig, {skin});
  CHECK(drawing.textures[0] == other_page);
  CHECK(Near(std::span(drawing.positions).first(4)) == Near{10, 1, 10, -1, 6, -1, 6, 1});
  CHECK(Near(std::span(drawing.uvs).first(4)) == Near{0, 0.1, 0, 0, 0.1, 0, 0.1, 0.1});
  CHECK(drawn(rig, {skin}, "sway", 0.6).textures[0] == premultiplied_page);
}

TEST_CASE("A tint dyes one entry, and sequences and deforms go on") {
  const Rig rig = busy_rig();
  const glm::vec4 blue{0, 0, 1, 1};
  const Skin skin = made(make_skin(rig, "dyed", {.skins = {"red"}, .entries = {{.slot = "face", .tint = blue}}}));
  Drawing dyed = drawn(rig, {skin});
  CHECK(std::ranges::count(dyed.colors, 0x0000FFFFU) == 4);
  std::ranges::replace(dyed.colors, 0x0000FFFFU, 0xFFFFFFFFU);
  CHECK(dyed == drawn(rig, {"red"}));
}

TEST_CASE("An attachment can move to another slot") {
  const Rig rig = plain_rig();
  const Skin skin = made(make_skin(
      rig, "moved", {.entries = {{.slot = "cloak", .attachment_id = attachment_of(rig, "default", "hand")}}}));
  const Drawing drawing = drawn(rig, {skin});
  REQUIRE(drawing.positions.size() == 4);
  CHECK((drawing.positions[0] + drawing.positions[2]) / 2.F == Near{3, 0});
}

TEST_CASE("A skin that cannot be made says why") {
  const Rig rig = busy_rig();
  const auto error = [&](const SkinEntry& entry) {
    return make_skin(rig, "bad", {.entries = {entry}}).error().message;
  };
  CHECK(error({.slot = "nose"}) == R"(skin "bad": entries[0]: the rig has no slot named "nose")");
  CHECK_THAT(error({}), has_text("id is empty"));
  CHECK_THAT(error({.slot = "body", .skin = "blue"}), has_text(R"(no skin named "blue")"));
  CHECK_THAT(error({.slot = "face", .skin = "red"}), has_text(R"("red" has no attachment "frame" in slot "face")"));
  CHECK_THAT(error({.slot = "body", .attachment = "c"}), has_text(R"(attachment "c" in slot "body")"));
  CHECK_THAT(error({.attachment_id = plain_rig().attachments()[0].id}), has_text("another rig"));
  CHECK_THAT(error({.slot = "body", .skin = made(make_skin(plain_rig(), "x", {}))}), has_text("another rig"));
  CHECK_THAT(error({.slot = "body", .quad = Quad{}}), has_text("needs an image"));
  CHECK_THAT(error({.slot = "body", .image = Image{.page_size = {0, 0}}}), has_text("no size"));
  CHECK_THAT(
      error({.slot = "body", .image = Image{}, .quad = Quad{.rotation = std::numeric_limits<float>::infinity()}}),
      has_text("not finite"));
  CHECK_THAT(error({.slot = "body", .tint = glm::vec4{2}}), has_text("tint"));
  CHECK_THAT(error({.slot = "hitbox", .image = Image{}}), has_text("no region or mesh"));
  CHECK_THAT(make_skin(rig, "", {}).error().message, has_text("needs a name"));
}

TEST_CASE("A skin's memory is the game's, and lasts while it is worn") {
  CountingMemory memory;
  const Rig rig = busy_rig();
  {
    World world;
    const Character hero = world.spawn(rig);
    ok(hero.set_skins({made(make_skin(rig, "red", {.skins = {"red"}, .memory = &memory}))}));
    ok(hero.play("sway"));
    ok(world.update(0.4));
    CHECK(memory.live_bytes > 0);
    CHECK(drawing_of(world) == drawn(rig, {"red"}));
  }
  CHECK(memory.live_bytes == 0);
}

/// The bones and slots of `plain_rig` in another order, with a linked cloak and a tool.
std::string second_export() {
  return skeleton(
      R"({"name": "leg", "parent": "root", "y": -10}, {"name": "arm", "parent": "root", "x": 10, "rotation": 90})",
      R"({"name": "cloak", "bone": "root"}, {"name": "hand", "bone": "arm"})", R"(
    "skins": [
      {"name": "default", "attachments": {
        "cloak": {"cloak": {"type": "mesh", "path": "turned90", "uvs": [0.1, 0.2, 1, 0, 0.7, 1], "triangles": [0, 1, 2],
                            "vertices": [1, 2, 0, 5, 1,  1, 1, 0, -5, 1,  2, 2, 6, -5, 0.25, 1, 3, -5, 0.75]}}}},
      {"name": "pirate", "attachments": {
        "cloak": {"cloak": {"type": "linkedmesh", "path": "other", "parent": "cloak"}},
        "hand": {"spare": {"path": "b", "x": 3, "rotation": 30, "scaleX": 2, "width": 4, "height": 6}}}}])");
}

TEST_CASE("The skins of a second export are matched by name, and outlive it") {
  const Rig rig = plain_rig();
  CountingMemory memory;
  const std::vector<Skin> skins = made(adopt_skins(rig, make_rig(second_export(), "4.2", {.memory = &memory})));
  CHECK(memory.live_bytes == 0);
  REQUIRE(skins.size() == 2);
  CHECK(skins[1].name() == "pirate");
  CHECK(drawn(rig, {skins[0]}) == drawn(plain_rig("turned90"), {}));
  CHECK(drawn(rig, {skins[1]}) == drawn(plain_rig("other"), {}));

  const Drawing spare = drawn(rig, {skins[1]}, "sway", 0.6);
  const Drawing card = drawn(rig, {}, "sway", 0.8);
  REQUIRE(spare.positions.size() == 7);
  CHECK(Near(std::span(spare.positions).first(4)) == Near(std::span(card.positions).first(4)));

  const Skin changed =
      made(make_skin(rig, "changed", {.entries = {{.slot = "cloak", .skin = skins[1], .image = image("stripped")}}}));
  CHECK(drawn(rig, {changed}) == drawn(plain_rig("stripped"), {}));
}

TEST_CASE("A second export of the very same file draws the same") {
  const Rig rig = busy_rig();
  const std::vector<Skin> skins = made(adopt_skins(rig, busy_rig()));
  CHECK(drawn(rig, {skins.begin(), skins.end()}) == drawn(rig, {"red", "tailed"}));
}

TEST_CASE("A mesh with other weights plays no deform keys") {
  const Rig rig = plain_rig();
  const std::string other = replaced(replaced(second_export(), "0.25", "0.5"), "0.75", "0.5");
  const std::vector<Skin> skins = made(adopt_skins(rig, make_rig(other)));
  CHECK(drawn(rig, {skins[1]}, "sway", 0.4) == drawn(rig, {skins[1]}, "sway", 0));
  CHECK(drawn(rig, {}, "sway", 0.4) != drawn(rig, {}, "sway", 0));
}

TEST_CASE("A second export that does not match is refused by name") {
  const auto error = [](std::string_view from, std::string_view to) {
    return adopt_skins(plain_rig(), make_rig(replaced(second_export(), from, to))).error().message;
  };
  CHECK_THAT(error(R"("leg")", R"("shin")"), has_text(R"(a bone "shin")"));
  CHECK_THAT(error(R"("hand")", R"("claw")"), has_text(R"(a slot "claw")"));
  CHECK_THAT(error(R"("arm", "parent": "root")", R"("arm", "parent": "leg")"),
             has_text(R"("arm" is under bone "leg")"));
  CHECK_THAT(error(R"("bone": "arm")", R"("bone": "leg")"), has_text(R"(slot "hand" is under bone "leg")"));
  CHECK_THAT(error(R"("skins")", R"("ik": [{"name": "reach", "bones": ["arm"], "target": "leg"}], "skins")"),
             has_text(R"(constraint "reach")"));
}

TEST_CASE("A followed path may use only the bones of the rig's own") {
  const std::string text = skeleton(bones, slots, R"(
    "path": [{"name": "ride", "bones": ["arm"], "target": "cloak"}],
    "skins": [{"name": "default", "attachments": {"cloak": {"cloak": {"type": "path", "vertexCount": 6, "lengths": [3, 6],
      "vertices": [1,0,0,0,1, 1,0,1,0,1, 1,0,2,0,1, 1,0,3,0,1, 1,0,4,0,1, 1,$,5,0,1]}}}}])");
  const Rig rig = make_rig(fill(text, "0"));
  CHECK(adopt_skins(rig, make_rig(fill(text, "0"))));
  CHECK_THAT(adopt_skins(rig, make_rig(fill(text, "2"))).error().message, has_text(R"(uses bone "leg")"));
}

/// `test_atlas` with every region moved, turned and stripped differently, on larger pages in another order.
Atlas repacked() {
  Atlas atlas = test_atlas();
  for (Page& page : atlas.pages) {
    page.texture += 10;
    page.size = {256, 128};
  }
  std::ranges::reverse(atlas.regions);
  for (Region& region : atlas.regions) {
    region.page = (region.page + 1) % 3;
    region.packing.position += glm::ivec2{17, 3};
    region.packing.rotation = (region.packing.rotation + 90) % 360;
    region.packing.size -= 3;
    region.packing.stripped += glm::ivec2{1, 2};
  }
  return atlas;
}

constexpr std::string_view modern_file = R"({"skeleton": {"spine": "4.2"},
  "bones": [{"name": "root"}],
  "slots": [{"name": "face", "bone": "root", "attachment": "frame"}, {"name": "flag", "bone": "root", "attachment": "frame"},
            {"name": "card", "bone": "root", "attachment": "stripped"}],
  "skins": [{"name": "default", "attachments": {
    "face": {"frame": {"width": 16, "height": 16, "sequence": {"count": 3, "start": 2}}},
    "flag": {"frame": {"type": "mesh", "uvs": [0.1, 0, 1, 0.3, 1, 1], "triangles": [0, 1, 2], "vertices": [0, 0, 5, 0, 5, 5],
                       "sequence": {"count": 4, "setup": 3}}},
    "card": {"stripped": {"x": 3, "rotation": 30, "scaleY": -1.3, "width": 4, "height": 6}}}}],
  "animations": {"sway": {"attachments": {"default": {"face": {"frame": {"sequence": [{"mode": "loop", "delay": 0.3}]}}}}}}})";

constexpr std::string_view classic_file = R"({"skeleton": {"spine": "2.1.27"},
  "bones": [{"name": "root"}], "slots": [{"name": "flag", "bone": "root", "attachment": "stripped"}],
  "skins": {"default": {"flag": {"stripped":
    {"type": "mesh", "uvs": [0.1, 0, 1, 0.3, 1, 1], "triangles": [0, 1, 2], "vertices": [0, 0, 5, 0, 5, 5]}}}},
  "animations": {"sway": {}}})";

TEST_CASE("A rig with another atlas draws what loading with that atlas would") {
  const MemoryFile file = memory_file(GENERATE(modern_file, classic_file));
  const Atlas atlas = repacked();
  const Rig expected = made(load_rig(file, &atlas));
  REQUIRE_FALSE(drawn(expected, {}).positions.empty());
  for (const Atlas* const first : {&test_atlas(), static_cast<const Atlas*>(nullptr)}) {
    const Rig rig = made(with_atlas(made(load_rig(file, first)), atlas));
    CHECK(drawn(rig, {}) == drawn(expected, {}));
    CHECK(std::ranges::equal(rig.used_regions(), expected.used_regions()));
    CHECK(drawn(made(with_atlas(rig, test_atlas())), {}) == drawn(made(load_rig(file, &test_atlas())), {}));
  }
}

TEST_CASE("A rig with another atlas shares keys, ids and skins") {
  const Rig rig = busy_rig();
  CountingMemory memory;
  std::optional<Rig> between = made(with_atlas(rig, repacked(), {.memory = &memory}));
  const Rig back = made(with_atlas(*between, test_atlas()));
  CHECK(drawn(*between, {"red"}) != drawn(rig, {"red"}));
  between.reset();
  CHECK(memory.live_bytes == 0);
  CHECK(back.clips().data() == rig.clips().data());
  CHECK(back.bytes().keys == 0);
  CHECK(drawn(back, {rig.find_skin("red"), made(make_skin(rig, "tail", {.skins = {"tailed"}}))}) ==
        drawn(rig, {"red", "tailed"}));

  World world;
  const Rig shared = plain_rig();
  world.spawn(shared);
  world.spawn(made(with_atlas(shared, repacked())));
  ok(world.update(0));
  CHECK(std::ranges::count(drawing_of(world).textures, straight_page) == 1);
}

TEST_CASE("Regions that the new atlas lacks are an error or a warning") {
  Atlas lacking = test_atlas();
  std::erase_if(lacking.regions, [](const Region& region) { return region.name == "frame2"; });
  const Rig rig = made(load_rig(memory_file(modern_file), &test_atlas()));
  CHECK(with_atlas(rig, lacking).error().message == R"(the atlas has no region named "frame2")");

  const Rig expected = made(load_rig(memory_file(modern_file), &lacking, {.allow_missing_regions = true}));
  const Rig partial = made(with_atlas(rig, lacking, {.allow_missing_regions = true}));
  CHECK(drawn(partial, {}, "sway", 0) == drawn(expected, {}, "sway", 0));
  CHECK(std::ranges::equal(partial.warnings(), expected.warnings()));
  CHECK(partial.warnings().size() == 1);
  CHECK(made(with_atlas(expected, test_atlas())).warnings().empty());

  lacking.regions[0].page = 9;
  CHECK_THAT(with_atlas(rig, lacking).error().message, has_text("no page 9"));
}

}  // namespace
}  // namespace marrow::test
