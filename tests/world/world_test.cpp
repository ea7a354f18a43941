// Handles, refused commands, lifetimes, memory and the profiler.
#include <cmath>
#include <set>

#include "support/allocations.hpp"
#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

/// Each call's status must be the one given.
void check_all(Status expected, std::initializer_list<Status> statuses) {
  int call = 0;
  for (const Status status : statuses) {
    CAPTURE(call);
    CHECK(status == expected);
    ++call;
  }
}

TEST_CASE("A world runs the instruction set that it was given, or the best") {
  for (const Simd simd : {Simd::avx512, Simd::avx2, Simd::sse4, Simd::neon, Simd::wasm, Simd::scalar}) {
    CHECK(World({.simd = simd}).simd() == (is_supported(simd) ? simd : supported_simd().front()));
  }
  CHECK(World().simd() == supported_simd().front());
  CHECK(is_supported(Simd::scalar) != is_supported(Simd::wasm));
  CHECK(name_of(Simd::avx2) == "avx2");
}

TEST_CASE("Each status has its own description") {
  std::set<std::string_view> phrases{""};
  for (int code = 0; code <= static_cast<int>(Status::overflow); ++code) {
    CHECK(phrases.insert(describe(static_cast<Status>(code))).second);
  }
}

TEST_CASE("A character gives back what it was spawned with") {
  const Solo solo(busy_rig(), {.position = {1, 2}, .scale = {3, 4}, .rotation = 5, .style = {.order = 6}, .user = 7});
  const Placement placement = answer(solo.hero.placement());
  CHECK((placement.position == glm::vec2{1, 2} && placement.scale == glm::vec2{3, 4} && placement.rotation == 5));
  CHECK((answer(solo.hero.style()).order == 6 && answer(solo.hero.user()) == 7 && answer(solo.hero.rig()) == solo.rig));
  CHECK(solo.world.size() == 1);
}

TEST_CASE("Every call on a stale handle is reported, even once its place is reused") {
  World world;
  const Rig rig = busy_rig();
  const Character despawned = world.spawn(rig);
  ok(despawned.despawn());
  const Character successor = world.spawn(rig);
  Snapshot snapshot;
  ok(successor.save(snapshot));

  for (const Character gone : {despawned, Character{}}) {
    CHECK((!gone && gone != successor));
    check_all(Status::stale_handle, {gone.despawn(),
                                     gone.rig().error(),
                                     gone.user().error(),
                                     gone.set_user(1),
                                     gone.placement().error(),
                                     gone.position().error(),
                                     gone.set_placement({}),
                                     gone.set_position({}),
                                     gone.style().error(),
                                     gone.set_style({}),
                                     gone.set_skins({"red"}),
                                     gone.attach(successor, "hip"),
                                     successor.attach(gone, "hip"),
                                     gone.detach(),
                                     gone.play("sway"),
                                     gone.queue("sway"),
                                     gone.fade_out(1),
                                     gone.clear_tracks(),
                                     gone.track().error(),
                                     gone.set_track(0, {}),
                                     gone.speed().error(),
                                     gone.set_speed(1),
                                     gone.override_bone("hip", {}),
                                     gone.override_slot("body", {}),
                                     gone.override_constraint("leg", {}),
                                     gone.clear_overrides(),
                                     gone.set_root_motion("hip"),
                                     gone.root_motion().error(),
                                     gone.reset_physics(),
                                     gone.set_forces({}, {}),
                                     gone.pose(),
                                     gone.bone("hip").error(),
                                     gone.shape("body").error(),
                                     gone.bounds().error(),
                                     gone.hit({}).error(),
                                     gone.hit({}, {}).error(),
                                     gone.save(snapshot),
                                     gone.restore(snapshot)});
  }
  CHECK(successor);
}

void give_bad_numbers(World& world, const Rig& rig, Character hero, float bad) {
  const glm::vec2 point{0, bad};
  CHECK(!world.spawn(rig, {.position = point}));
  CHECK(!world.spawn(rig, {.rotation = bad}));
  check_all(Status::bad_argument,
            {hero.set_position(point), hero.set_placement({.scale = point}), hero.set_placement({.rotation = bad}),
             hero.set_forces(point, {}), hero.set_forces({}, point), hero.queue("still", {.delay = bad}),
             hero.override_bone("hip", {.position = point}), hero.override_bone("hip", {.rotation = bad}),
             hero.override_bone("hip", {.scale = point}), hero.override_bone("hip", {.shear = point}),
             hero.override_bone("hip", {.world_position = point}), hero.override_bone("hip", {.aim_at = point}),
             hero.override_constraint("leg", {.mix = bad}), hero.hit(point).error(), hero.hit({}, point).error()});
}

void give_bad_amounts(World& world, const Rig& rig, Character hero, float bad) {
  for (double PlayOptions::*member :
       {&PlayOptions::weight, &PlayOptions::speed, &PlayOptions::time, &PlayOptions::delay, &PlayOptions::from,
        &PlayOptions::event_threshold, &PlayOptions::attachment_threshold, &PlayOptions::draw_order_threshold,
        &PlayOptions::attachment_min_weight}) {
    PlayOptions options;
    options.*member = bad;
    CHECK(hero.play("twist", options) == Status::bad_argument);
  }
  check_all(
      Status::bad_argument,
      {world.update(bad), world.set_fade(rig, bad), world.set_fade(rig, "sway", "twist", bad), hero.set_speed(bad),
       hero.fade_out(bad), hero.play("twist", {.fade = bad}), hero.play("twist", {.to = bad}),
       hero.queue("twist", {.stop_at = bad}), hero.set_track(0, {.time = bad}), hero.set_track(0, {.progress = bad}),
       hero.set_track(0, {.time = 0.9, .weight = bad}), hero.set_track(0, {.speed = bad}),
       hero.set_style({.tint = glm::vec4{bad}}), hero.override_slot("body", {.color = glm::vec4{bad}}),
       hero.override_slot("body", {.dark = glm::vec3{bad}})});
}

void give_bad_parts(World& world, const Rig& rig, Character hero) {
  CHECK(!world.spawn(rig, {.style = {.layer = max_layers}}));
  check_all(Status::bad_argument,
            {hero.play("twist", {.track = max_tracks}), hero.play("twist", {.weight = 1.5}),
             hero.play("twist", {.from = 0.5, .to = 0.25}), hero.fade_out(1, {.track = max_tracks}),
             hero.clear_tracks(max_tracks), hero.set_track(0, {.progress = 2}), hero.set_style({.layer = max_layers}),
             hero.override_slot("body", {.image = Image{.page_size = {0, 0}}})});
  check_all(Status::absent, {hero.track(1).error(), hero.set_track(1, {.time = 0})});
  check_all(Status::unknown_name,
            {hero.play("?"), hero.queue(""), hero.set_skins({"red", "?"}), hero.override_bone("?", {}),
             hero.override_slot("?", {}), hero.override_slot("body", {.attachment = "?"}),
             hero.override_constraint("?", {}), hero.set_root_motion("?"), hero.bone("?").error(),
             hero.shape("?").error(), world.set_fade(rig, "sway", "?", 1)});

  const Rig twin = busy_rig();
  World elsewhere;
  Snapshot of_twin;
  ok(elsewhere.spawn(twin).save(of_twin));
  check_all(Status::wrong_rig,
            {hero.play(twin.find_clip("sway")), hero.play("twist", {.mask = twin.subtree("hip")}),
             hero.set_skins({twin.find_skin("red")}), hero.override_bone(twin.find_bone("hip"), {}),
             hero.override_slot(twin.find_slot("body"), {}), hero.override_constraint(twin.find_constraint("leg"), {}),
             hero.bone(BoneId{rig.find_bone("hip").rig, 999}).error(), hero.attach(elsewhere.spawn(rig), "hip"),
             hero.restore(of_twin), hero.restore(Snapshot{}), world.restore(of_twin), world.restore(Snapshot{})});
  CHECK(hero.play(ClipId{}) != Status::ok);
}

TEST_CASE("A bad argument is reported, and changes nothing for the character or its neighbour") {
  const Rig rig = busy_rig();
  const auto outcome = [&](bool abuse) {
    World world;
    const Character hero = world.spawn(rig);
    for (const Character character : {hero, world.spawn(rig)}) ok(character.play("sway", {.loop = true}));
    ok(world.update(0.1));
    if (abuse) {
      for (const float bad : {NAN, INFINITY, -INFINITY}) give_bad_numbers(world, rig, hero, bad);
      for (const float bad : {NAN, INFINITY, -1.0F}) give_bad_amounts(world, rig, hero, bad);
      give_bad_parts(world, rig, hero);
    }
    ok(world.update(0.5));
    return std::pair{drawing_of(world), story(world.events())};
  };
  CHECK(outcome(true) == outcome(false));
}

TEST_CASE("Any command is safe while events are read") {
  World world;
  const Rig rig = busy_rig();
  for (std::uint64_t user = 0; user < 40; ++user) ok(world.spawn(rig, {.user = user}).play("twist"));
  ok(world.update(0));
  ok(world.update(0.5));
  std::uint64_t user = 0;
  for (const Event& event : world.events()) {
    ok(event.character.play("sway"));
    ok(event.character.despawn());
    ok(world.spawn(rig).play("still"));
    if (user == 39) world.release(rig);
    CHECK((event.name == "step" && event.integer == 3 && event.user == user++));
  }
  CHECK(user == 40);
}

TEST_CASE("A world keeps a rig alive until it is released") {
  CountingMemory memory;
  World world;
  const Character other = world.spawn(busy_rig());
  const Character hero = world.spawn(busy_rig({.memory = &memory}));
  ok(hero.play("sway"));
  ok(world.update(0.1));
  CHECK(!drawing_of(world, hero).positions.empty());

  world.release(answer(hero.rig()));
  CHECK((!hero && other && world.size() == 1));
  CHECK(memory.live_bytes > 0);
  ok(world.update(0));
  CHECK(memory.live_bytes == 0);
}

TEST_CASE("Characters go with a world that is moved") {
  World first;
  const Character hero = first.spawn(busy_rig());
  World second = std::move(first);
  ok(hero.set_position({3, 4}));
  ok(second.update(0));
  CHECK(origin_of(hero, "root") == Near{3, 4});
}

/// Does most of what a game does in a frame. The frames repeat every 60.
struct Game {
  explicit Game(Executor* executor, std::pmr::memory_resource* memory = nullptr)
      : world({.executor = executor, .memory = memory}), view(memory), list(memory) {}

  void frame(std::size_t number) {
    Character& chosen = crowd[number % crowd.size()];
    if (!chosen || number % 3 == 0) {
      chosen.despawn();
      chosen = world.spawn(rig);
    }
    ok(chosen.play(rig.clips()[number % 4].id, {.loop = true, .fade = 0.1}));
    ok(chosen.play("twist", {.track = 1, .fade = 0.1, .fade_in = true, .mask = mask}));
    ok(chosen.fade_out(0.1, {.track = 1, .queued = true}));
    ok(chosen.set_skins({rig.skins()[number % 3].id, "red"}));
    ok(chosen.override_bone("head", {.aim_at = glm::vec2{50, 50}}));
    ok(chosen.override_slot("chain", {.image = Image{9}}));
    if (number % 30 == 29) ok(chosen.attach(crowd[0], "head"));
    ok(chosen.pose());
    ok(world.update(1.0 / 60));
    answer(chosen.shape("leg"));
    answer(chosen.bounds());
    world.save(snapshot);
    ok(world.restore(snapshot));
    ok(world.look(view, {.area = Box{{-99, -99}, {99, 99}}, .sprites = sprites, .y_sorted_layers = 1}));
    ok(world.draw(list, {.view = &view, .list_slots = true}));
  }

  /// Gives the number of heap allocations.
  std::size_t run(std::size_t frames) {
    const std::size_t before = heap_allocations();
    for (std::size_t number = 0; number < frames; ++number) frame(number % 60);
    return heap_allocations() - before;
  }

  Rig rig = busy_rig();
  std::vector<BoneId> mask = rig.subtree("head");
  std::vector<Sprite> sprites{10};
  std::vector<Character> crowd{30};
  World world;
  View view;
  DrawList list;
  Snapshot snapshot;
};

TEST_CASE("A warm frame allocates nothing, changes of animation included", "[threads]") {
  ThreadPool pool(3);
  Game game(GENERATE(false, true) ? &pool : nullptr);
  CHECK(game.run(360) > 0);
  CHECK(game.run(120) == 0);
}

TEST_CASE("A crowd that has started together can finish together, and be restyled, without allocating") {
  World world;
  DrawList list;
  const Rig rig = make_rig(R"("bones": [{"name": "root"}],
                              "animations": {"it": {"bones": {"root": {"rotate": [{}, {"time": 1, "value": 9}]}}}})");
  std::vector<Character> crowd;
  while (crowd.size() < 250) ok(crowd.emplace_back(world.spawn(rig)).play("it"));
  ok(world.update(0.5));
  ok(world.draw(list));

  const std::size_t before = heap_allocations();
  ok(world.update(1));
  ok(crowd[7].set_style({.visible = false}));
  ok(world.draw(list));
  CHECK(heap_allocations() == before);
  CHECK(world.events().size() == crowd.size());
}

TEST_CASE("Memory comes from the caller's resource, and all goes back") {
  CountingMemory memory;
  {
    Game game(nullptr, &memory);
    game.run(60);
    CHECK(memory.live_bytes > game.list.vertex_bytes() + game.list.index_bytes());
  }
  CHECK(memory.live_bytes == 0);
}

TEST_CASE("The profile leaves out what was allocated before it was turned on") {
  World world;
  View view;
  DrawList list;
  world.spawn(busy_rig());
  for (const bool on : {false, false, true}) {
    world.set_profiling(on);
    ok(world.update(0));
    ok(world.look(view));
    ok(world.draw(list, {.view = &view}));
  }
  for (const StageProfile& stage : world.profile().stages) CHECK(stage.allocations == 0);
}

TEST_CASE("The profile counts always, and times when asked") {
  World world;
  DrawList list;
  const Rig rig = busy_rig();
  const bool on = GENERATE(false, true);
  world.set_profiling(on);
  for (int i = 0; i < 5; ++i) ok(world.spawn(rig).play("sway"));

  for (const bool warm : {false, true}) {
    ok(world.update(0));
    ok(world.draw(list));
    const Profile profile = world.profile();
    CHECK((profile.characters == 5 && profile.posed == 5 && profile.bones == 5 * rig.bones().size()));
    CHECK((profile.vertices == list.vertex_count() && profile.triangles == list.index_count() / 3));
    CHECK(profile.batches == list.batches().size());

    StageProfile sum;
    for (const StageProfile& stage : profile.stages) {
      sum = {"", sum.seconds + stage.seconds, sum.share + stage.share, sum.allocations + stage.allocations};
    }
    CHECK(sum.seconds == Approx(profile.seconds));
    CHECK(sum.share == Near(on ? 1 : 0));
    CHECK((sum.allocations > 0) == (on && !warm));
  }
}

TEST_CASE("A rig refuses the ids of a freed one that had its memory") {
  const ClipId old = busy_rig().find_clip("sway");
  CHECK(World().spawn(busy_rig()).play(old) == Status::wrong_rig);
}

TEST_CASE("Once one character has interrupted a fade, the others can without allocating") {
  World world;
  const Rig rig = busy_rig();
  const auto flurry = [&world](Character character) {
    for (const char* const clip : {"sway", "twist", "still"}) {
      ok(character.play(clip, {.fade = 1}));
      ok(world.update(0.01));
    }
  };
  const Character first = world.spawn(rig);
  const Character second = world.spawn(rig);
  flurry(first);
  const std::size_t before = heap_allocations();
  flurry(second);
  CHECK(heap_allocations() == before);
}

}  // namespace
}  // namespace marrow::test
