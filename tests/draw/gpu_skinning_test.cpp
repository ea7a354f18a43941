// The data for GPU skinning, read as docs/renderers.md describes them. tests/renderers runs the real shader.
#include <bit>

#include "support/allocations.hpp"
#include "support/checks.hpp"
#include "support/commands.hpp"
#include "support/gpu_vertices.hpp"
#include "support/rigs.hpp"
#include "world/validator.hpp"

namespace marrow::test {
namespace {

template <class T>
T at(std::span<const std::byte> bytes, std::uint32_t address) {
  if ((std::uint64_t{address} + 1) * sizeof(T) > bytes.size()) FAIL("address " << address << " is out of range");
  T value;
  std::memcpy(&value, &bytes[address * sizeof(T)], sizeof value);
  return value;
}

WholeVertex shade(const DrawList& list, std::uint32_t id) {
  using Texel = std::array<std::uint32_t, 4>;
  using Pair = std::array<float, 2>;
  const std::span frame = list.vertices<std::byte>();
  const std::span geometry = list.gpu_geometry().bytes;
  const std::uint32_t in_chunk = id / 3 % 16;
  const auto chunk = at<Texel>(frame, id / 48);
  if (in_chunk >= chunk[3] >> 16U) return {};
  const auto record = at<Texel>(frame, chunk[0] + std::uint32_t(std::popcount(chunk[3] & ((2U << in_chunk) - 1))));
  const std::uint32_t triangle = record[0] + chunk[2] + in_chunk;
  const std::uint32_t kind = record[2] >> 28U & 3U;

  WholeVertex vertex{.light = record[1],
                     .dark = (record[2] & 0xFF'FFFFU) | (record[2] >> 30U) * 0xFF00'0000U,
                     .texture_index = record[2] >> 24U & 15U};
  Pair position{};
  if (kind == 2) {
    const std::uint32_t first = record[3] + 1 + 2U * at<std::array<std::uint16_t, 4>>(frame, triangle)[id % 3];
    position = at<Pair>(frame, first);
    vertex.uv = at<Pair>(frame, first + 1);
  } else {
    const auto corners = at<Texel>(geometry, triangle);
    const auto [u, v, first, count] = at<Texel>(geometry, corners[3] + corners[id % 3]);
    vertex.uv = {std::bit_cast<float>(u), std::bit_cast<float>(v)};
    if (kind == 1) position = at<Pair>(frame, record[3] + 1 + corners[id % 3]);
    for (std::uint32_t i = 0; kind == 0 && i < count; ++i) {
      const auto influence = at<Texel>(geometry, first + i);
      for (std::uint32_t column = 0; column < 3; ++column) {
        const auto [x, y] = at<Pair>(frame, chunk[1] + 3 * influence[3] + column);
        position = {position[0] + x * std::bit_cast<float>(influence[column]),
                    position[1] + y * std::bit_cast<float>(influence[column])};
      }
    }
  }
  vertex.position = {position[0], position[1],
                     kind == 0 ? std::bit_cast<float>(record[3]) : at<Pair>(frame, record[3])[0]};
  return vertex;
}

struct Stage {
  void check(DrawOptions options = {}, bool z = false) {
    options.layout = packed_layout({.colors = 2, .texture_index = true, .z = z});
    options.index_type = IndexType::uint32;
    ok(world.draw(written, options));
    options.gpu_skinning = true;
    ok(world.draw(skinned, options));
    CHECK(skinned.index_bytes() == 0);
    std::vector<WholeVertex> made;
    for (std::uint32_t id = 0; id < skinned.vertex_count(); ++id) made.push_back(shade(skinned, id));
    float size = 1;
    for (const Batch& batch : written.batches()) {
      for (const WholeVertex& corner : corners_of(written, batch))
        size = std::max({size, std::abs(corner.position[0]), std::abs(corner.position[1])});
    }
    check_same_triangles(written, skinned, made, 1e-5F * size);
  }

  ThreadPool pool{2};
  World world{{.executor = &pool}};
  DrawList written;
  DrawList skinned;
};

TEST_CASE_METHOD(Stage, "GPU skinning gives the same triangles whatever a game does", "[threads]") {
  if (GENERATE(false, true)) world::turn_off_shortcuts(world);
  const std::array rigs{busy_rig(), sample_rig("hero"), sample_rig("mob")};
  std::vector<Character> crowd;
  for (std::size_t i = 0; i < 40; ++i) crowd.push_back(world.spawn(rigs[i % 4 % 3], {.position = {i, i * 7 % 11}}));
  ok(crowd[1].attach(crowd[0], "head", {.draw_at = rigs[0].slots()[1].id}));
  const std::vector<Sprite> sprites(300, {.image = *test_atlas().image("stripped"), .position = {3, 4}});

  Random random(5);
  for (std::uint32_t frame = 0; frame < 24; ++frame) {
    for (std::uint32_t i = 0; i < crowd.size(); i += 1 + frame % 3) random_command(crowd[i], frame * 100 + i);
    ok(world.update(random_seconds(random)));
    View view;
    ok(world.look(view, {.sprites = sprites, .y_sorted_layers = frame % 2}));
    check({.view = &view, .textures_per_batch = frame % 4 + 1, .merge_additive = frame % 3 == 0, .z_step = 0.5F},
          frame % 5 == 0);
  }
}

TEST_CASE_METHOD(Stage, "A frame has each character's bones and chunks, and one set of records for those that match") {
  const Rig rig = make_rig(R"("bones": [{"name": "root"}, {"name": "unseen"}, {"name": "arm", "parent": "root"}],
    "slots": [{"name": "s", "bone": "arm", "attachment": "a"}, {"name": "t", "bone": "arm", "attachment": "b"}],
    "skins": [{"name": "default", "attachments": {"s": {"a": {"width": 2, "height": 2}}, "t": {"b": {"width": 2, "height": 2}}}}])");
  for (int i = 0; i < 10; ++i) world.spawn(rig, {.position = {i, 0}});
  check();
  CHECK(skinned.vertex_count() == 10 * 48);
  CHECK(skinned.vertex_bytes() == 10 * (16 + 24) + 2 * 16);
  CHECK(skinned.gpu_geometry().bytes.size() == 2 * (2 + 4 + 4) * 16);

  world.spawn(rig, {.style = {.tint = {1, 0, 0, 1}}});
  ok(world.draw(skinned, {.layout = packed_layout({.colors = 0}), .gpu_skinning = true}));
  CHECK(skinned.vertex_bytes() == 11 * (16 + 24) + 4 * 16 + 8);
  CHECK(skinned.lost_tint());
  CHECK(shade(skinned, 10 * 48).light == 0xFFFF'FFFF);
  CHECK(world.draw(skinned, {.list_slots = true, .gpu_skinning = true}) == Status::bad_argument);
}

TEST_CASE_METHOD(Stage, "A rig's geometry is added once, and a warm frame allocates nothing") {
  ok(world.spawn(busy_rig()).play("sway", {.loop = true}));
  const auto run = [&] {
    for (int frame = 0; frame < 300; ++frame) {
      world.update(0.125);
      world.draw(skinned, {.gpu_skinning = true});
    }
  };
  check();
  const GpuGeometry first = skinned.gpu_geometry();
  const std::vector bytes(first.bytes.begin(), first.bytes.end());
  run();
  const std::size_t before = heap_allocations();
  run();
  CHECK(heap_allocations() == before);
  CHECK(skinned.gpu_geometry().bytes.size() == bytes.size());

  world.spawn(sample_rig("mob"));
  check();
  CHECK(skinned.gpu_geometry().generation == first.generation);
  CHECK(std::ranges::equal(skinned.gpu_geometry().bytes.first(bytes.size()), bytes));
}

TEST_CASE_METHOD(Stage, "Rigs and made skins come and go, and their geometry does not pile up") {
  const Rig kept = sample_rig("hero");
  const Character hero = world.spawn(kept);
  for (int round = 1; round <= 60; ++round) {
    // Each is likely to be at the address of the one before, and has other vertices.
    const Rig rig = sample_rig("hero", {.scale = static_cast<float>(round)});
    world.spawn(rig);
    const SkinEntry sword{.slot = "weapon", .image = test_atlas().image("a"), .quad = Quad{.size = {round, 1}}};
    ok(hero.set_skins({*make_skin(kept, "made", {.entries = {sword}})}));
    ok(world.update(0));
    check();
    ok(hero.set_skins({}));
    world.release(rig);
    ok(world.update(0));
  }
  const std::size_t piled = skinned.gpu_geometry().bytes.size();
  for (int frame = 0; frame < 512; ++frame) ok(world.prepare(skinned, {.gpu_skinning = true}));
  CHECK(skinned.gpu_geometry().bytes.size() < piled / 50);
  check();
}

TEST_CASE_METHOD(Stage, "Rigs that share their meshes and a made skin keep their own texture coordinates") {
  const Rig rig = busy_rig();
  Atlas larger = test_atlas();
  for (Page& page : larger.pages) page.size *= 2;
  const Skin skin = *make_skin(rig, "made", {.skins = {"red", "tailed"}});
  for (const Rig& each : {rig, *with_atlas(rig, larger)}) {
    world.spawn(each);
    ok(world.spawn(each).set_skins({skin}));
  }
  ok(world.update(0));
  check();
}

TEST_CASE("A frame that a texture cannot hold is refused") {
  World world;
  View view;
  DrawList list;
  const std::vector<Sprite> sprites(700'000, {.image = *test_atlas().image("a")});
  ok(world.look(view, {.sprites = sprites}));
  CHECK(world.prepare(list, {.view = &view, .gpu_skinning = true}) == Status::too_small);
  CHECK(list.batches().empty());
  CHECK(list.vertex_bytes() == 0);
}

}  // namespace
}  // namespace marrow::test
