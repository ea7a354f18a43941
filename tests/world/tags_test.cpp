// Tags on play calls, and reading, changing and cancelling queued clips.
#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

struct Fighter : Solo {
  Fighter()
      : Solo(make_rig(R"("bones": [{"name": "root"}], "animations": {
    "jab": {"bones": {"root": {"rotate": [{}, {"time": 1, "value": 10}]}}},
    "kick": {"bones": {"root": {"rotate": [{}, {"time": 2, "value": 20}]}}}})")) {}

  /// Updates the world, and gives the tags of its events of one kind.
  std::vector<Tag> tags_after(double seconds, EventKind kind) {
    ok(world.update(seconds));
    std::vector<Tag> tags;
    for (const Event& event : world.events()) {
      if (event.kind == kind) tags.push_back(event.tag);
    }
    return tags;
  }
};

using Tags = std::vector<Tag>;

TEST_CASE_METHOD(Fighter, "The end of an interrupted clip can be told from that of the same clip played again") {
  ok(hero.play("jab", {.tag = 1}));
  step(0.75);
  ok(hero.play("jab", {.fade = 0.5, .tag = 2}));
  CHECK(tags_after(0.375, EventKind::complete) == Tags{1});
  CHECK(answer(hero.track()).tag == 2);
  CHECK(answer(hero.tagged(1)).time == 1.125);
  CHECK(tags_after(0.75, EventKind::complete) == Tags{2});
}

TEST_CASE_METHOD(Fighter, "Queued clips can be read and changed") {
  ok(hero.play("jab"));
  ok(hero.queue("kick", {.fade = 0.25, .tag = 7}));
  ok(hero.queue("jab", {.fade = 0.5}));
  const TrackState next = answer(hero.queued(0, 0));
  CHECK((next.clip == rig.find_clip("kick") && next.tag == 7 && !next.started && next.queued == 1));
  CHECK(next.delay == 0.75);
  CHECK(answer(hero.queued(0, 1)).delay == 1.5);
  CHECK(hero.queued(0, 2).error() == Status::absent);

  ok(hero.set_tagged(7, {.speed = 2, .fade = 0.5}));
  CHECK(answer(hero.tagged(7)).delay == 0.5);
  ok(hero.set_tagged(7, {.delay = 0.25}));
  step(0.25);
  CHECK(tags_after(0, EventKind::start) == Tags{7});
  CHECK(answer(hero.track()).speed == 2);
  CHECK(hero.set_tagged(7, {.delay = 1}) == Status::no_effect);
}

TEST_CASE_METHOD(Fighter, "After a cancel, the clips behind go on as if that one had never been queued") {
  ok(world.set_fade(rig, "jab", "jab", 0.25));
  ok(hero.play("jab", {.tag = 1}));
  ok(hero.queue("kick", {.tag = 2}));
  ok(hero.queue("jab", {.tag = 3}));
  CHECK(hero.cancel(1) == Status::absent);
  CHECK(hero.cancel(0) == Status::absent);
  ok(hero.cancel(2));
  CHECK(hero.tagged(2).error() == Status::absent);
  CHECK(answer(hero.tagged(3)).fade == 0.25);
  CHECK(answer(hero.tagged(3)).delay == 0.75);
  CHECK(tags_after(0, EventKind::discard) == Tags{2});
}

TEST_CASE_METHOD(Fighter, "A tagged clip that never starts is discarded, and an untagged one raises nothing") {
  ok(hero.play("jab", {.tag = 1}));
  ok(hero.queue("kick", {.tag = 2}));
  ok(hero.queue("kick"));
  step(0);
  SECTION("by a play") { ok(hero.play("kick")); }
  SECTION("by a fade out") { ok(hero.fade_out(1)); }
  SECTION("by a clear") { ok(hero.clear_tracks()); }
  SECTION("by a despawn") { ok(hero.despawn()); }
  SECTION("by not restarting") { ok(hero.play("jab", {.restart = false, .tag = 2})); }
  CHECK(tags_after(0, EventKind::discard) == Tags{2});
}

TEST_CASE_METHOD(Fighter, "A despawn ends the tagged clips that play") {
  ok(hero.play("jab", {.tag = 1}));
  ok(hero.play("kick", {.track = 1}));
  step(0);
  ok(hero.despawn());
  CHECK(tags_after(0, EventKind::end) == Tags{1});
}

}  // namespace
}  // namespace marrow::test
