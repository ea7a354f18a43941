// A character's results depend on its own commands alone: not on neighbours, threads, on-demand posing or rollback.
#include <algorithm>
#include <array>

#include "support/checks.hpp"
#include "support/commands.hpp"
#include "support/random.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

/// All that can be seen of one character after an update.
struct Outcome {
  Outcome(World& world, Character character)
      : drawing(drawing_of(world, character)), pose(pose_of(character)), motion(answer(character.root_motion())) {
    for (const Event& event : world.events()) {
      if (event.character == character) events += story({&event, 1}) + ";";
    }
  }

  [[nodiscard]] bool finite() const {
    return Near(pose).finite() && Near(drawing.positions).finite() && Near(drawing.uvs).finite() &&
           Near(motion).finite();
  }
  friend bool operator==(const Outcome&, const Outcome&) = default;

  Drawing drawing;
  std::vector<glm::vec2> pose;
  glm::vec2 motion;
  std::string events;
};

std::array<Rig, 4> test_rigs() {
  const Rig busy = busy_rig();
  return {busy, busy, sample_rig("hero"), sample_rig("mob")};
}

TEST_CASE("Under random commands, each character of a crowd is finite and equals the same one alone") {
  const Simd simd = each_simd();
  const std::uint32_t seed = GENERATE(1U, 2U);
  const auto rigs = test_rigs();
  Random random(seed);
  World world({.y_down = seed == 2, .simd = simd});

  struct Member {
    Character in_crowd;
    World own_world;
    Character alone;
  };
  const auto recruit = [&] {
    const Rig rig = random.among(rigs);
    Member member{world.spawn(rig), World({.y_down = seed == 2, .simd = simd}), {}};
    member.alone = member.own_world.spawn(rig);
    return member;
  };
  std::vector<Member> members;
  while (members.size() < 45) members.push_back(recruit());

  for (int frame = 0; frame < 40; ++frame) {
    for (Member& member : members) {
      if (random.one_in(40)) {
        ok(member.in_crowd.despawn());
        member = recruit();
      }
      while (random.one_in(3)) {
        const std::uint32_t choice = random.below(UINT32_MAX);
        for (const Character character : {member.in_crowd, member.alone}) random_command(character, choice);
      }
    }
    const double seconds = random_seconds(random);
    ok(world.update(seconds));

    std::size_t vertices = 0;
    for (Member& member : members) {
      CAPTURE(name_of(simd), seed, frame, &member - members.data());
      ok(member.own_world.update(seconds));
      const Outcome outcome(world, member.in_crowd);
      REQUIRE(outcome.finite());
      REQUIRE(outcome == Outcome(member.own_world, member.alone));
      vertices += outcome.drawing.positions.size();
    }

    // Drawn together, characters are skinned across lanes. That must give the same bits as each drawn alone.
    DrawList list;
    ok(world.draw(list, {.list_slots = true}));
    const Drawing together = drawing_of(list);
    REQUIRE(together.positions.size() == vertices);
    for (Member& member : members) {
      std::vector<glm::vec2> positions;
      for (const SlotRange& range : list.slots()) {
        const auto first = together.positions.begin() + range.first_vertex;
        if (range.character == member.in_crowd) positions.insert(positions.end(), first, first + range.vertex_count);
      }
      REQUIRE(positions == drawing_of(member.own_world).positions);
    }
  }
}

/// A crowd that a seed drives, with riders, spawning and despawning.
struct Match {
  using Frames = std::vector<std::pair<Drawing, std::string>>;

  explicit Match(const WorldOptions& options = {}) : world(options) {
    for (std::size_t i = 0; i < 100; ++i) crowd.push_back(world.spawn(rigs[i % rigs.size()], {.user = i}));
  }

  void give_commands(Random& random) {
    for (Character& character : crowd) {
      if (random.one_in(4)) random_command(character, random.below(UINT32_MAX));
      if (random.one_in(100)) character.attach(random.among(crowd), "root");
      if (random.one_in(50)) {
        ok(character.despawn());
        character = world.spawn(random.among(rigs), {.user = random.below(1000)});
      }
    }
  }

  Frames play(std::uint32_t seed, Posing posing = Posing::all) {
    Random random(seed);
    Frames frames;
    for (int frame = 0; frame < 20; ++frame) {
      give_commands(random);
      ok(world.update(random_seconds(random), posing));
      std::string events;
      for (const Event& event : world.events()) {
        events += std::to_string(event.user) + " " + std::to_string(static_cast<int>(event.kind)) + ";";
      }
      if (frame % 4 == 3)
        frames.emplace_back(drawing_of(world), events);
      else
        frames.emplace_back(Drawing{}, events);
    }
    return frames;
  }

  std::array<Rig, 4> rigs = test_rigs();
  World world;
  std::vector<Character> crowd;
};

/// Runs the tasks one after another, last first.
struct BackwardExecutor final : Executor {
  [[nodiscard]] std::uint32_t concurrency() const noexcept override { return 5; }
  void run(std::uint32_t count, Task task) noexcept override {
    most = std::max(most, count);
    while (count > 0) task(--count);
  }

  std::uint32_t most = 0;
};

TEST_CASE("Output and events are the same for any number of threads", "[threads]") {
  const Match::Frames expected = Match().play(3);
  for (const std::uint32_t threads : {1U, 2U, 7U}) {
    ThreadPool pool(threads);
    CHECK((Match({.executor = &pool}).play(3) == expected));
  }
  BackwardExecutor executor;
  CHECK((Match({.executor = &executor}).play(3) == expected));
  CHECK((executor.most > 1 && executor.most <= executor.concurrency()));
}

TEST_CASE("Replaying from a world's snapshot gives the same handles and bits, any number of times") {
  Match match({.simd = each_simd()});
  match.play(5);
  ok(match.crowd[0].play("twist"));  // Its start is still pending.
  const std::vector<Character> saved_crowd = match.crowd;
  const Drawing saved_drawing = drawing_of(match.world);
  Snapshot snapshot;
  match.world.save(snapshot);

  const Match::Frames expected = match.play(6);
  const std::vector<Character> final_crowd = match.crowd;
  for (int replay = 0; replay < 2; ++replay) {
    if (replay == 1) match.world.release(match.rigs[2]);
    ok(match.world.restore(snapshot));
    match.crowd = saved_crowd;
    CHECK(drawing_of(match.world) == saved_drawing);
    CHECK((match.play(6) == expected));
    CHECK(match.crowd == final_crowd);
  }
}

TEST_CASE("A character's snapshot replays on itself or on another of its rig") {
  Solo solo(busy_rig());
  const auto play = [&](Character character, std::uint32_t seed) {
    std::vector<Outcome> outcomes;
    for (std::uint32_t frame = 0; frame < 30; ++frame) {
      random_command(character, 100 * seed + frame);
      ok(solo.world.update(0.03));
      outcomes.emplace_back(solo.world, character);
    }
    return outcomes;
  };
  const Character other = solo.world.spawn(solo.rig);
  Snapshot snapshot;
  for (std::uint32_t seed = 0; seed < 10; seed += 2) {
    play(solo.hero, seed);
    ok(solo.hero.save(snapshot));
    const std::vector<Outcome> expected = play(solo.hero, seed + 1);
    for (const Character character : {solo.hero, other}) {
      ok(character.restore(snapshot));
      CHECK((play(character, seed + 1) == expected));
    }
  }
}

TEST_CASE("Posing on demand changes no result") { CHECK((Match().play(4, Posing::on_demand) == Match().play(4))); }

TEST_CASE("A crowd that is sorted by clip and drawn in groups equals its characters alone") {
  const Rig rig = GENERATE(false, true) ? sample_rig("hero", {.short_keys = true}) : busy_rig();
  const Simd simd = each_simd();
  const auto start = [&rig](World& world, int number) {
    const float tint = static_cast<float>(number % 5 + 1) / 5;
    const Character character = world.spawn(rig, {.position = {number, 0}, .style = {.tint = {tint, 1, 1, 1}}});
    ok(character.play(rig.clips()[static_cast<std::size_t>(number % 2)].id, {.loop = true, .time = 0.013 * number}));
    return character;
  };
  const auto play = [](World& world) {
    for (int frame = 0; frame < 12; ++frame) ok(world.update(1.0 / 30));
    return drawing_of(world);
  };

  World crowd({.simd = simd});
  for (int number = 0; number < 70; ++number) start(crowd, number);
  const Drawing together = play(crowd);
  Drawing apart;
  for (int number = 0; number < 70; ++number) {
    World alone({.simd = simd});
    start(alone, number);
    const Drawing one = play(alone);
    for (const std::uint32_t index : one.indices)
      apart.indices.push_back(index + static_cast<std::uint32_t>(apart.positions.size()));
    std::ranges::copy(one.positions, std::back_inserter(apart.positions));
    std::ranges::copy(one.uvs, std::back_inserter(apart.uvs));
    std::ranges::copy(one.colors, std::back_inserter(apart.colors));
    std::ranges::copy(one.textures, std::back_inserter(apart.textures));
  }
  CHECK(together == apart);
}

}  // namespace
}  // namespace marrow::test
