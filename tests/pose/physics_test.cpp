// Springs, stepped by hand. With four steps a second and a strength of 4, one step is v += (F / 4 - q) / m, q += v / 4.
#include <numbers>

#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

constexpr double one_step = 0.25;

Rig spring(std::string_view settings, std::string_view version = "4.2") {
  const std::string list = version == "4.3" ? R"("constraints")" : R"("physics")";
  return make_rig(list + fill(R"(: [{"type": "physics", "name": "spring", "bone": "bob", "fps": 4, $}],
    "bones": [{"name": "root"}, {"name": "bob", "parent": "root", "length": 100}],
    "animations": {"gust": {"physics": {"spring": {"wind": [{"value": 1}]}}},
                   "storm": {"physics": {"": {"wind": [{"value": 2}]}}},
                   "calm": {"physics": {"spring": {"reset": [{"time": 0.25}]}}}})",
                              settings),
                  version);
}

/// A spring that is at rest and knows where it is.
struct Spring : Solo {
  explicit Spring(std::string_view settings, std::string_view version = "4.2", bool y_down = false)
      : Solo(spring(settings, version), {}, y_down) {
    step(0);
  }

  Transform after(double seconds) {
    step(seconds);
    return bone_of(hero, "bob");
  }
};

TEST_CASE("A spring lags behind a move and catches up") {
  const auto [settings, first, second] = GENERATE(table<const char*, double, double>({
      {R"("x": 1)", 2.5, 6.875},
      {R"("x": 0.5)", 6.25, 8.4375},
      {R"("x": 1, "mix": 0.5)", 6.25, 8.4375},
      {R"("x": 1, "inertia": 0.5)", 6.25, 8.4375},
      {R"("x": 1, "mass": 2)", 1.25, 3.59375},
      {R"("x": 1, "damping": 0)", 2.5, 4.375},
      {R"("x": 1, "limit": 8)", 8.5, 9.375},
      {R"("y": 1)", 10, 10},
  }));
  INFO(settings);
  Spring bob(fill(R"("strength": 4, $)", settings));
  ok(bob.hero.set_position({10, 0}));
  CHECK(bob.after(one_step)[2] == Near{first, 0});
  CHECK(bob.after(one_step / 2)[2] == Near{first, 0});
  CHECK(bob.after(one_step / 2)[2] == Near{second, 0});
}

TEST_CASE("A 4.3 spring is interpolated between steps") {
  Spring bob(R"("x": 1, "strength": 4, "inertia": 1, "damping": 1)", "4.3");
  ok(bob.hero.set_position({10, 0}));
  CHECK(bob.after(one_step)[2] == Near{0, 0});
  CHECK(bob.after(one_step / 2)[2] == Near{1.25, 0});
}

TEST_CASE("Wind and gravity push all four springs") {
  // A force of 1 moves a spring by 1/16 in its first step. Translation multiplies it by the reference length, 100.
  constexpr auto sag = static_cast<float>(-180 / std::numbers::pi / 16);
  CHECK(Spring(R"("x": 1, "y": 1, "wind": 1, "gravity": 2)").after(one_step)[2] == Near{6.25, -12.5});
  CHECK(Spring(R"("y": 1, "gravity": 1)", "4.2", true).after(one_step)[2] == Near{0, 6.25});
  CHECK(Spring(R"("rotate": 1, "gravity": 1)").after(one_step) == Near(transform_of({0, 0}, sag)));
  CHECK(Spring(R"("scaleX": 1, "wind": 1)").after(one_step) == Near{1.0625, 0, 0, 1, 0, 0});
  const Transform sheared = Spring(R"("shearX": 1, "gravity": 1)").after(one_step);
  CHECK(rotation_of(sheared) == Near(sag));
  CHECK(sheared[1] == Near{0, 1});

  Spring redirected(R"("x": 1, "y": 1, "wind": 1, "gravity": 2)");
  ok(redirected.hero.set_forces({0, 1}, {-1, 0}));
  CHECK(redirected.after(one_step)[2] == Near{-12.5, 6.25});
}

TEST_CASE("Clips key a spring's parameters, by name or globally") {
  const auto pushed = [](std::string_view settings, const char* clip) {
    Spring bob(settings);
    ok(bob.hero.play(clip));
    return bob.after(one_step)[2].x;
  };
  CHECK(pushed(R"("x": 1)", "gust") == Near(6.25));
  CHECK(pushed(R"("x": 1)", "storm") == Near(0));
  CHECK(pushed(R"("x": 1, "windGlobal": true)", "storm") == Near(12.5));
}

TEST_CASE("Which moves physics reacts to") {
  Spring bob(R"("x": 1, "y": 1, "rotate": 1, "strength": 4)");
  const Transform at_rest = transform_of({10, 0}, 0);

  SECTION("Not a teleport") {
    ok(bob.hero.set_position({10, 0}, Motion::teleport));
    CHECK(bob.after(one_step) == Near(at_rest));
  }
  SECTION("Not the character's rotation") {
    ok(bob.hero.set_placement({.rotation = 90}));
    CHECK(bob.after(one_step) == Near(transform_of({0, 0}, 90)));
  }
  SECTION("The felt move that came with a teleport") {
    ok(bob.hero.set_position({10, 0}));
    ok(bob.hero.set_position({1010, 0}, Motion::teleport));
    CHECK(bob.after(one_step)[2] == Near{1002.5, 0});
  }
  SECTION("A move while its clips are paused") {
    ok(bob.hero.set_speed(0));
    ok(bob.hero.set_position({10, 0}));
    CHECK(bob.after(one_step)[2] == Near{2.5, 0});
  }
  SECTION("A move, however often it is posed before the update") {
    ok(bob.hero.set_position({10, 0}));
    ok(bob.hero.pose());
    ok(bob.hero.pose());
    CHECK(bob.after(one_step)[2] == Near{2.5, 0});
    ok(bob.hero.pose());
    CHECK(origin_of(bob.hero, "bob") == Near{2.5, 0});
  }
  SECTION("Nothing from before a reset") {
    ok(bob.hero.set_position({10, 0}));
    bob.step(one_step);
    ok(GENERATE(true, false) ? bob.hero.reset_physics() : bob.hero.play("calm"));
    CHECK(bob.after(one_step) == Near(at_rest));
    CHECK(bob.after(one_step) == Near(at_rest));
  }
}

TEST_CASE("A stall costs a spring 600 steps, and the rest is dropped") {
  // With no strength, n steps under a force of 100 cover 6.25 n (n + 1) / 2.
  Spring bob(R"("x": 1, "strength": 0, "wind": 1)");
  CHECK(bob.after(86'400)[2].x == Approx(6.25 * 600 * 601 / 2).epsilon(1e-5));
  CHECK(bob.after(one_step)[2].x == Approx(6.25 * 601 * 602 / 2).epsilon(1e-5));
}

}  // namespace
}  // namespace marrow::test
