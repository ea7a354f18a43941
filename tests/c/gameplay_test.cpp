// Tags, time, styles and riders through the C API.
#include <array>
#include <tuple>

#include "c/twins.hpp"

namespace marrow {
namespace {

void compare(const marrow_track_state& a, const TrackState& b) {
  CHECK(std::tuple{a.clip.index, a.time, a.speed, a.tag, a.track, a.started, a.delay, a.fade} ==
        std::tuple{b.clip.index, b.time, b.speed, b.tag, b.track, b.started, b.delay, b.fade});
}

TEST_CASE_METHOD(Twins, "C tags clips, and reads, changes and cancels them") {
  constexpr marrow_tag large = 1ULL << 40;
  marrow_play_options options = marrow_default_play_options();
  options.track = 2;
  for (const marrow_tag tag : {large, large + 1, large + 2}) {
    options.tag = tag;
    c_ok(marrow_character_queue(c_hero, clip("attack"), &options));
    ok(hero.queue("attack", {.track = 2, .tag = tag}));
  }
  marrow_track_change change{};
  change.has_fade = change.has_delay = true;
  change.fade = 0.25;
  change.delay = 0.5;
  c_ok(marrow_character_set_tagged(c_hero, large + 1, &change));
  ok(hero.set_tagged(large + 1, {.fade = 0.25, .delay = 0.5}));
  run(2);

  compare(get<marrow_track_state>(marrow_character_track, c_hero, 2U), answer(hero.track(2)));
  compare(get<marrow_track_state>(marrow_character_queued, c_hero, 2U, 1U), answer(hero.queued(2, 1)));
  const auto waiting = get<marrow_track_state>(marrow_character_tagged, c_hero, large + 1);
  CHECK(std::tuple{waiting.started, waiting.delay, waiting.fade} == std::tuple{false, 0.5, 0.25});
  CHECK(marrow_character_set_tagged(c_hero, large, &change) == MARROW_NO_EFFECT);
  CHECK(marrow_character_set_tagged(c_hero, large, nullptr) == MARROW_NULL_ARGUMENT);

  c_ok(marrow_character_cancel(c_hero, large + 2));
  ok(hero.cancel(large + 2));
  CHECK(marrow_character_cancel(c_hero, large + 2) == MARROW_ABSENT);
  run(1);
  const auto event = get<marrow_event>(marrow_world_event, c_world.get(), 0U);
  CHECK(event.kind == MARROW_EVENT_DISCARD);
  CHECK(event.tag == large + 2);
  run(20);
}

TEST_CASE_METHOD(Twins, "C slows physics and spaces out poses") {
  c_ok(marrow_character_play(c_hero, clip("run"), nullptr));
  ok(hero.play("run"));
  c_ok(marrow_character_set_physics_speed(c_hero, 0.25));
  ok(hero.set_physics_speed(0.25));
  c_ok(marrow_character_set_pose_interval(c_hero, 3));
  ok(hero.set_pose_interval(3));
  run(8);
  CHECK(marrow_character_set_pose_interval(c_hero, MARROW_MAX_POSE_INTERVAL + 1) == MARROW_BAD_ARGUMENT);
  CHECK(get<double>(marrow_character_physics_speed, c_hero) == 0.25);
  CHECK(get<std::uint32_t>(marrow_character_pose_interval, c_hero) == 3);
}

TEST_CASE_METHOD(Twins, "C flashes a character and draws its depth") {
  auto style = get<marrow_style>(marrow_character_style, c_hero);
  style.flash = {1, 0.5F, 0.25F, 0.75F};
  style.depth = 7;
  c_ok(marrow_character_set_style(c_hero, &style));
  ok(hero.set_style({.flash = {1, 0.5F, 0.25F, 0.75F}, .depth = 7}));
  style = get<marrow_style>(marrow_character_style, c_hero);
  CHECK(std::tuple{style.flash.g, style.flash.a, style.depth} == std::tuple{0.5F, 0.75F, 7.0F});

  marrow_draw_options options = marrow_default_draw_options();
  options.layout = marrow_packed_layout({2, false, false, false, true});
  options.z_step = 0.125F;
  CHECK(options.layout.z == 8);
  compare_drawings(&options, {.layout = packed_layout({.colors = 2, .z = true}), .z_step = 0.125F});
}

TEST_CASE_METHOD(Twins, "C draws a rider at a slot, and lists a world's characters") {
  const auto c_rider = get<marrow_character>(marrow_world_spawn, c_world.get(), c_rig.get(), nullptr);
  marrow_attach_options options = marrow_default_attach_options();
  options.has_draw_at = true;
  CHECK(marrow_character_attach_with(c_rider, c_hero, bone("hip"), &options) != MARROW_OK);
  options.draw_at = slot("foot-back");
  c_ok(marrow_character_attach_with(c_rider, c_hero, bone("hip"), &options));
  ok(world.spawn(rig).attach(hero, "hip", {.draw_at = "foot-back"}));
  run(1);

  std::array<marrow_character, 2> characters{};
  CHECK(marrow_world_characters(nullptr, characters.data(), 2) == 0);
  CHECK(marrow_world_characters(c_world.get(), nullptr, 2) == 2);
  CHECK(marrow_world_characters(c_world.get(), characters.data(), 1) == 2);
  CHECK(marrow_character_exists(characters[0]));
  CHECK_FALSE(marrow_character_exists(characters[1]));
  marrow_world_characters(c_world.get(), characters.data(), 2);
  CHECK(characters[1].index == c_rider.index);
}

}  // namespace
}  // namespace marrow
