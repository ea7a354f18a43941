// The files of seeds/saved were written by a release. Every later one must open them, so never write them again.
#include "saved_state.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace marrow::fuzz {
namespace {

std::vector<std::byte> seed(const char* name) {
  std::ifstream stream(std::filesystem::path(MARROW_FUZZ_FILES) / "seeds/saved" / name, std::ios::binary);
  const std::vector<char> text{std::istreambuf_iterator<char>(stream), {}};
  REQUIRE(!text.empty());
  const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

void check_hero(Character hero) {
  const Rig rig = *hero.rig();
  CHECK(*hero.user() == 1);
  CHECK(*hero.position() == glm::vec2{10, 20});
  CHECK((hero.style()->layer == 3 && hero.style()->depth == 2));
  CHECK(*hero.physics_speed() == 0.5);
  CHECK(hero.skins()->front().name == "armor");

  const TrackState track = *hero.track();
  CHECK(track.clip == rig.find_clip("rest"));
  CHECK((track.time == 0.25 && track.fade_progress == 0.125 && track.tag == 11));
  CHECK(hero.tagged(10)->time == 0.75);
  CHECK(hero.queued(0, 0)->fade == 0.75);
  CHECK(hero.track(2)->weight == 0.5);

  const Overrides overrides = *hero.overrides();
  REQUIRE((overrides.bones.size() == 1 && overrides.slots.size() == 3 && overrides.constraints.size() == 1));
  CHECK((overrides.bones[0].values.rotation == 15.F && overrides.bones[0].values.priority == 2));
  CHECK(overrides.slots[0].values.image->texture == rig.pages()[1].texture);
  CHECK(overrides.slots[1].values.image->texture == 7);
  CHECK(hero.slot("probe")->name == "tip");
  CHECK(hero.constraint("reach")->bend_positive);
}

TEST_CASE("a character that was saved in version 1 opens") {
  World world;
  const Character hero = world.spawn(seed_names().rigs[0].value);
  const Result<Restored> restored = restore_state(hero, seed("character-1.bin"), seed_names());
  REQUIRE(restored);
  CHECK(restored->missing.empty());
  check_hero(hero);
}

TEST_CASE("a world that was saved in version 1 opens") {
  World world;
  const Result<Restored> restored = load_state(world, seed("world-1.bin"), seed_names());
  REQUIRE(restored);
  REQUIRE(restored->characters.size() == 3);
  CHECK(restored->missing.empty());
  const Character hero = restored->characters[0];
  check_hero(hero);
  CHECK(restored->characters[1].bone("root")->operator[](2) == hero.bone("lower")->operator[](2));
  CHECK(*restored->characters[2].pose_interval() == 3);

  const std::span<const Event> events = world.pending_events();
  REQUIRE(events.size() == 2);
  CHECK((events[0].character == hero && events[0].kind == EventKind::start && events[0].tag == 13));
  CHECK((!events[1].character && events[1].user == 4 && events[1].kind == EventKind::end && events[1].tag == 10));
  hero.play("busy");
  CHECK(hero.track()->fade == 0.75);
}

TEST_CASE("saved state that is cut short anywhere is refused") {
  const std::vector<std::byte> file = seed(GENERATE("world-1.bin", "character-1.bin"));
  World world;
  std::size_t refused = 0;
  for (std::size_t size = 0; size < file.size(); ++size)
    refused += load_state(world, std::span(file).first(size), seed_names()) ? 0U : 1U;
  CHECK(refused == file.size());
  CHECK(world.size() == 0);
}

TEST_CASE("saved state with damaged bytes is refused, or plays") {
  const std::vector<std::byte> file = seed(GENERATE("world-1.bin", "character-1.bin"));
  std::size_t played = 0;
  constexpr std::uint32_t tries = 500;
  for (std::uint32_t variant = 0; variant < tries; ++variant) {
    CAPTURE(variant);
    Dice dice(variant);
    std::vector<std::byte> damaged = file;
    for (std::uint32_t left = 1 + dice.below(3); left > 0; --left)
      damaged[dice.below(file.size())] = static_cast<std::byte>(dice.below(dice.one_in(2) ? 3 : 256));
    REQUIRE_NOTHROW(played += run(Kind::saved_state, damaged, variant).refusal.empty() ? 1U : 0U);
  }
  CHECK((played > tries / 10 && played < tries));
}

}  // namespace
}  // namespace marrow::fuzz
