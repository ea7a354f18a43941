// A world keeps its promises whatever the game does round it: to its thread's settings, to its handles, or between
// calls.
#include <cfenv>

#include "support/checks.hpp"
#include "support/commands.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

TEST_CASE("A handle that outlives its world is stale, and equals none of a later world's") {
  const Rig rig = sample_rig("mob");
  std::vector<Character> old;
  for (int round = 0; round < 2; ++round) {
    std::vector<World> worlds(200);
    std::vector<Character> fresh;
    fresh.reserve(worlds.size());
    for (World& world : worlds) fresh.push_back(world.spawn(rig));
    CHECK(std::ranges::all_of(fresh, [](Character each) { return each.set_position({5, 5}) == Status::ok; }));
    CHECK(std::ranges::find_first_of(old, fresh) == old.end());
    CHECK(std::ranges::none_of(old, [](Character each) { return static_cast<bool>(each); }));
    old = fresh;
  }
  CHECK(old[0].despawn() == Status::stale_handle);
  CHECK(old[199].bone("root").error() == Status::stale_handle);
}

/// Sets this thread's rounding mode, and traps what the platform lets it, for as long as it exists.
struct HostileFloats {
  HostileFloats() {
    std::fesetround(FE_UPWARD);
#ifdef __GLIBC__
    std::feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
#endif
  }
  HostileFloats(const HostileFloats&) = delete;
  HostileFloats& operator=(const HostileFloats&) = delete;
  ~HostileFloats() { std::fesetenv(FE_DFL_ENV); }
};

TEST_CASE("A host's floating-point traps and rounding mode change nothing, and are left as they were", "[threads]") {
  const Simd simd = each_simd();
  const auto play = [simd] {
    ThreadPool pool(2);  // Its threads start with the host's settings.
    World world({.simd = simd, .executor = &pool});
    const Rig rig = busy_rig();
    ok(world.set_bounds(rig, measure_bounds(rig)));
    std::vector<Character> crowd;
    while (crowd.size() < 40) crowd.push_back(world.spawn(rig, {.scale = {crowd.size() % 3, 1}}));
    for (const Character character : crowd) ok(character.play("twist", {.time = 0.125}));
    ok(crowd[1].attach(crowd[0], "head"));
    ok(crowd[2].override_bone("head", {.aim_at = glm::vec2{0}}));
    for (int frame = 0; frame < 8; ++frame) ok(world.update(0.0625));
    ok(crowd[1].detach());
    CHECK(crowd[3].set_position({NAN, 0}) == Status::bad_argument);
    CHECK(crowd[3].play("sway", {.from = NAN}) == Status::bad_argument);
    CHECK(crowd[3].hit({1e9F, 1e9F}).error() == Status::absent);
    return drawing_of(world, ViewOptions{.area = Box{{-500, -500}, {500, 500}}}).positions;
  };
  const std::vector<glm::vec2> expected = play();
  const HostileFloats hostile;
  CHECK((play() == expected));
  volatile float tiny = 1e-20F;
  CHECK(1 + tiny > 1);
}

TEST_CASE("A change of style between prepare and write waits for the next prepare") {
  Solo solo(sample_rig("mob"), {.style = {.tint = glm::vec4{GENERATE(1.F, 0.5F)}}});
  const Drawing before = drawing_of(solo.world);
  DrawList list;
  ok(solo.world.prepare(list));
  ok(solo.hero.set_style({.tint = {1, 0, 0, 1}, .material = 7}));
  std::vector<Vertex> vertices(list.vertex_count());
  std::vector<std::byte> indices(list.index_bytes());
  ok(solo.world.write(list, std::as_writable_bytes(std::span{vertices}), indices));
  CHECK(std::ranges::equal(vertices, before.colors, {}, [](const Vertex& vertex) { return color_of(vertex.color); }));
  CHECK(list.batches()[0].material == 0);
  CHECK(drawing_of(solo.world).colors != before.colors);
}

TEST_CASE("An attachment of a skin that was just put on has its real shape, and the pose is left as it was") {
  Solo solo(make_rig(R"("bones": [{"name": "root"}, {"name": "cape", "parent": "root", "y": 50, "skin": true}],
    "slots": [{"name": "s", "bone": "root"}], "skins": [{"name": "default"}, {"name": "caped", "bones": ["cape"],
      "attachments": {"s": {"a": {"type": "mesh", "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2],
                                  "vertices": [1, 1, 0, 0, 1,  1, 1, 10, 0, 1,  1, 1, 0, 10, 1]}}}}])"),
            {.position = {500, 0}});
  ok(solo.hero.set_skins({"caped"}));
  CHECK(Near(answer(solo.hero.shape("s", "a")).points) == Near{500, 50, 510, 50, 500, 60});
  CHECK(solo.hero.bone("cape").error() == Status::absent);
}

TEST_CASE("A long chain of riders follows in one update, and refuses a cycle") {
  const Rig rig = make_rig(R"("bones": [{"name": "root", "x": 1}])");
  World world;
  std::vector<Character> chain(2000);
  for (Character& link : chain) link = world.spawn(rig);
  const bool from_top = GENERATE(false, true);
  for (std::size_t step = 1; step < chain.size(); ++step) {
    const std::size_t child = from_top ? step : chain.size() - step;
    ok(chain[child].attach(chain[child - 1], "root"));
  }
  CHECK(chain[3].attach(chain.back(), "root") == Status::cycle);
  ok(world.update(0));
  CHECK(origin_of(chain.back(), "root") == Near{2000, 0});
  ok(chain[1000].despawn());
  ok(chain[0].set_position({0, 9}));
  ok(world.update(0));
  CHECK(origin_of(chain[999], "root") == Near{1000, 9});
  CHECK(origin_of(chain.back(), "root") == Near{2000, 0});
}

}  // namespace
}  // namespace marrow::test
