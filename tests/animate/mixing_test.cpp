// Tracks: clocks, crossfades, queues, layers and what they report.
#include <array>

#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

/// `a`, `b` and `c` hold the bone `p` at x = 10, 30 and 70. `ramp` takes it from 0 to 100 in a second.
Rig mixing_rig() {
  return make_rig(R"(
    "bones": [{"name": "root"}, {"name": "p", "parent": "root"}, {"name": "q", "parent": "root"}],
    "slots": [{"name": "P", "bone": "p", "attachment": "b"}, {"name": "Q", "bone": "q", "attachment": "b"}],
    "skins": [{"name": "default", "attachments": {"P": {"b": {"width": 1, "height": 1}}, "Q": {"b": {"width": 1, "height": 1}}}}],
    "events": {"first": {}, "last": {},
               "middle": {"int": 1, "float": 2.5, "string": "dust", "audio": "step.ogg", "volume": 0.5, "balance": -1}},
    "animations": {
      "a": {"bones": {"p": {"translate": [{"x": 10}, {"time": 1, "x": 10}]}, "q": {"translate": [{"x": 4}]}}},
      "b": {"bones": {"p": {"translate": [{"x": 30}, {"time": 8, "x": 30}]}}},
      "c": {"bones": {"p": {"translate": [{"x": 70}, {"time": 8, "x": 70}]}}},
      "ramp": {"bones": {"p": {"translate": [{}, {"time": 1, "x": 100}]}},
               "events": [{"name": "first"}, {"time": 0.5, "name": "middle", "int": 7}, {"time": 1, "name": "last"}]},
      "late": {"bones": {"p": {"translate": [{"time": 1, "x": 50}]}}},
      "instant": {"events": [{"name": "first"}]},
      "left": {"bones": {"p": {"rotate": [{"value": 160}]}}},
      "right": {"bones": {"p": {"rotate": [{"value": -160}]}}},
      "past": {"bones": {"p": {"rotate": [{"value": 170}, {"time": 1, "value": 210}]}}},
      "mirror": {"bones": {"p": {"scale": [{"x": -3}]}}},
      "hide": {"slots": {"P": {"attachment": [{}]}, "Q": {"attachment": [{}]}}},
      "swap": {"drawOrder": [{"offsets": [{"slot": "P", "offset": 1}]}]}})");
}

struct Player : Solo {
  Player() : Solo(mixing_rig()) {}

  void play(ClipRef clip, const PlayOptions& options = {}) { ok(hero.play(clip, options)); }
  /// Plays the clip and lets it be evaluated once.
  void begin(ClipRef clip, const PlayOptions& options = {}) {
    play(clip, options);
    step(0);
  }
  [[nodiscard]] float x(BoneRef bone = "p") const { return origin_of(hero, bone).x; }
  float x_after(double seconds) {
    step(seconds);
    return x();
  }
};

TEST_CASE_METHOD(Player, "A clip that does not loop holds its last pose") {
  play("ramp");
  CHECK(step(0.25) == "start ramp, first");
  CHECK(!answer(hero.track()).finished);
  CHECK(step(1) == "middle, last, complete ramp");
  CHECK(step(1).empty());
  CHECK(x() == Near(100));
  const TrackState state = answer(hero.track());
  CHECK(state.clip == rig.find_clip("ramp"));
  CHECK(Near{state.time, state.duration, state.progress} == Near{2.25, 1, 1});
  CHECK(state.finished);
}

TEST_CASE_METHOD(Player, "A loop wraps to its first key, and fires the keys at both ends") {
  play("ramp", {.loop = true});
  CHECK(step(0.75) == "start ramp, first, middle");
  CHECK(step(0.25) == "last, complete ramp, first");
  CHECK(x() == Near(0));
  CHECK(x_after(2.25) == Near(25));
  const TrackState state = answer(hero.track());
  CHECK(Near{state.time, state.progress} == Near{3.25, 0.25});
  CHECK((state.loop && !state.finished));
}

TEST_CASE_METHOD(Player, "A loop keeps its speed and precision for weeks") {
  begin("ramp", {.loop = true});
  step(10 * 7 * 86'400);
  for (int frame = 1; frame < 60; ++frame) CHECK(x_after(1.0 / 60) == Near(frame * 100.0 / 60));
}

TEST_CASE_METHOD(Player, "A loop of no length fires its keys once and completes every time") {
  play("instant", {.loop = true});
  CHECK(step(0.25) == "start instant, first, complete instant");
  CHECK(step(0.25) == "complete instant");
}

TEST_CASE_METHOD(Player, "A keyed event carries its values") {
  ok(hero.set_user(99));
  begin("ramp", {.track = 3, .time = 0.25});
  CHECK(story(world.events()) == "start ramp");
  REQUIRE(step(0.5) == "middle");
  const Event& event = world.events()[0];
  CHECK((event.character == hero && event.user == 99 && event.track == 3));
  CHECK((event.clip == rig.find_clip("ramp") && event.id == rig.find_event("middle")));
  CHECK((event.text == "dust" && event.audio == "step.ogg" && event.integer == 7));
  CHECK(Near{event.number, event.volume, event.balance, event.time} == Near{2.5, 0.5, -1, 0.5});
}

TEST_CASE_METHOD(Player, "Options shape a clip's clock") {
  SECTION("Speeds multiply") {
    play("ramp", {.speed = 3});
    ok(hero.set_speed(0.5));
    CHECK(x_after(0.25) == Near(37.5));
    CHECK(answer(hero.speed()) == 0.5);
  }
  SECTION("Reverse") {
    play("ramp", {.reverse = true});
    CHECK(step(0.75) == "start ramp, last, middle");
    CHECK(x() == Near(25));
  }
  SECTION("A part") {
    play("ramp", {.loop = true, .from = 0.25, .to = 0.75});
    CHECK(step(0.375) == "start ramp, middle");
    CHECK(step(0.25) == "complete ramp");
    CHECK(x() == Near(37.5));
    CHECK(answer(hero.track()).duration == 0.5);
  }
  SECTION("A delay") {
    play("ramp", {.delay = 0.5});
    CHECK(step(0.25) == "start ramp");
    CHECK(x_after(0.5) == Near(25));
  }
  SECTION("A stop") {
    play("b", {.stop_at = 0.5});
    CHECK(x_after(0.25) == Near(30));
    CHECK(x_after(0.25) == Near(0));
    CHECK(step(0.25) == "end b");
    CHECK(hero.track().error() == Status::absent);
  }
}

TEST_CASE_METHOD(Player, "A playing track can be changed") {
  begin("ramp");
  SECTION("A seek is silent") {
    ok(hero.set_track(0, {.time = 0.75}));
    CHECK(step(0).empty());
    CHECK(x() == Near(75));
    ok(hero.set_track(0, {.progress = 0.25}));
    CHECK(step(0).empty());
    CHECK(x() == Near(25));
  }
  SECTION("Unless it is asked to fire what it passes") {
    ok(hero.set_track(0, {.time = 0.75, .fire_skipped_events = true}));
    CHECK(step(0) == "middle");
  }
  SECTION("A progress of 1 finishes it") {
    ok(hero.set_track(0, {.progress = 1}));
    CHECK(answer(hero.track()).finished);
    CHECK(x_after(0) == Near(100));
  }
  SECTION("Weight, speed and looping") {
    ok(hero.set_track(0, {.weight = 0.5, .speed = 5, .loop = true}));
    CHECK(x_after(0.25) == Near(12.5));
    CHECK(Near{answer(hero.track()).weight, answer(hero.track()).speed} == Near{0.5, 5});
  }
}

TEST_CASE_METHOD(Player, "A crossfade blends what both key, and fades what only one does") {
  begin("a");
  play("b", {.fade = 1});
  CHECK(story(world.pending_events()) == "interrupt a, start b");
  CHECK(step(0.25) == "interrupt a, start b");
  CHECK(world.pending_events().empty());
  CHECK(Near{x("p"), x("q"), answer(hero.track()).fade_progress} == Near{15, 3, 0.25});

  SECTION("To its end") {
    CHECK(step(0.75) == "complete a");
    CHECK(Near{x("p"), x("q")} == Near{30, 0});
    CHECK(step(0.25) == "end a");
  }
  SECTION("And goes on under a clip that interrupts it") {
    play("c", {.fade = 1});
    CHECK(x_after(0.25) == Near(20 + 0.25 * (70 - 20)));
  }
  SECTION("Until the track is cleared") {
    ok(hero.clear_tracks(0));
    CHECK(step(0) == "end b, end a");
    CHECK(x() == Near(0));
  }
}

TEST_CASE_METHOD(Player, "A fade's length comes from the call, the pair or the rig") {
  const auto progress = [&](const char* from, const char* to, const PlayOptions& options = {}) {
    ok(hero.clear_tracks());
    begin(from);
    play(to, options);
    step(0.25);
    return answer(hero.track()).fade_progress;
  };
  CHECK(progress("a", "b") == 1);
  ok(world.set_fade(rig, 1));
  ok(world.set_fade(rig, "a", "b", 2));
  CHECK(progress("a", "b") == 0.125);
  CHECK(progress("b", "a") == 0.25);
  CHECK(progress("a", "b", {.fade = 0.5, .speed = 9}) == 0.5);
}

TEST_CASE_METHOD(Player, "Fades are eased, and even at any weight") {
  begin("a", {.weight = 0.5});
  play("b", {.fade = 1, .ease = ease_in, .weight = 0.5});
  CHECK(x_after(0.5) == Near(5 + 0.25 * (15 - 5)));
}

TEST_CASE_METHOD(Player, "Playing a clip twice in one frame replaces it") {
  play("b");
  play("b");
  CHECK(step(0) == "start b, interrupt b, end b, start b");
}

TEST_CASE_METHOD(Player, "A queued clip's fade ends with the clip before it") {
  ok(world.set_fade(rig, 0.5));
  play("a");
  ok(hero.queue("b"));
  CHECK(answer(hero.track()).queued == 1);
  CHECK(step(0.25) == "start a");
  CHECK(step(0.25).empty());
  CHECK(step(0.25) == "interrupt a, start b");
  CHECK(Near{x(), answer(hero.track()).time} == Near{20, 0.25});
  CHECK(step(0.25) == "complete a");
  CHECK(step(0.25) == "end a");
}

TEST_CASE_METHOD(Player, "When a queued clip starts") {
  const auto start_time = [&](double delay) {
    ok(hero.clear_tracks());
    play("ramp", {.loop = true, .time = 1.25});
    ok(hero.queue("b", {.delay = delay}));
    for (int frame = 0; frame < 16; ++frame) step(0.25);
    return 1.25 + 4 - answer(hero.track()).time;
  };
  CHECK(start_time(0) == 2);
  CHECK(start_time(-0.25) == 1.75);
  CHECK(start_time(3.5) == 3.5);

  ok(hero.queue("c"));
  play("a");
  CHECK(answer(hero.track()).queued == 0);
  ok(hero.queue("c", {.track = 1}));
  CHECK(answer(hero.track(1)).clip == rig.find_clip("c"));
}

TEST_CASE_METHOD(Player, "A track fades out and empties") {
  begin("b");
  ok(hero.fade_out(0.5));
  CHECK(step(0.25) == "interrupt b, start -, complete -");
  CHECK(x() == Near(15));
  CHECK(!answer(hero.track()).clip);
  CHECK(x_after(0.25) == Near(0));
  CHECK(step(0.25) == "end b");
  CHECK(step(0.25) == "end -");
  CHECK(hero.track().error() == Status::absent);
}

TEST_CASE_METHOD(Player, "A higher track plays over a lower one") {
  begin("a");
  SECTION("By its weight") {
    begin("b", {.track = max_tracks - 1, .weight = 0.25});
    CHECK(Near{x("p"), x("q")} == Near{15, 4});
  }
  SECTION("Or adds to it") {
    begin("b", {.track = 1, .weight = 0.5, .additive = true});
    CHECK(x_after(0.25) == Near(25));
  }
  SECTION("But not before its first key") {
    begin("late", {.track = 1});
    CHECK(x() == Near(10));
    CHECK(x_after(1) == Near(50));
  }
  SECTION("At once, unless it fades in") {
    const bool fade_in = GENERATE(false, true);
    play("b", {.track = 1, .fade = 1, .fade_in = fade_in});
    CHECK(x_after(0.25) == Near(fade_in ? 15 : 30));
  }
  SECTION("With no dip in a crossfade") {
    begin("b", {.track = 1});
    play("c", {.track = 1, .fade = 1});
    CHECK(x_after(0.5) == Near(50));
  }
  SECTION("Until a queued fade takes it out") {
    begin("ramp", {.track = 1});
    ok(hero.fade_out(0.5, {.track = 1, .queued = true}));
    CHECK(x_after(0.5) == Near(50));
    CHECK(x_after(0.25) == Near((10 + 75) / 2.0));
  }
  SECTION("Until all fade out") {
    begin("b", {.track = 5});
    ok(hero.fade_out(1, {.track = all_tracks}));
    step(0.5);
    CHECK(Near{x("p"), x("q")} == Near{17.5, 2});
  }
}

TEST_CASE_METHOD(Player, "A mask limits a clip to some bones and their slots") {
  std::array mask{rig.find_bone("q")};
  play("a", {.mask = mask});
  play("hide", {.track = 1, .mask = mask});
  mask[0] = rig.find_bone("p");  // The tracks have their own copies.
  step(0);
  CHECK(Near{x("p"), x("q")} == Near{0, 4});
  CHECK(slots_drawn(world) == "P");

  // A clip that is masked off a bone does not hold the one that it fades from.
  begin("b");
  play("a", {.fade = 1, .mask = rig.subtree("q")});
  CHECK(x_after(0.5) == Near(15));
}

TEST_CASE_METHOD(Player, "Angles blend the short way round, and keep to that way") {
  const auto halfway = [&](const char* from, const char* to, bool plain) {
    ok(hero.clear_tracks());
    begin(from);
    play(to, {.fade = 1, .plain_rotation = plain});
    step(0.125);
    step(0.375);
    return bone_of(hero, "p");
  };
  CHECK(halfway("left", "right", false) == Near(transform_of({0, 0}, 180)));
  CHECK(halfway("left", "right", true) == Near(transform_of({0, 0}, 0)));
  CHECK(halfway("instant", "past", false) == Near(transform_of({0, 0}, 95)));
}

TEST_CASE_METHOD(Player, "A scale changes sign without passing through zero") {
  begin("mirror", {.weight = 0.25});
  CHECK(bone_of(hero, "p")[0] == Near{-1.5, 0});
}

TEST_CASE_METHOD(Player, "Thresholds keep a fading clip's attachments, order and events") {
  const auto fade_from = [&](const char* clip, const PlayOptions& options, double seconds) {
    ok(hero.clear_tracks());
    begin(clip, options);
    begin("b", {.fade = 1});
    const std::string events = step(seconds);
    return events + "/" + slots_drawn(world);
  };
  CHECK(fade_from("hide", {}, 0.25) == "/P Q");
  CHECK(fade_from("hide", {.attachment_threshold = 0.5}, 0.25) == "/");
  CHECK(fade_from("hide", {.attachment_threshold = 0.5}, 0.5) == "/P Q");
  CHECK(fade_from("swap", {}, 0.25) == "/P Q");
  CHECK(fade_from("swap", {.draw_order_threshold = 0.5}, 0.25) == "/Q P");
  CHECK(fade_from("ramp", {}, 0.5) == "/P Q");
  CHECK(fade_from("ramp", {.event_threshold = 0.75}, 0.5) == "middle/P Q");

  ok(hero.clear_tracks());
  begin("hide", {.weight = 0.25, .attachment_min_weight = 0.5});
  CHECK(slots_drawn(world) == "P Q");
  begin("hide", {.weight = 0});
  CHECK(slots_drawn(world).empty());
}

TEST_CASE("A mask lets a deform through only on its own bones, in a rig with no constraints") {
  Solo solo(make_rig(R"(
    "bones": [{"name": "root"}, {"name": "other", "parent": "root"}],
    "slots": [{"name": "s", "bone": "root", "attachment": "a"}],
    "skins": [{"name": "default", "attachments": {"s": {"a": {
      "type": "mesh", "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2], "vertices": [0, 0, 1, 0, 0, 1]}}}}],
    "animations": {"bend": {"attachments": {"default": {"s": {"a": {"deform": [{"vertices": [4, 6]}]}}}}}})"));
  for (const auto& [bone, corner] : {std::pair{"root", glm::vec2{2, 3}}, std::pair{"other", glm::vec2{0, 0}}}) {
    const std::array mask{solo.rig.find_bone(bone)};
    ok(solo.hero.clear_tracks());
    ok(solo.hero.play("bend", {.weight = 0.5, .mask = mask}));
    solo.step(0.1);
    CHECK(answer(solo.hero.shape("s")).points[0] == Near(corner));
  }
}

}  // namespace
}  // namespace marrow::test
