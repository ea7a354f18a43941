// Choosing a clip, and whether it loops, anew in each frame.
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

}  // namespace
}  // namespace marrow::test
