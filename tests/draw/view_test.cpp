// Order, sprites, parts and culling.
#include <algorithm>
#include <array>
#include <cmath>

#include "support/checks.hpp"
#include "support/random.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

/// Three squares of side 2 about the origin. The clip `leap` takes them to x = 100.
Rig stack() {
  return make_rig(R"(
    "bones": [{"name": "root"}],
    "slots": [{"name": "back", "bone": "root", "attachment": "b"}, {"name": "middle", "bone": "root", "attachment": "b"},
              {"name": "front", "bone": "root", "attachment": "b"}],
    "skins": [{"name": "default", "attachments": {"back": {"b": {"width": 2, "height": 2}},
                "middle": {"b": {"width": 2, "height": 2}}, "front": {"b": {"width": 2, "height": 2}}}},
              {"name": "tall", "attachments": {"back": {"b": {"width": 2, "height": 20}}}}],
    "animations": {"leap": {"bones": {"root": {"translate": [{}, {"time": 1, "x": 100}]}}},
                   "swap": {"drawOrder": [{"offsets": [{"slot": "back", "offset": 2}]}]}})");
}

/// Characters and sprites that are told apart by a digit in their material.
struct Scene {
  explicit Scene(bool y_down = false) : world({.y_down = y_down, .simd = each_simd()}) {}

  Character add(float y, const Style& style) { return world.spawn(rig, {.position = {0, y}, .style = style}); }
  void add_sprite(float y, const Style& style) { sprites.push_back({.position = {0, y}, .style = style}); }

  std::string order(std::uint32_t y_sorted_layers = 0, std::uint32_t layers = all_layers) {
    ok(world.look(view, {.sprites = sprites, .y_sorted_layers = y_sorted_layers}));
    ok(world.draw(list, {.view = &view, .layers = layers}));
    std::string digits;
    for (const Batch& batch : list.batches()) digits += std::to_string(batch.material);
    return digits;
  }

  bool sees(Box area) {
    ok(world.look(view, {.area = area, .sprites = sprites}));
    return view.character_count() + view.sprite_count() > 0;
  }

  Rig rig = stack();
  World world;
  std::vector<Sprite> sprites;
  View view;
  DrawList list;
};

TEST_CASE_METHOD(Scene, "Things are drawn by layer, then by order, then sprites before characters") {
  const Character first = add(0, {.material = 1});
  add(0, {.layer = max_layers - 1, .order = -9, .material = 2});
  add(0, {.order = -1, .material = 3});
  add(0, {.material = 4});
  add(0, {.material = 5, .visible = false});
  add_sprite(0, {.material = 6});
  add_sprite(0, {.material = 7});
  add_sprite(0, {.material = 8, .visible = false});
  CHECK(order() == "367142");
  CHECK(order(0, 1U << (max_layers - 1)) == "2");

  ok(first.despawn());
  const Character newest = add(0, {.material = 9});
  CHECK(order() == "367492");
  ok(newest.set_style({.order = -2, .material = 9}));
  CHECK(order() == "936742");
}

TEST_CASE("A sorted layer is drawn from the top of the screen down") {
  const bool y_down = GENERATE(false, true);
  Scene scene(y_down);
  const Character mount = scene.add(-5, {.material = 1});
  scene.add(5, {.material = 2});
  scene.add(-5, {.order = -1, .material = 3});
  scene.add_sprite(0, {.material = 4});
  ok(scene.add(100, {.material = 5}).attach(mount, "root"));
  scene.add(-9, {.layer = 1, .material = 6});
  scene.add(9, {.layer = 1, .material = 7});
  ok(scene.world.update(0));
  CHECK(scene.order(1) == (y_down ? "3154267" : "2431567"));
}

TEST_CASE_METHOD(Scene, "A sprite is placed about its pivot, and shares the characters' batches") {
  sprites.push_back({.image = test_atlas().image("a").value_or(Image{}),
                     .position = {100, 0},
                     .size = {10, 20},
                     .pivot = {0.5F, 0},
                     .rotation = 90,
                     .style = {.tint = {1, 0, 1, 1}}});
  sprites.push_back({.image = test_atlas().image("stripped").value_or(Image{}), .size = {-20, 40}});
  add(500, {});
  CHECK(order() == "0");
  const Drawing drawing = drawing_of(list);
  CHECK(drawing.uv_at({100, -5}) == Near{0, 0.2});
  CHECK(drawing.uv_at({80, 5}) == Near{0.1, 0});
  CHECK(drawing.colors[0] == 0xff00ffff);
  CHECK(drawing.uv_at({-2, 4}) == Near{0.6, 0.3});
  CHECK(drawing.uv_at({-12, 24}) == Near{0.7, 0.1});
}

TEST_CASE("A sprite stands upright when y is down") {
  Scene scene(true);
  const std::array sprites{Sprite{.size = {10, 20}}};
  const Drawing drawing = drawing_of(scene.world, {.sprites = sprites});
  CHECK(drawing.uv_at({0, 0}) == Near{0, 1});
  CHECK(drawing.uv_at({10, -20}) == Near{1, 0});
}

TEST_CASE_METHOD(Scene, "A part is a range of the present draw order") {
  const Character hero = add(0, {});
  add(0, {});
  const SlotId middle = rig.find_slot("middle");
  const auto drawn = [&](const std::vector<Part>& parts) { return slots_drawn(world, {.parts = parts}); };
  CHECK(drawn({}).empty());
  CHECK(drawn({{.character = hero, .before = middle}}) == "back");
  CHECK(drawn({{.character = hero, .from = middle}, {hero}}) == "middle front back middle front");

  ok(hero.play("swap"));
  ok(world.update(0));
  CHECK(drawn({{.character = hero, .before = middle}}).empty());
  CHECK(drawn({{hero, middle, rig.find_slot("back")}}) == "middle front");

  const std::array foreign{Part{hero, stack().find_slot("middle")}};
  CHECK(world.look(view, {.parts = foreign}) == Status::wrong_rig);
  const std::array stale{Part{}};
  CHECK(world.look(view, {.parts = stale}) == Status::stale_handle);
}

TEST_CASE_METHOD(Scene, "A view lasts until the world changes") {
  const Character hero = add(0, {});
  Snapshot snapshot;
  world.save(snapshot);
  ok(world.look(view));
  CHECK(world.draw(list, {.view = &view}) == Status::ok);
  CHECK(list.options().view == nullptr);

  SECTION("By an update") { ok(world.update(0)); }
  SECTION("By a spawn") { add(0, {}); }
  SECTION("By a despawn") { ok(hero.despawn()); }
  SECTION("By a restore") { ok(world.restore(snapshot)); }
  SECTION("Into another") { world = World(); }
  CHECK(world.draw(list, {.view = &view}) == Status::outdated);
}

TEST_CASE_METHOD(Scene, "Sprites are culled, and bad ones refused") {
  sprites.push_back({.size = {10, 1}, .rotation = 90});
  CHECK(sees({{-2, 8}, {2, 12}}));
  CHECK(!sees({{20, 0}, {30, 10}}));
  for (const Sprite& bad : {Sprite{.position = {NAN, 0}}, Sprite{.style = {.layer = max_layers}}}) {
    CHECK(world.look(view, {.sprites = std::span(&bad, 1)}) == Status::bad_argument);
  }
}

TEST_CASE_METHOD(Scene, "Characters are culled by the boxes of their clips, in any skin, plus the margin") {
  const RigBounds bounds = measure_bounds(rig);
  CHECK(bounds.setup == Near{-1, -10, 1, 10});
  REQUIRE(bounds.clips.size() == 2);
  CHECK(bounds.clips[0] == Near{-1, -10, 101, 10});
  CHECK(bounds.margin == Near(2));

  const Character hero = add(0, {});
  const Box ahead{{90, -1}, {110, 1}};
  CHECK(sees(ahead));
  ok(world.set_bounds(rig, bounds));
  CHECK(!sees(ahead));
  CHECK(sees({{2.5F, -1}, {9, 1}}));
  CHECK(!sees({{3.5F, -1}, {9, 1}}));

  ok(hero.play("leap"));
  ok(world.update(1));
  CHECK(sees(ahead));
  ok(hero.fade_out(1));
  ok(world.update(0.05));
  CHECK(sees(ahead));

  CHECK(world.set_bounds(rig, {.setup = bounds.setup, .clips = {}}) == Status::bad_argument);
  CHECK(world.set_bounds(rig, {.setup = bounds.setup, .clips = bounds.clips, .margin = NAN}) == Status::bad_argument);
}

TEST_CASE("Culling drops nothing visible, however the sample rigs are placed") {
  const Rig rig = sample_rig(GENERATE("hero", "mob"));
  World world({.y_down = GENERATE(false, true)});
  ok(world.set_bounds(rig, measure_bounds(rig)));
  const Character mount = world.spawn(rig, {.position = {300, 0}, .rotation = 40, .style = {.visible = false}});
  Random random(5);
  View view;
  for (int round = 0; round < 60; ++round) {
    const Character hero =
        world.spawn(rig, {.position = random.point(500), .scale = random.point(2), .rotation = random.between(0, 360)});
    ok(hero.set_skins({random.among(rig.skins()).id}));
    ok(hero.play(random.among(rig.clips()).id, {.time = random.between(0, 1)}));
    if (random.one_in(3)) ok(hero.attach(mount, random.among(rig.bones()).id));
    ok(world.update(0));
    CHECK(std::ranges::all_of(drawing_of(world).positions, [&](glm::vec2 vertex) {
      ok(world.look(view, {.area = Box{vertex - 0.01F, vertex + 0.01F}}));
      return view.character_count() == 1;
    }));
    ok(hero.despawn());
  }
}

TEST_CASE_METHOD(Scene, "Posing on demand poses only what is seen or asked about, with the same result") {
  ok(world.set_bounds(rig, measure_bounds(rig)));
  std::vector<Character> crowd;
  for (int i = 0; i < 64; ++i) {
    crowd.push_back(add(i < 16 ? 0 : 1000, {}));
    ok(crowd.back().play("leap"));
  }
  ok(world.update(0.5, Posing::on_demand));
  CHECK(world.profile().posed == 0);
  CHECK(sees({{0, -50}, {100, 50}}));
  ok(world.draw(list, {.view = &view}));
  CHECK(drawing_of(list).uv_at({49, 1}) == Near{0.5, 0.5});
  CHECK(view.character_count() == 16);
  CHECK(world.profile().posed == 16);
  CHECK(origin_of(crowd.back(), "root") == Near{50, 1000});

  ok(world.update(0.5, Posing::on_demand));
  CHECK(world.events().size() == crowd.size());
  CHECK(answer(crowd[40].bounds()) == Near{99, 999, 101, 1001});
}

TEST_CASE_METHOD(Scene, "A character is culled by the pose that it shows, whatever has been commanded since") {
  ok(world.set_bounds(rig, measure_bounds(rig)));
  const Character hero = add(0, {});
  ok(hero.play("leap", {.weight = GENERATE(1.0, 0.9)}));
  ok(world.update(1));
  ok(hero.set_position({0, 5000}));
  ok(hero.clear_tracks());
  CHECK(sees({{80, -1}, {110, 1}}));
  ok(world.update(0));
  CHECK(!sees({{80, -1}, {110, 1}}));
}

}  // namespace
}  // namespace marrow::test
