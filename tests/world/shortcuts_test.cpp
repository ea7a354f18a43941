// Crowds take shortcuts that a character alone, or one that is asked about, does not. Each must change no bit.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory_resource>

#include "support/checks.hpp"
#include "support/random.hpp"
#include "support/rigs.hpp"
#include "world/data.hpp"
#include "world/validator.hpp"

namespace marrow::test {
namespace {

TEST_CASE("A character that is left alone plays like one whose tracks are touched in every frame") {
  const Rig rig = GENERATE(false, true) ? sample_rig("hero") : busy_rig();
  World left({.simd = each_simd()});
  World touched({.simd = left.simd()});
  const std::array twins{left.spawn(rig), touched.spawn(rig)};
  Random random(1);
  for (int scene = 0; scene < 12; ++scene) {
    const ClipInfo& clip = random.among(rig.clips());
    const PlayOptions options{.loop = !random.one_in(4),
                              .speed = random.between(0.5F, 3),
                              .from = random.one_in(2) ? 0 : 0.3 * clip.duration,
                              .stop_at = random.one_in(4) ? std::optional{1.0} : std::nullopt};
    const SkinId skin = random.among(rig.skins()).id;
    for (const Character twin : twins) ok(twin.play(clip.id, options));
    for (int frame = 0; frame < 40; ++frame) {
      CAPTURE(scene, frame);
      for (const Character twin : twins) {
        ok(twin.set_placement({{frame, scene}, {1, 1}, frame == 30 ? 20.F : 0.F}));
        if (frame == 20) ok(twin.set_skins({skin}));
      }
      ok(twins[1].set_speed(1));  // Any change to its tracks stops a character's fast clock.
      for (World* const world : {&left, &touched}) ok(world->update(0.05));
      REQUIRE(story(left.events()) == story(touched.events()));
      REQUIRE(drawing_of(left) == drawing_of(touched));
    }
    const auto time_of = [](Character twin) { return twin.track(0) ? twin.track(0)->time : -1; };
    CHECK(time_of(twins[0]) == time_of(twins[1]));
  }
}

/// Gives each of 40 characters its script, in a crowd and in a world of its own, and compares them in every frame.
template <class Script>
void check_crowd_equals_each_alone(const Rig& rig, Script script) {
  World world({.simd = each_simd()});
  std::vector<World> own_worlds;
  std::vector<std::array<Character, 2>> twins;
  while (twins.size() < 40)
    twins.push_back({world.spawn(rig), own_worlds.emplace_back(WorldOptions{.simd = world.simd()}).spawn(rig)});
  for (int frame = 0; frame < 14; ++frame) {
    for (std::size_t number = 0; number < twins.size(); ++number) {
      for (const Character twin : twins[number]) script(twin, static_cast<double>(number), frame);
      ok(own_worlds[number].update(0.04));
    }
    ok(world.update(0.04));
    for (std::size_t number = 0; number < twins.size(); ++number) {
      CAPTURE(frame, number);
      REQUIRE(pose_of(twins[number][0]) == pose_of(twins[number][1]));
      REQUIRE(drawing_of(world, twins[number][0]) == drawing_of(own_worlds[number]));
    }
  }
}

TEST_CASE("Characters that mix the same clips, at their own times and weights, equal themselves alone") {
  const Rig rig = busy_rig();
  const std::vector<BoneId> mask = rig.subtree("hip");
  check_crowd_equals_each_alone(rig, [&mask](Character character, double number, int frame) {
    if (frame == 0) ok(character.play("sway", {.loop = true, .time = 0.02 * number}));
    if (frame == 2) {
      ok(character.play("twist", {.loop = true, .fade = 0.1 + 0.01 * number, .time = 0.017 * number}));
      ok(character.play("sway", {.track = 1, .weight = number / 39, .additive = true, .mask = mask}));
    }
    if (frame == 5) ok(character.play("sway", {.fade = 0.2, .attachment_threshold = number / 39}));
  });
}

TEST_CASE("Channels of any length, with the same timing or not, sample alike in a crowd and alone") {
  const int count = GENERATE(2, 5, 8, 9, 16, 17, 30, 100);
  const auto keys = [count](double bend) {
    std::string list;
    for (int key = 0; key < count; ++key) {
      const auto at = [=](double part) { return std::to_string((key + part) / (count - 1)); };
      const std::string value = std::to_string(50 * std::sin(key));
      const std::string curve = at(bend) + ", 9, " + at(0.8) + ", -9";
      list += fill(R"({"time": )" + at(0) + R"(, "value": $, "x": $, "y": 1, "curve": [)", value);
      list += fill(key + 1 < count ? "$, $]}, " : "$, $]}", curve);
    }
    return list;
  };
  const Rig rig = make_rig(R"("bones": [{"name": "root"}], "animations": {"it": {"bones": {"root": {"translate": [)" +
                               keys(0.1) + R"(], "rotate": [)" + keys(0.4) + "]}}}}",
                           "4.2", {.short_keys = GENERATE(false, true)});
  check_crowd_equals_each_alone(rig, [](Character character, double number, int frame) {
    if (frame == 0) ok(character.play("it", {.loop = number < 30, .time = number / 41}));
  });
}

TEST_CASE("A draw with no view follows spawning, despawning, regrouping and changes of style like one with a view") {
  const std::array rigs{sample_rig("mob"), busy_rig()};
  World world({.simd = each_simd()});
  Random random(2);
  const auto random_style = [&random] {
    return Style{
        .layer = random.one_in(30) ? 0U : 1U, .order = random.one_in(30) ? -1 : 0, .visible = !random.one_in(6)};
  };
  const auto spawn = [&] {
    const Rig rig = random.among(rigs);
    const Character character = world.spawn(rig, {.position = random.point(500), .style = random_style()});
    ok(character.play(random.among(rig.clips()).id, {.loop = true}));
    return character;
  };
  std::vector<Character> crowd;
  DrawList list;
  for (int frame = 0; frame < 100; ++frame) {
    CAPTURE(frame);
    crowd.push_back(spawn());
    Character& replaced = crowd[random.below(crowd.size())];
    ok(replaced.despawn());
    replaced = spawn();
    if (random.one_in(10)) ok(random.among(crowd).set_style(random_style()));
    if (!random.one_in(4)) ok(world.update(0.02));
    ok(world.draw(list));
    REQUIRE(drawing_of(list) == drawing_of(world, ViewOptions{}));
  }
}

/// One mesh, with enough triangles for whole cache lines of indices.
Rig strip_rig() {
  std::string points = "0, 0, 0, 1";
  std::string triangles;
  for (int last = 2; last < 151; ++last) {
    points += fill(", $, 0", std::to_string(last));
    for (const int corner : {last, last - 1, last - 2})
      triangles += (triangles.empty() ? "" : ", ") + std::to_string(corner);
  }
  return make_rig(fill(R"("bones": [{"name": "root"}], "slots": [{"name": "s", "bone": "root", "attachment": "a"}],
                          "skins": [{"name": "default", "attachments": {"s": {"a": {
                            "type": "mesh", "uvs": [$], "vertices": [$], "triangles": [)",
                       points) +
                  triangles + "]}}}}]");
}

TEST_CASE("A frame too large for the caches has the same indices at any address, and touches nothing beyond them") {
  const IndexType type = GENERATE(IndexType::uint16, IndexType::uint32);
  const Rig rig = strip_rig();
  World world({.simd = each_simd()});
  detail::Access::data(world)->streaming = {};
  while (world.size() < 16 * 88 + 5) world.spawn(rig);
  DrawList list;
  ok(world.prepare(list, {.index_type = type}));
  REQUIRE(list.vertex_bytes() > simd::Streaming{}.cached_bytes);

  constexpr std::byte untouched{0xA5};
  std::vector<std::byte> vertices(list.vertex_bytes());
  const auto indices_at = [&](std::ptrdiff_t offset) {
    std::vector<std::byte> bytes(list.index_bytes() + 128, untouched);
    const auto first = bytes.begin() + offset;
    const auto end = first + static_cast<std::ptrdiff_t>(list.index_bytes());
    ok(world.write(list, vertices, {first, end}));
    CHECK(std::count(bytes.begin(), first, untouched) + std::count(end, bytes.end(), untouched) == 128);
    return std::vector(first, end);
  };
  // Only aligned indices can bypass the caches.
  const std::vector<std::byte> expected = indices_at(1);
  CHECK(expected[expected.size() - draw::size_of(type)] ==
        static_cast<std::byte>(list.batches().back().vertex_count - 3));
  for (const std::ptrdiff_t offset : {0, 4, 60}) CHECK((indices_at(offset) == expected));
}

TEST_CASE("A rig that is loaded where a freed one lay is drawn with its own triangles") {
  std::vector<std::byte> bytes(std::size_t{1} << 20U);
  World world({.simd = each_simd()});
  for (const std::uint32_t last : {2U, 3U}) {
    std::pmr::monotonic_buffer_resource same_place(bytes.data(), bytes.size());
    const Rig rig = make_rig(fill(R"("bones": [{"name": "root"}],
      "slots": [{"name": "s", "bone": "root", "attachment": "a"}],
      "skins": [{"name": "default", "attachments": {"s": {"a": {
        "type": "mesh", "uvs": [0, 0, 0, 1, 1, 1, 1, 0], "vertices": [0, 0, 0, 1, 1, 1, 1, 0], "triangles": [0, 1, $]}}}}])",
                                  std::to_string(last)),
                             "4.2", {.memory = &same_place});
    world.spawn(rig);
    for (int frame = 0; frame < 2; ++frame)
      CHECK(std::ranges::equal(drawing_of(world).indices, std::array{0U, 1U, last}));
    world.release(rig);
    ok(world.update(0));
  }
}

TEST_CASE("Items are written only within their own ranges, whatever the sizes of their meshes") {
  const int vertices = GENERATE(range(3, 20));
  std::string points = "0, 0";
  for (int vertex = 1; vertex < vertices; ++vertex) points += fill(", $, 1", std::to_string(vertex));
  const std::string mesh = fill(R"({"type": "mesh", "uvs": [$], "vertices": [$], "triangles": [0, 1, 2]})", points);
  const Rig rig = make_rig(fill(R"("bones": [{"name": "root"}],
    "slots": [{"name": "s", "bone": "root", "attachment": "a"}, {"name": "t", "bone": "root", "attachment": "a"}],
    "skins": [{"name": "default", "attachments": {"s": {"a": $}, "t": {"a": $}}}])",
                                mesh));
  World world({.simd = each_simd()});
  const int count = GENERATE(1, 5);
  for (int i = 0; i < count; ++i) world.spawn(rig, {.position = {100 * i, 0}});
  DrawList list;
  ok(world.prepare(list));
  constexpr std::byte untouched{0xA5};
  constexpr std::ptrdiff_t spare = 256;
  std::vector<std::byte> bytes(list.vertex_bytes() + spare, untouched);
  std::vector<std::byte> indices(list.index_bytes());
  ok(world.write(list, bytes, indices));
  CHECK(std::count(bytes.end() - spare, bytes.end(), untouched) == spare);

  std::vector<Vertex> written(list.vertex_count());
  std::memcpy(written.data(), bytes.data(), list.vertex_bytes());
  std::vector<glm::vec2> expected;
  for (int mesh_number = 0; mesh_number < 2 * count; ++mesh_number) {
    for (int vertex = 0; vertex < vertices; ++vertex)
      expected.emplace_back(mesh_number / 2 * 100 + vertex, std::min(vertex, 1));
  }
  CHECK(std::ranges::equal(written, expected, {}, [](const Vertex& vertex) { return glm::vec2{vertex.position}; }));
}

TEST_CASE("A large frame of several rigs, with deforms at any offset, equals one written item by item") {
  const std::string offset = GENERATE("0", "3", "17");
  std::string points = "0, 0";
  for (int vertex = 1; vertex < 21; ++vertex) points += fill(", $, 1$", std::to_string(vertex));
  const Rig deformed = make_rig(fill(R"("bones": [{"name": "root"}],
    "slots": [{"name": "s", "bone": "root", "attachment": "a"}],
    "skins": [{"name": "default", "attachments": {"s": {"a": {
      "type": "mesh", "uvs": [$], "vertices": [$], "triangles": [0, 10, 20]}}}}],)",
                                     points) +
                                fill(R"("animations": {"bulge": {"attachments": {"default": {"s": {"a": {"deform": [
      {"offset": $, "vertices": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18]},
      {"time": 1, "offset": 15, "vertices": [-4, 4]}]}}}}}})",
                                     offset));
  const std::array rigs{strip_rig(), deformed, sample_rig("hero")};
  World world({.simd = each_simd()});
  detail::Access::data(world)->streaming = {.interleaves = offset != "3"};
  World one_by_one({.simd = world.simd()});
  world::turn_off_shortcuts(one_by_one);
  for (World* const each : {&world, &one_by_one}) {
    for (std::size_t i = 0; i < 1800; ++i) {
      const Rig& rig = rigs[i % rigs.size()];
      const Character character = each->spawn(rig);
      if (!rig.clips().empty()) ok(character.play(rig.clips()[0].id));
    }
    ok(each->update(0.25));
  }
  DrawList list;
  ok(world.draw(list));
  REQUIRE(list.vertex_bytes() > simd::Streaming{}.cached_bytes);
  const Drawing drawing = drawing_of(list);
  CHECK((drawing == drawing_of(one_by_one)));

  // A query deforms with plain loops.
  const std::span<const glm::vec2> shape = answer(world.characters()[1].shape("s")).points;
  CHECK(std::ranges::equal(shape, std::span{drawing.positions}.subspan(151, 21)));
}

}  // namespace
}  // namespace marrow::test
