// Changing tracks while they play.
#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

TEST_CASE("Without a restart, a clip that is already playing or queued plays on") {
  Solo solo(busy_rig());
  for (int frame = 0; frame < 3; ++frame) {
    ok(solo.hero.play("sway", {.loop = true, .restart = false}));
    ok(solo.hero.queue("twist", {.restart = false, .delay = 9}));
    solo.step(0.125);
  }
  CHECK(answer(solo.hero.track()).time == 0.375);
  CHECK(answer(solo.hero.track()).queued == 1);

  ok(solo.hero.play("twist", {.restart = false}));
  CHECK(story(solo.world.pending_events()) == "interrupt sway, start twist");
}

TEST_CASE("A loop that is turned off finishes its present lap") {
  Solo solo(busy_rig());
  ok(solo.hero.play("sway", {.loop = true}));
  const double duration = answer(solo.hero.track()).duration;
  solo.step(2.25 * duration);
  ok(solo.hero.set_track(0, {.loop = false}));
  solo.step(0.5 * duration);
  CHECK(answer(solo.hero.track()).progress == Near(0.75));
  solo.step(0.5 * duration);
  CHECK(answer(solo.hero.track()).finished);
}

TEST_CASE("A queued clip still follows a loop that is turned off late") {
  Solo solo(busy_rig());
  ok(solo.hero.play("sway", {.loop = true}));
  const double duration = answer(solo.hero.track()).duration;
  solo.step(60.5 * duration);
  ok(solo.hero.queue("twist"));
  ok(solo.hero.set_track(0, {.loop = false}));
  for (int frame = 0; frame < 3; ++frame) solo.step(duration / 4);
  CHECK(answer(solo.hero.track()).clip == solo.rig.find_clip("twist"));
}

TEST_CASE("A progress of 1 finishes any part of a clip") {
  Solo solo(busy_rig());
  ok(solo.hero.play("sway", {.speed = 0, .from = 0.05, .to = 0.21}));
  ok(solo.hero.set_track(0, {.progress = 1}));
  CHECK(answer(solo.hero.track()).finished);
}

TEST_CASE("A clip that has a tiny speed starts the queued one at a finite time") {
  Solo solo(busy_rig());
  ok(solo.hero.play("sway"));
  solo.step(5);
  ok(solo.hero.set_track(0, {.speed = std::numeric_limits<double>::denorm_min()}));
  ok(solo.hero.queue("twist", {.loop = true, .fade = 0.5, .speed = GENERATE(0.0, 1.0)}));
  solo.step(0.1);
  CHECK(Near(answer(solo.hero.track()).time).finite());
  CHECK(Near(pose_of(solo.hero)).finite());
}

TEST_CASE("Changes that outrun their fades keep 16 clips at most") {
  Solo solo(busy_rig());
  int playing = 0;
  for (int change = 0; change < 100; ++change) {
    ok(solo.hero.play("sway", {.loop = true, .fade = 0.2}));
    solo.step(0.1);
    for (const Event& event : solo.world.events())
      playing += (event.kind == EventKind::start ? 1 : 0) - (event.kind == EventKind::end ? 1 : 0);
  }
  CHECK(playing == 16);
}

}  // namespace
}  // namespace marrow::test
