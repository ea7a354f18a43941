// Sampling, mixing and counting time, with no world.
#include "support/rigs.hpp"
#include "support/stages.hpp"

namespace marrow::test {
namespace {

using enum rig::BoneChannel;

Rig slide_and_turn() {
  return make_rig(R"("bones": [{"name": "root", "x": 1}], "events": {"step": {}}, "animations": {
    "slide": {"bones": {"root": {"translatex": [{}, {"time": 1, "value": 100}]}}, "events": [{"time": 0.5, "name": "step"}]},
    "turn": {"bones": {"root": {"rotate": [{}, {"time": 1, "value": 80}], "translatex": [{"value": 20}]}}}})");
}

TEST_CASE("Sampling writes each lane's own clip, and only the channels that are keyed") {
  Stages stages(slide_and_turn());
  stages.play(0, stages.entry("slide", 0.25));
  stages.play(1, stages.entry("turn", 0.5));
  CHECK(stages.sample(Stages::both) == Stages::both);
  CHECK(Near{stages.bone_channel("root", x, 0), stages.bone_channel("root", rotation, 0)} == Near{26, 0});
  CHECK(Near{stages.bone_channel("root", x, 1), stages.bone_channel("root", rotation, 1)} == Near{21, 40});
  CHECK(!stages.animator.pose().is_written(index_of(y)));
}

TEST_CASE("Mixing blends a higher track over a lower one by its weight, and leaves other lanes alone") {
  Stages stages(slide_and_turn());
  animate::TrackEntry upper = stages.entry("turn", 0.5);
  upper.track = 1;
  upper.weight = 0.25;
  stages.play(1, stages.entry("slide", 0.6));
  stages.play(1, upper);
  CHECK(stages.sample(Stages::both) == 0b01);
  stages.animator.mix({.lanes = 0b10, .tracks = {nullptr, &stages.tracks.edit(1)}, .root_motions = {}});
  CHECK(Near{stages.bone_channel("root", x, 1), stages.bone_channel("root", rotation, 1)} == Near{51, 10});
  CHECK(Near{stages.bone_channel("root", x, 0), stages.bone_channel("root", rotation, 0)} == Near{1, 0});
}

TEST_CASE("A fast clock counts until the next event, and reading the tracks shows its time") {
  Stages stages(slide_and_turn());
  stages.play(0, stages.entry("slide", 0));
  stages.tracks.advance(0, 0.125, true, stages.events);
  CHECK(!has_lane(stages.tracks.advance_fast_clocks(0.25), 0));
  CHECK(stages.tracks.read(0).entries()[0].time == 0.375);
  CHECK(stages.tracks.clocks_agree());
  CHECK(has_lane(stages.tracks.advance_fast_clocks(0.25), 0));
  CHECK(stages.tracks.read(0).entries()[0].time == 0.375);
}

TEST_CASE("A long queue plays in order, each clip with its own mask, and leaves other tracks alone") {
  Solo solo(slide_and_turn());
  const std::array root{solo.rig.find_bone("root")};
  ok(solo.hero.play("turn", {.track = 2, .loop = true, .weight = 0}));
  for (int i = 0; i < 300; ++i)
    ok(solo.hero.queue(i % 3 == 0 ? "slide" : "turn", {.mask = std::span{root}.first(i % 2 == 0 ? 1 : 0)}));
  CHECK(answer(solo.hero.track()).queued == 299);
  for (std::uint32_t i = 0; i < 300; ++i) {
    ok(solo.world.update(0.5));
    ok(solo.world.update(0));
    REQUIRE(answer(solo.hero.track()).clip == solo.rig.find_clip(i % 3 == 0 ? "slide" : "turn"));
    REQUIRE(answer(solo.hero.track()).queued == 299 - i);
    ok(solo.world.update(0.5));
  }
  CHECK(answer(solo.hero.track(2)).queued == 0);
}

}  // namespace
}  // namespace marrow::test
