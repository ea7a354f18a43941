// Clips at full weight on several tracks are sampled one over another, without the mixer.
#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

Rig layered_rig() {
  return make_rig(R"("bones": [{"name": "root", "x": 1}],
    "slots": [{"name": "s", "bone": "root", "attachment": "a"}],
    "skins": [{"name": "default", "attachments": {"s": {"a": {"width": 1, "height": 1, "color": "ffffff80"}}}}],
    "animations": {
      "slide": {"bones": {"root": {"translatex": [{}, {"time": 4, "value": 400}]}},
                "slots": {"s": {"rgb": [{"color": "ff0000"}]}}},
      "home": {"bones": {"root": {"translatex": [{}]}}},
      "late": {"bones": {"root": {"translatex": [{"time": 1, "value": -50}, {"time": 4, "value": -50}]}},
               "slots": {"s": {"rgb": [{"time": 1, "color": "ffffff"}]}}},
      "glow": {"slots": {"s": {"alpha": [{"value": 1, "curve": [0.3, 2, 0.6, 2]}, {"time": 1, "value": 1}]}}}})");
}

TEST_CASE("A higher track's key of the setup value hides the track below") {
  Solo solo(layered_rig());
  ok(solo.hero.play("slide"));
  ok(solo.hero.play("home", {.track = 1}));
  solo.step(0.5);
  CHECK(origin_of(solo.hero, "root") == Near{1, 0});
}

TEST_CASE("A higher track leaves the track below as it is until its first key") {
  Solo solo(layered_rig());
  ok(solo.hero.play("slide"));
  ok(solo.hero.play("late", {.track = 3}));
  solo.step(0.5);
  CHECK(origin_of(solo.hero, "root") == Near{51, 0});
  CHECK(drawing_of(solo.world).colors[0] == 0xFF00'0080);
  solo.step(1);
  CHECK(origin_of(solo.hero, "root") == Near{-49, 0});
  CHECK(drawing_of(solo.world).colors[0] == 0xFFFF'FF80);
}

TEST_CASE("The highest of any number of tracks wins") {
  Solo solo(layered_rig());
  for (std::uint32_t track = 0; track < 12; ++track) {
    ok(solo.hero.play(track % 2 == 0 ? "slide" : "home", {.track = track}));
    solo.step(0.25);
    CHECK(origin_of(solo.hero, "root") == Near{track % 2 == 0 ? 26.0 : 1.0, 0});
  }
}

TEST_CASE("A colour's curve stops at 1, before the attachment's own colour multiplies it") {
  Solo solo(layered_rig());
  solo.show("glow", 0.5);
  CHECK(drawing_of(solo.world).colors[0] == 0xFFFF'FF80);
}

}  // namespace
}  // namespace marrow::test
