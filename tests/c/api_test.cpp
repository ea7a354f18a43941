// The C API is a thin layer, so most of these give the same commands through both APIs and expect the same bytes.
#include <algorithm>
#include <fstream>
#include <iterator>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "c/twins.hpp"
#include "marrow/marrow.h"
#include "support/allocations.hpp"
#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow {
namespace {

TEST_CASE("a failed load in C names the file and the cause") {
  marrow_rig* rig = nullptr;
  marrow_error* error = nullptr;
  const std::string_view text = R"({"skeleton": {"spine": "4.2"}, "bones": [{"name": "a", "parent": "lost"}]})";
  REQUIRE(marrow_load_rig({"knight.json", text.data(), text.size()}, nullptr, nullptr, &rig, &error) ==
          MARROW_BAD_FILE);
  CHECK_THAT(marrow_error_message(error), test::has_text("knight.json") && test::has_text("lost"));
  marrow_error_destroy(error);
  CHECK(marrow_load_rig({"no/such/\xff.json", nullptr, 0}, nullptr, nullptr, &rig, nullptr) == MARROW_BAD_FILE);
  CHECK(rig == nullptr);
}

TEST_CASE_METHOD(Twins, "C loads from memory with options, and lists a rig's parts") {
  std::ifstream file(hero_json.path, std::ios::binary);
  const std::string text(std::istreambuf_iterator<char>{file}, {});
  marrow_load_options options = marrow_default_load_options();
  options.scale = 2;
  const auto doubled = load_c_rig({nullptr, text.data(), text.size()}, nullptr, &options);
  for (const BoneInfo& expected : rig.bones()) {
    const auto info = get<marrow_bone_info>(marrow_rig_bone, doubled.get(), expected.id.index);
    CHECK(info.name == expected.name);
    CHECK(info.parent.index == expected.parent.index);
    CHECK(info.length == 2 * expected.length);
  }
  CHECK(get<marrow_slot_info>(marrow_rig_slot, c_rig.get(), slot("slash").index).blend == MARROW_BLEND_ADDITIVE);
  CHECK(get<marrow_skin_info>(marrow_rig_skin, c_rig.get(), 1U).name == rig.skins()[1].name);
  CHECK(get<marrow_clip_info>(marrow_rig_clip, c_rig.get(), 1U).duration == rig.clips()[1].duration);
  CHECK(marrow_rig_find_event(c_rig.get(), "strike").index == rig.find_event("strike").index);
  CHECK(clip("no such clip").rig == 0);
  const char* warning = nullptr;
  CHECK(marrow_rig_warning(c_rig.get(), rig.warnings().size(), &warning) == MARROW_ABSENT);
}

TEST_CASE_METHOD(Twins, "C sets a page's texture") {
  const auto page = get<marrow_page>(marrow_atlas_page, c_atlas.get(), 0U);
  CHECK(page.name == rig.pages()[0].name);
  CHECK(page.minify == MARROW_FILTER_LINEAR);
  c_ok(marrow_atlas_set_texture(c_atlas.get(), 0, 77, {8, 8}));
  const auto image = get<marrow_image>(marrow_atlas_image, c_atlas.get(), "cape");
  CHECK(image.texture == 77);
  CHECK(image.page_size.x == rig.pages()[0].size.x);
  CHECK(marrow_atlas_set_texture(c_atlas.get(), 99, 77, {8, 8}) == MARROW_BAD_ARGUMENT);
}

TEST_CASE_METHOD(Twins, "C plays, queues, masks and fades as C++ does") {
  c_ok(marrow_world_set_fade(c_world.get(), c_rig.get(), 0.2));
  c_ok(marrow_world_set_pair_fade(c_world.get(), c_rig.get(), clip("run"), clip("walk"), 0.3));
  ok(world.set_fade(rig, 0.2));
  ok(world.set_fade(rig, "run", "walk", 0.3));
  c_ok(marrow_character_play(c_hero, clip("run"), nullptr));
  ok(hero.play("run"));

  marrow_play_options options = marrow_default_play_options();
  options.loop = true;
  options.ease = MARROW_EASE_IN_OUT;
  options.speed = 1.5;
  c_ok(marrow_character_queue(c_hero, clip("walk"), &options));
  ok(hero.queue("walk", {.loop = true, .ease = ease_in_out, .speed = 1.5}));

  std::vector<marrow_bone_id> mask(marrow_rig_subtree(c_rig.get(), bone("torso"), nullptr, 0));
  marrow_rig_subtree(c_rig.get(), bone("torso"), mask.data(), mask.size());
  options = marrow_default_play_options();
  options.track = 1;
  options.fade_in = options.has_fade = options.has_to = true;
  options.fade = 0.1;
  options.weight = 0.8;
  options.to = 0.6;
  options.mask = mask.data();
  options.mask_count = mask.size();
  c_ok(marrow_character_play(c_hero, clip("attack"), &options));
  ok(hero.play("attack",
               {.track = 1, .fade = 0.1, .fade_in = true, .weight = 0.8, .to = 0.6, .mask = rig.subtree("torso")}));
  run(15);

  marrow_track_change change{};
  change.has_progress = true;
  change.progress = 0.25;
  c_ok(marrow_character_set_track(c_hero, 0, &change));
  c_ok(marrow_character_set_speed(c_hero, 0.5));
  ok(hero.set_track(0, {.progress = 0.25}));
  ok(hero.set_speed(0.5));
  CHECK(get<double>(marrow_character_speed, c_hero) == 0.5);
  CHECK(get<marrow_track_state>(marrow_character_track, c_hero, 0U).progress == Approx(0.25));
  CHECK(get<marrow_track_state>(marrow_character_track, c_hero, 1U).finished);

  c_ok(marrow_character_fade_out(c_hero, 0.1, nullptr));
  ok(hero.fade_out(0.1));
  run(3);
  c_ok(marrow_character_clear_tracks(c_hero, MARROW_ALL_TRACKS));
  ok(hero.clear_tracks());
  run(1);
}

TEST_CASE_METHOD(Twins, "C dresses, places and overrides as C++ does") {
  const marrow_skin_id skin = marrow_rig_find_skin(c_rig.get(), "ranger");
  const marrow_placement placement{{30, 40}, {-1, 2}, 15};
  const marrow_style style{{1, 0.5F, 0.25F, 0.75F}, 3, -2, 9, true, {}, 0, {}};
  c_ok(marrow_character_set_skins(c_hero, &skin, 1));
  c_ok(marrow_character_set_placement(c_hero, &placement, false));
  c_ok(marrow_character_set_style(c_hero, &style));
  c_ok(marrow_character_set_forces(c_hero, {0, 1}, {1, 0}));
  ok(hero.set_skins({"ranger"}));
  ok(hero.set_placement({{30, 40}, {-1, 2}, 15}));
  ok(hero.set_style({{1, 0.5F, 0.25F, 0.75F}, 3, -2, 9}));
  ok(hero.set_forces({0, 1}, {1, 0}));
  CHECK(get<marrow_placement>(marrow_character_placement, c_hero).rotation == 15);
  CHECK(get<marrow_style>(marrow_character_style, c_hero).order == -2);
  run(2);

  marrow_bone_override aim{};
  aim.has_aim_at = aim.has_scale = true;
  aim.aim_at = {200, 300};
  aim.scale = {1.5F, 0.5F};
  const auto cape = get<marrow_image>(marrow_atlas_image, c_atlas.get(), "cape");
  marrow_slot_override eyes{};
  eyes.has_color = true;
  eyes.color = {0, 1, 0, 1};
  eyes.attachment = "eyes-closed";
  eyes.image = &cape;
  marrow_constraint_override half{};
  half.has_mix = true;
  half.mix = 0.5F;
  c_ok(marrow_character_override_bone(c_hero, bone("arm-front"), &aim));
  c_ok(marrow_character_override_slot(c_hero, slot("eyes"), &eyes));
  c_ok(marrow_character_override_constraint(c_hero, marrow_rig_find_constraint(c_rig.get(), "leg-front"), &half));
  c_ok(marrow_character_set_position(c_hero, {90, 0}, true));
  ok(hero.override_bone("arm-front", {.scale = {{1.5F, 0.5F}}, .aim_at = {{200, 300}}}));
  ok(hero.override_slot(
      "eyes",
      {.color = {{0, 1, 0, 1}}, .attachment = "eyes-closed", .image = load_atlas(hero_atlas.path)->image("cape")}));
  ok(hero.override_constraint("leg-front", {.mix = 0.5F}));
  ok(hero.set_position({90, 0}, Motion::teleport));
  run(2);

  c_ok(marrow_character_override_slot(c_hero, slot("eyes"), nullptr));
  c_ok(marrow_character_reset_physics(c_hero));
  ok(hero.override_slot("eyes", {}));
  ok(hero.reset_physics());
  run(1);
  c_ok(marrow_character_clear_overrides(c_hero));
  ok(hero.clear_overrides());
  run(1);
}

TEST_CASE_METHOD(Twins, "C reads the pose") {
  c_ok(marrow_character_pose(c_hero));
  const auto head = get<marrow_transform>(marrow_character_bone, c_hero, bone("head"));
  CHECK(vec(marrow_to_world(head, {3, 4})) == to_world(answer(hero.bone("head")), {3, 4}));
  CHECK(vec(marrow_to_local(head, {3, 4})) == to_local(answer(hero.bone("head")), {3, 4}));

  const auto cape = get<marrow_shape>(marrow_character_shape, c_hero, slot("cape"), nullptr);
  const Shape expected = answer(hero.shape("cape"));
  CHECK(cape.kind == MARROW_ATTACHMENT_MESH);
  CHECK(std::ranges::equal(std::span{cape.points, cape.point_count}, expected.points, {}, vec));
  CHECK(std::ranges::equal(std::span{cape.indices, cape.index_count}, expected.triangles));

  CHECK(vec(get<marrow_box>(marrow_character_image_bounds, c_hero).max) == answer(hero.bounds()).max);
  const auto [min, max] = get<marrow_box>(marrow_character_hit_bounds, c_hero);
  CHECK(vec(min) == answer(hero.bounds(BoundsOf::hit_boxes)).min);
  const marrow_vec2 centre{(min.x + max.x) / 2, (min.y + max.y) / 2};
  CHECK(get<marrow_slot_id>(marrow_character_hit_point, c_hero, centre).index == slot("hitbox").index);
  CHECK(get<marrow_slot_id>(marrow_character_hit_segment, c_hero, centre, marrow_vec2{999, 0}).index ==
        slot("hitbox").index);
  marrow_slot_id missed{};
  CHECK(marrow_character_hit_point(c_hero, {999, 0}, &missed) == MARROW_ABSENT);
}

TEST_CASE_METHOD(Twins, "C attaches, reads root motion and despawns") {
  marrow_spawn_options options = marrow_default_spawn_options();
  options.placement.position = {5, 6};
  options.user = 42;
  const auto rider = get<marrow_character>(marrow_world_spawn, c_world.get(), c_rig.get(), &options);
  const Character twin = world.spawn(rig, {.position = {5, 6}});
  CHECK(get<std::uint64_t>(marrow_character_user, rider) == 42);
  c_ok(marrow_character_attach(rider, c_hero, bone("head")));
  c_ok(marrow_character_set_root_motion(c_hero, bone("hip"), false, true));
  c_ok(marrow_character_play(c_hero, clip("run"), nullptr));
  ok(twin.attach(hero, "head"));
  ok(hero.set_root_motion("hip", {.x = false}));
  ok(hero.play("run"));
  run(2);
  CHECK(vec(get<marrow_vec2>(marrow_character_root_motion, c_hero)) == answer(hero.root_motion()));
  CHECK(marrow_character_attach(c_hero, rider, bone("head")) == MARROW_CYCLE);
  c_ok(marrow_character_detach(rider));
  ok(twin.detach());
  run(1);

  c_ok(marrow_character_despawn(rider));
  CHECK_FALSE(marrow_character_exists(rider));
  CHECK(marrow_character_set_user(rider, 1) == MARROW_STALE_HANDLE);
  CHECK(marrow_world_size(c_world.get()) == 1);
  c_ok(marrow_world_release(c_world.get(), c_rig.get()));
  CHECK(marrow_world_size(c_world.get()) == 0);
}

TEST_CASE_METHOD(Twins, "C draws other layouts, into its own buffers too") {
  marrow_draw_options options = marrow_default_draw_options();
  options.layout = marrow_packed_layout({2, true, true, false, false});
  options.long_indices = true;
  options.origin = {10, 20};
  options.unit = 0.5F;
  compare_drawings(
      &options,
      {.layout = packed_layout({2, true, true}), .index_type = IndexType::uint32, .origin = {10, 20}, .unit = 0.5F});

  c_ok(marrow_world_prepare(c_world.get(), c_list.get(), &options));
  std::vector<std::byte> vertices(list.vertex_bytes());
  std::vector<std::byte> indices(list.index_bytes());
  CHECK(marrow_world_write(c_world.get(), c_list.get(), nullptr, 0, nullptr, 0) == MARROW_TOO_SMALL);
  c_ok(marrow_world_write(c_world.get(), c_list.get(), vertices.data(), vertices.size(), indices.data(),
                          indices.size()));
  CHECK(std::ranges::equal(vertices, list.vertices<std::byte>()));
  CHECK(std::ranges::equal(indices, list.indices<std::byte>()));
}

TEST_CASE_METHOD(Twins, "C culls, sorts by y and counts indices from the start of the buffer") {
  marrow_spawn_options spawn = marrow_default_spawn_options();
  for (const glm::vec2 position : {glm::vec2{0, 30}, glm::vec2{5000, 0}}) {
    spawn.placement.position = {position.x, position.y};
    get<marrow_character>(marrow_world_spawn, c_world.get(), c_rig.get(), &spawn);
    world.spawn(rig, {.position = position});
  }
  c_ok(marrow_world_measure_bounds(c_world.get(), c_rig.get()));
  ok(world.set_bounds(rig, measure_bounds(rig)));
  View view;
  ok(world.look(view, {.area = Box{{-100, -100}, {100, 100}}, .y_sorted_layers = 1}));
  REQUIRE(view.character_count() == 2);

  marrow_draw_options options = marrow_default_draw_options();
  options.absolute_indices = options.has_area = true;
  options.area = {{-100, -100}, {100, 100}};
  options.y_sorted_layers = 1;
  compare_drawings(&options, {.view = &view, .absolute_indices = true});
}

TEST_CASE_METHOD(Twins, "C gives the data and the shader for GPU skinning") {
  marrow_draw_options options = marrow_default_draw_options();
  options.gpu_skinning = true;
  compare_drawings(&options, {.gpu_skinning = true});
  const auto data = get<marrow_draw_data>(marrow_draw_list_data, c_list.get());
  CHECK(data.geometry_generation == list.gpu_geometry().generation);
  CHECK(std::ranges::equal(std::span{static_cast<const std::byte*>(data.geometry), data.geometry_bytes},
                           list.gpu_geometry().bytes));
  CHECK(marrow_gpu_skinning_glsl() == gpu_skinning_glsl());
}

TEST_CASE_METHOD(Twins, "C tells a character's rig") {
  CHECK(marrow_character_has_rig(c_hero, c_rig.get()));
  CHECK_FALSE(marrow_character_has_rig(c_hero, load_c_rig(hero_json, nullptr).get()));
  CHECK_FALSE(marrow_character_has_rig({}, c_rig.get()));
}

TEST_CASE_METHOD(Twins, "C spreads work over a pool or its own job system", "[threads]") {
  const bool own = GENERATE(false, true);
  int runs = 0;
  marrow_world_options options = marrow_default_world_options();
  options.y_down = true;
  options.threads = 2;
  options.context = &runs;
  if (own) {
    options.run = [](void* context, std::uint32_t count, marrow_task task, void* task_context) {
      ++*static_cast<int*>(context);
      while (count > 0) task(task_context, --count);
    };
  }
  c_world.reset(marrow_world_create(&options));
  world = World({.y_down = true});
  for (int i = 0; i < 200; ++i) {
    c_ok(marrow_character_play(get<marrow_character>(marrow_world_spawn, c_world.get(), c_rig.get(), nullptr),
                               clip("idle"), nullptr));
    ok(world.spawn(rig).play("idle"));
  }
  run(2);
  CHECK((runs > 0) == own);
  c_world.reset();
}

TEST_CASE_METHOD(Twins, "C reports null pointers and bad values") {
  marrow_rig* no_rig = nullptr;
  marrow_play_options no_mask = marrow_default_play_options();
  no_mask.mask_count = 1;
  for (const marrow_status status : {
           marrow_load_rig({}, nullptr, nullptr, &no_rig, nullptr),
           marrow_load_atlas(hero_atlas, nullptr, nullptr),
           marrow_atlas_image(c_atlas.get(), nullptr, nullptr),
           marrow_atlas_set_texture(nullptr, 0, 1, {1, 1}),
           marrow_rig_bone(c_rig.get(), 0, nullptr),
           marrow_world_spawn(c_world.get(), nullptr, nullptr, &c_hero),
           marrow_world_release(c_world.get(), nullptr),
           marrow_world_set_fade(nullptr, c_rig.get(), 1),
           marrow_world_update(nullptr, 1),
           marrow_world_draw(c_world.get(), nullptr, nullptr),
           marrow_world_write(c_world.get(), c_list.get(), nullptr, 1, nullptr, 0),
           marrow_draw_list_data(nullptr, nullptr),
           marrow_character_play(c_hero, clip("run"), &no_mask),
           marrow_character_set_skins(c_hero, nullptr, 1),
           marrow_character_set_style(c_hero, nullptr),
           marrow_character_set_placement(c_hero, nullptr, false),
           marrow_character_set_track(c_hero, 0, nullptr),
           marrow_character_bone(c_hero, bone("head"), nullptr),
       }) {
    CHECK(status == MARROW_NULL_ARGUMENT);
  }
  CHECK(marrow_rig_find_bone(nullptr, "head").rig == 0);
  CHECK(bone(nullptr).rig == 0);
  CHECK(marrow_world_size(nullptr) == 0);
  CHECK(marrow_error_message(nullptr) == nullptr);
  CHECK(std::string{marrow_describe(256)} == "unknown status");

  marrow_fade_out_options bad_ease = marrow_default_fade_out_options();
  bad_ease.ease = 99;
  marrow_spawn_options bad_layer = marrow_default_spawn_options();
  bad_layer.style.layer = max_layers;
  CHECK(marrow_character_fade_out(c_hero, 1, &bad_ease) == MARROW_BAD_ARGUMENT);
  CHECK(marrow_world_spawn(c_world.get(), c_rig.get(), &bad_layer, &c_hero) == MARROW_BAD_ARGUMENT);
  CHECK(marrow_character_play(c_hero, {}, nullptr) == MARROW_WRONG_RIG);
  CHECK(marrow_character_play({}, clip("run"), nullptr) == MARROW_STALE_HANDLE);
  run(1);
}

TEST_CASE_METHOD(Twins, "a warm frame in C allocates nothing") {
  const marrow_skin_id skin = marrow_rig_find_skin(c_rig.get(), "knight");
  const marrow_bone_id head = bone("head");
  marrow_play_options options = marrow_default_play_options();
  options.mask = &head;
  options.mask_count = 1;
  const auto allocations_in_frames = [&] {
    const std::size_t before = test::heap_allocations();
    for (int frame = 0; frame < 5; ++frame) {
      marrow_character_set_skins(c_hero, &skin, 1);
      marrow_character_play(c_hero, clip("run"), &options);
      marrow_world_update(c_world.get(), 0.1);
      marrow_world_draw(c_world.get(), c_list.get(), nullptr);
    }
    return test::heap_allocations() - before;
  };
  CHECK(allocations_in_frames() > 0);
  CHECK(allocations_in_frames() == 0);
}

}  // namespace
}  // namespace marrow
