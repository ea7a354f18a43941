#include "marrow/save.hpp"

#include <array>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "save/file.hpp"
#include "support/checks.hpp"
#include "support/commands.hpp"
#include "support/files.hpp"
#include "support/rigs.hpp"
#include "world/validator.hpp"

namespace marrow::test {
namespace {

using Bytes = std::vector<std::byte>;

template <class T>
T value_of(const Result<T>& result) {
  if (!result) FAIL(result.error().message);
  return *result;
}

template <class T>
void check_refused(const Result<T>& result, std::string_view cause) {
  CAPTURE(result.error().message, cause);
  CHECK(result.error().message.find(cause) != std::string::npos);
}

std::set<std::string> names_of(const std::vector<Missing>& missing) {
  constexpr std::array kinds{"rig", "bone", "slot", "constraint", "clip", "skin", "attachment", "texture", "ease"};
  std::set<std::string> names;
  for (const Missing& each : missing) names.insert(kinds.at(static_cast<std::size_t>(each.kind)) + (" " + each.name));
  CHECK(names.size() == missing.size());
  return names;
}

std::string events_of(const World& world, Character character) {
  std::vector<Event> own;
  for (const Event& event : world.events()) {
    if (event.character == character) own.push_back(event);
  }
  return story(own);
}

SaveNames names_with(const Rig& rig) {
  return {.rigs = {{"rig", rig}}, .textures = {{"zero", 0}, {"one", 1}, {"two", 2}}};
}

/// Its inner IK constraint reads bones as the outer one left them in the frame before.
Rig classic_rig() {
  return make_rig(R"(
    "bones": [{"name": "root"}, {"name": "a", "parent": "root", "length": 20},
              {"name": "b", "parent": "a", "x": 20, "length": 20}, {"name": "c", "parent": "b", "x": 20, "length": 9},
              {"name": "goal", "parent": "root", "x": 25, "y": 10}],
    "slots": [{"name": "s", "bone": "c", "attachment": "a"}],
    "ik": [{"name": "inner", "bones": ["c"], "target": "goal", "mix": 0.5},
           {"name": "outer", "bones": ["a", "b"], "target": "goal", "mix": 0.7}],
    "skins": {"default": {"s": {"a": {"width": 5, "height": 5}}}},
    "animations": {
      "one": {"bones": {"goal": {"translate": [{"time": 0, "x": 0, "y": 0}, {"time": 1, "x": -30, "y": 9}]}}},
      "two": {"bones": {"a": {"rotate": [{"time": 0, "angle": 170}, {"time": 1, "angle": 200}]}}}})",
                  "2.1.27");
}

/// One frame of seeded commands, and its update.
void play_frame(World& world, const std::vector<Character>& crowd, std::uint32_t seed, bool update = true) {
  Random random(seed);
  for (const Character character : crowd) {
    if (random.one_in(2)) random_command(character, random.below(1U << 30U));
    if (random.one_in(20)) ok(character.set_physics_speed(random.between(0, 2)));
  }
  const Character rider = random.among(crowd);
  const Character mount = random.among(crowd);
  const BoneId bone = random.among(answer(mount.rig()).bones()).id;
  if (random.one_in(3)) rider.attach(mount, bone);
  if (random.one_in(15)) ok(rider.detach());
  if (update) ok(world.update(random_seconds(random)));
}

TEST_CASE("a loaded world goes on bit for bit, with the same rig loaded again") {
  const Simd simd = each_simd();
  for (std::uint32_t seed = 0; seed < 8000; seed += 1000) {
    CAPTURE(seed);
    const auto load = [seed] { return seed < 6000 ? busy_rig() : classic_rig(); };
    const Rig rig = load();
    World world({.y_down = seed % 3 == 1, .simd = simd});
    ok(world.set_fade(rig, 0.3));
    std::vector<Character> crowd(5);
    for (Character& character : crowd) character = world.spawn(rig);
    for (std::uint32_t frame = 0; frame < 30; ++frame) play_frame(world, crowd, seed + frame, frame < 29);
    const Bytes bytes = value_of(save_state(world, names_with(rig)));

    const SaveNames names = names_with(load());
    World other({.y_down = seed % 3 == 1, .simd = simd});
    const Restored restored = value_of(load_state(other, bytes, names));
    CHECK(restored.missing.empty());
    REQUIRE(world::validate(other).empty());
    for (World* const each : {&world, &other}) ok(each->update(0.02));
    for (std::uint32_t frame = 30; frame < 50; ++frame) {
      CAPTURE(frame);
      for (std::size_t at = 0; at < crowd.size(); ++at) {
        REQUIRE(pose_of(restored.characters[at]) == pose_of(crowd[at]));
        REQUIRE(events_of(other, restored.characters[at]) == events_of(world, crowd[at]));
        REQUIRE(answer(restored.characters[at].root_motion()) == answer(crowd[at].root_motion()));
      }
      REQUIRE((drawing_of(other) == drawing_of(world)));
      play_frame(world, crowd, seed + frame);
      play_frame(other, restored.characters, seed + frame);
    }
    REQUIRE(world::validate(other).empty());
  }
}

TEST_CASE("a restored character goes on bit for bit, whatever it was doing before") {
  const Rig rig = busy_rig();
  const SaveNames names = names_with(rig);
  for (std::uint32_t seed = 0; seed < 20'000; seed += 1000) {
    CAPTURE(seed);
    World world;
    World other;
    const Character hero = world.spawn(rig, {.user = 5});
    const Character copy = other.spawn(rig);
    for (std::uint32_t frame = 0; frame < 30; ++frame) {
      play_frame(world, {hero}, seed + frame);
      play_frame(other, {copy}, seed + frame + 500, frame < 29);
    }
    const Bytes bytes = value_of(save_state(hero, names));
    CHECK(value_of(restore_state(copy, bytes, names)).missing.empty());
    CHECK(value_of(save_state(copy, names)) == bytes);
    REQUIRE(world::validate(other).empty());
    for (std::uint32_t frame = 30; frame < 45; ++frame) {
      play_frame(world, {hero}, seed + frame);
      play_frame(other, {copy}, seed + frame);
      REQUIRE(pose_of(copy) == pose_of(hero));
      REQUIRE(story(other.events()) == story(world.events()));
      REQUIRE((drawing_of(other) == drawing_of(world)));
    }
  }
}

TEST_CASE("a made skin is worn again if it is supplied, and reported if not") {
  Solo solo(busy_rig());
  const Skin skin = value_of(make_skin(solo.rig, "mine", {.skins = {"red"}}));
  ok(solo.hero.set_skins({skin}));
  solo.step(0);
  SaveNames names = names_with(solo.rig);
  const Bytes bytes = value_of(save_state(solo.world, names));

  World without;
  const Restored partly = value_of(load_state(without, bytes, names));
  REQUIRE(partly.missing.size() == 1);
  CHECK((partly.missing[0].kind == MissingKind::skin && partly.missing[0].name == "mine"));
  names.skins.push_back(skin);
  World with({.simd = solo.world.simd()});
  CHECK(value_of(load_state(with, bytes, names)).missing.empty());
  CHECK((drawing_of(with) == drawing_of(solo.world)));
}

TEST_CASE("a rig of 2.1 goes on bit for bit, though its nested IK reads the frame before") {
  Solo solo(classic_rig());
  ok(solo.hero.play("one"));
  solo.step(0.3);
  ok(solo.hero.play("two", {.fade = 1}));
  solo.step(0.3);
  World other({.simd = solo.world.simd()});
  const Character copy = other.spawn(solo.rig);
  value_of(restore_state(copy, value_of(save_state(solo.hero))));
  for (int frame = 0; frame < 5; ++frame) {
    solo.step(0.1);
    ok(other.update(0.1));
    REQUIRE(pose_of(copy) == pose_of(solo.hero));
  }
}

TEST_CASE("a character with a pose interval keeps its pose and its turn") {
  const SaveNames names = names_with(busy_rig());
  World world;
  for (int count = 0; count < 4; ++count) {
    const Character character = world.spawn(names.rigs[0].value);
    ok(character.play("sway", {.loop = true}));
    ok(character.set_pose_interval(4));
  }
  ok(world.spawn(names.rigs[0].value).attach(world.characters()[1], "head"));
  for (int frame = 0; frame < 6; ++frame) ok(world.update(0.05));
  World other;
  other.spawn(names.rigs[0].value).despawn();
  value_of(load_state(other, value_of(save_state(world, names)), names));
  for (int frame = 0; frame < 12; ++frame) {
    for (World* const each : {&world, &other}) {
      if (frame == 5) ok(each->characters()[0].set_pose_interval(3));
      ok(each->update(0.05));
    }
    for (std::size_t at = 0; at < world.size(); ++at)
      REQUIRE(pose_of(other.characters()[at]) == pose_of(world.characters()[at]));
    if (frame >= 3) REQUIRE((drawing_of(other) == drawing_of(world)));
  }
}

constexpr std::string_view editable = R"(
  "bones": [{"name": "root"}, {"name": "arm", "parent": "root", "x": 5}, {"name": "horn", "parent": "root", "y": 9}],
  "slots": [{"name": "hand", "bone": "arm", "attachment": "a"}, {"name": "hat", "bone": "horn"}],
  "ik": [{"name": "aim", "bones": ["horn"], "target": "arm", "mix": 0}],
  "skins": [{"name": "default", "attachments": {"hand": {"a": {"width": 1, "height": 1},
                                                         "b": {"width": 1, "height": 1}}}}, {"name": "gold"}],
  "animations": {"low": {"bones": {"arm": {"rotate": [{"value": 20}, {"time": 1, "value": 20}]}}},
                 "high": {"bones": {"arm": {"rotate": [{"value": 60}, {"time": 2, "value": 60}]}}}})";

Rig edited(std::initializer_list<std::array<std::string_view, 2>> changes) {
  std::string text(editable);
  for (const auto& [from, to] : changes) text = replaced(text, from, to);
  return make_rig(text);
}

double steep(double x) noexcept { return x * x * x; }

struct MidFade {
  MidFade() {
    ok(hero.play("low", {.loop = true}));
    ok(world.update(1.5));
    ok(hero.play("high", {.fade = 1, .tag = 9}));
    ok(world.update(0.25));
  }

  Rig rig = make_rig(editable);
  World world;
  World other;
  Character hero = world.spawn(rig);
};

TEST_CASE_METHOD(MidFade, "an edited rig takes up a fade where it was, with its own keys") {
  const Character copy = other.spawn(edited({{R"({"name": "root"},)", R"({"name": "root"}, {"name": "new"},)"},
                                             {"60", "100"},
                                             {R"("time": 2)", R"("time": 3)"}}));
  CHECK(value_of(restore_state(copy, value_of(save_state(hero)))).missing.empty());
  CHECK(angle_of(copy, "arm") == Near(40).within(1e-3));
  CHECK(answer(copy.track()).duration == 3);
  ok(other.update(0.25));
  CHECK(angle_of(copy, "arm") == Near(60).within(1e-3));
  CHECK(story(other.events()) == "complete low");
}

TEST_CASE("A clip whose mask has lost all its bones moves none") {
  const auto rig_with = [](std::string_view name) {
    return make_rig(fill(R"("bones": [{"name": "root"}, {"name": "$", "parent": "root"}],
      "animations": {"turn": {"bones": {"root": {"rotate": [{"value": 10}]}, "$": {"rotate": [{"value": 30}]}}}})",
                         name));
  };
  Solo solo(rig_with("arm"));
  ok(solo.hero.play("turn", {.mask = std::array{solo.rig.find_bone("arm")}}));
  const Character copy = solo.world.spawn(rig_with("wing"));
  value_of(restore_state(copy, value_of(save_state(solo.hero))));
  solo.step(0.1);
  CHECK(angle_of(solo.hero, "arm") == Near(30).within(1e-3));
  CHECK(angle_of(copy, "wing") == Near(0));
}

TEST_CASE_METHOD(MidFade, "a clip that is gone fades out, and its tag still ends") {
  const Character copy = other.spawn(edited({{"high", "tall"}}));
  CHECK(names_of(value_of(restore_state(copy, value_of(save_state(hero)))).missing) ==
        std::set<std::string>{"clip high"});
  CHECK(angle_of(copy, "arm") == Near(15).within(1e-3));
  int ends = 0;
  for (int frame = 0; frame < 10; ++frame) {
    ok(other.update(0.25));
    for (const Event& event : other.events()) ends += event.kind == EventKind::end && event.tag == 9 ? 1 : 0;
  }
  CHECK(ends == 1);
  CHECK(copy.track().error() == Status::absent);
}

TEST_CASE_METHOD(MidFade, "what is gone is reported once, and the rest is kept") {
  ok(hero.set_skins({"gold"}));
  ok(hero.queue("low", {.ease = steep}));
  ok(hero.override_bone("horn", {.rotation = 1}));
  ok(hero.override_bone("arm", {.position = glm::vec2{7, 8}}));
  ok(hero.override_slot("hat", {.hidden = true}));
  ok(hero.override_slot("hand", {.color = glm::vec4{0.5F}, .attachment = "b", .image = Image{77}}));
  ok(hero.override_constraint("aim", {.weight = 0.5F}));
  const Rig pet = make_rig(editable);
  const Character rider = world.spawn(rig);
  ok(rider.attach(hero, "horn"));
  ok(world.spawn(pet).attach(hero, "arm"));
  ok(world.update(0));
  const Bytes bytes = value_of(
      save_state(world, {.rigs = {{"hero", rig}, {"pet", pet}}, .textures = {{"gem", 77}}, .eases = {{"up", steep}}}));

  const Rig changed = edited({{"horn", "tusk"}, {"hat", "cap"}, {"aim", "look"}, {"gold", "tin"}, {"\"b\"", "\"p\""}});
  const Restored restored = value_of(load_state(other, bytes, {.rigs = {{"hero", changed}}}));
  CHECK(names_of(restored.missing) == std::set<std::string>{"rig pet", "bone horn", "slot hat", "constraint aim",
                                                            "skin gold", "attachment b", "texture gem", "ease up"});
  REQUIRE(restored.characters.size() == 3);
  CHECK(origin_of(restored.characters[0], "arm") == Near{7, 8});
  CHECK(answer(restored.characters[0].slot("hand")).color == glm::vec4{0.5F});
  CHECK(answer(restored.characters[1].position()) == Near{0, 9});
  CHECK_FALSE(restored.characters[2]);
  CHECK(world::validate(other).empty());
}

TEST_CASE_METHOD(MidFade, "textures are restored by their names, and the rig's own pages need none") {
  ok(hero.override_slot("hand", {.image = Image{77}}));
  ok(hero.override_slot("hat", {.image = Image{straight_page}}));
  const Bytes bytes = value_of(save_state(hero, {.textures = {{"gem", 77}}}));
  const Character copy = other.spawn(rig);
  value_of(restore_state(copy, bytes, {.textures = {{"gem", 88}}}));
  const Overrides overrides = answer(copy.overrides());
  REQUIRE(overrides.slots.size() == 2);
  CHECK(overrides.slots[0].values.image.value_or(Image{}).texture == 88);
  CHECK(overrides.slots[1].values.image.value_or(Image{}).texture == straight_page);
}

TEST_CASE_METHOD(MidFade, "saving names what it cannot save") {
  check_refused(save_state(Character{}), "does not exist");
  check_refused(save_state(world, {}), "SaveNames::rigs");
  check_refused(save_state(world, {.rigs = {{"a", rig}, {"a", rig}}}), "two rigs are named \"a\"");
  ok(hero.override_slot("hand", {.image = Image{77}}));
  check_refused(save_state(hero), "texture 77");
  ok(hero.clear_overrides());
  ok(hero.play("low", {.ease = steep}));
  check_refused(save_state(hero), "SaveNames::eases");
}

TEST_CASE_METHOD(MidFade, "a rider that is saved alone stands where it was, and one that is restored stays on") {
  const Character rider = world.spawn(rig, {.position = {1, 0}});
  ok(rider.attach(hero, "horn"));
  ok(world.update(0));
  const Character copy = other.spawn(rig);
  value_of(restore_state(copy, value_of(save_state(rider))));
  CHECK(answer(copy.position()) == Near{1, 9});
  value_of(restore_state(rider, value_of(save_state(hero))));
  CHECK(origin_of(rider, "root") == Near{1, 9});
  CHECK(answer(rider.track()).tag == 9);
}

TEST_CASE("in a world whose y runs the other way, springs start from rest") {
  const Rig rig = busy_rig();
  World world;
  const Character hero = world.spawn(rig, {.position = {3, 4}});
  for (int frame = 0; frame < 20; ++frame) ok(world.update(0.02));
  World other({.y_down = true});
  const Character copy = other.spawn(rig);
  value_of(restore_state(copy, value_of(save_state(hero))));
  CHECK(pose_of(copy) == pose_of(other.spawn(rig, {.position = {3, 4}})));
}

TEST_CASE_METHOD(MidFade, "a bad file is refused with its cause, and changes nothing") {
  const SaveNames names = names_with(rig);
  ok(world.spawn(rig).attach(hero, "arm"));
  const Bytes good = value_of(save_state(world, names));
  const auto with_byte = [&good](std::size_t at, int value) {
    Bytes bytes = good;
    bytes.resize(std::max(bytes.size(), at + 1));
    bytes[at] = static_cast<std::byte>(value);
    return bytes;
  };
  check_refused(load_state(other, {}, names), "is not Marrow's saved state");
  check_refused(load_state(other, with_byte(8, 2), names), "version is 2");
  check_refused(load_state(other, with_byte(15, 100), names), "more than the bytes that are left");
  check_refused(load_state(other, with_byte(good.size(), 0), names), "past its end");
  check_refused(load_state(other, std::span(good).first(good.size() - 1), names), "cut short");
  check_refused(load_state(other, good, names, {.max_characters = 1}), "the characters number more than 1");
  check_refused(restore_state(hero, good, names), "holds a world");
  CHECK(other.size() == 0);

  // Writing and reading share their checks.
  const auto check_edit = [&good](std::string_view cause, void (*edit)(save::SavedState&)) {
    save::SavedState state = value_of(save::decode(good, 9));
    edit(state);
    check_refused(save::encode(state), cause);
  };
  using State = save::SavedState;
  check_edit("rides on itself", [](State& state) { state.riders.push_back({.character = 0, .parent = 1}); });
  check_edit("two parents", [](State& state) { state.riders.push_back(state.riders[0]); });
  check_edit("a rider or its parent", [](State& state) { state.riders[0].parent = 2; });
  check_edit("a placement", [](State& state) { state.characters[0].placement.rotation = NAN; });
  check_edit("more than 16", [](State& state) { state.characters[0].tracks[0].playing.resize(17); });
  check_edit("out of order", [](State& state) { state.characters[0].tracks.push_back(state.characters[0].tracks[0]); });
}

}  // namespace
}  // namespace marrow::test
