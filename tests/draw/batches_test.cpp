// Batches, vertex layouts, and writing into the caller's buffers.
#include <algorithm>
#include <cstring>

#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

/// One square from this region of the test atlas.
Rig square(std::string_view region, std::string_view blend = "normal", std::string_view version = "4.2") {
  const char* skins =
      version.starts_with("2")
          ? R"("skins": {"default": {"s": {"it": {"path": "$", "width": 2, "height": 2}}}})"
          : R"("skins": [{"name": "default", "attachments": {"s": {"it": {"path": "$", "width": 2, "height": 2}}}}])";
  return make_rig(fill(R"("bones": [{"name": "root"}],
                          "slots": [{"name": "s", "bone": "root", "attachment": "it", "blend": "$"}], )",
                       blend) +
                      fill(skins, region),
                  version);
}

template <class T>
T read(std::span<const std::byte> bytes, std::size_t offset) {
  T value{};
  std::memcpy(&value, bytes.subspan(offset, sizeof(T)).data(), sizeof(T));
  return value;
}

struct Stage {
  World world{{.simd = each_simd()}};
  DrawList list;

  /// Draws, and gives the number of squares in each batch.
  std::vector<int> batch_sizes(const DrawOptions& options = {}) {
    ok(world.draw(list, options));
    std::vector<int> sizes;
    for (const Batch& batch : list.batches()) sizes.push_back(static_cast<int>(batch.index_count / 6));
    return sizes;
  }
};

TEST_CASE_METHOD(Stage, "Rigs of every version share one world and one batch") {
  std::vector<glm::vec2> corners;
  for (const char* version : {"4.3", "4.2", "4.1", "4.0", "3.8.99", "3.7", "3.6", "3.5", "3.3", "2.1.27"}) {
    corners.emplace_back(5 * corners.size(), 0);
    world.spawn(square("b", "normal", version), {.position = corners.back() + 1.0F});
  }
  CHECK(batch_sizes() == std::vector{10});
  for (const glm::vec2 corner : corners) CHECK(drawing_of(list).uv_at(corner) == Near{0.5, 0.6});
}

TEST_CASE_METHOD(Stage, "A batch ends at another material, blend mode, kind of alpha or texture") {
  world.spawn(square("a"));
  world.spawn(square("b"));
  world.spawn(square("other"));
  world.spawn(square("other", "multiply"));
  world.spawn(square("other", "screen"));
  world.spawn(square("p", "screen"));
  world.spawn(square("a"), {.style = {.material = 7}});
  ok(world.update(0));
  REQUIRE(batch_sizes() == std::vector{2, 1, 1, 1, 1, 1});

  const std::span<const Batch> batches = list.batches();
  CHECK((batches[0].textures[0] == straight_page && batches[1].textures[0] == other_page));
  CHECK((batches[2].blend == Blend::multiply && batches[3].blend == Blend::screen));
  CHECK((!batches[3].premultiplied && batches[4].premultiplied && batches[5].material == 7));
  const BatchBreaks breaks = world.profile().breaks;
  CHECK(std::vector{breaks.material, breaks.blend, breaks.texture, breaks.index_range} == std::vector{1U, 3U, 1U, 0U});
}

TEST_CASE_METHOD(Stage, "A batch holds several textures, and each vertex names its own") {
  const Rig rig = square("b");
  const std::vector<Texture> textures{11, 12, 11, 13, 12, 14, 11};
  for (const Texture texture : textures) ok(world.spawn(rig).override_slot("s", {.image = Image{texture}}));
  ok(world.update(0));
  const VertexLayout layout = packed_layout({.texture_index = true});
  CHECK(batch_sizes({.layout = layout, .textures_per_batch = max_batch_textures}) == std::vector{7});
  CHECK(batch_sizes({.layout = layout, .textures_per_batch = 3}) == std::vector{5, 2});

  for (const Batch& batch : list.batches()) {
    for (std::size_t vertex = batch.first_vertex; vertex < batch.first_vertex + batch.vertex_count; ++vertex) {
      const auto index = read<std::uint8_t>(list.vertices<std::byte>(), vertex * layout.stride + layout.texture_index);
      REQUIRE(index < batch.texture_count);
      CHECK(batch.textures[index] == textures[vertex / 4]);
    }
  }
}

TEST_CASE_METHOD(Stage, "Additive slots join normal batches, on premultiplied pages only") {
  for (const char* region : {"p", "a"}) {
    for (const char* blend : {"normal", "additive"}) world.spawn(square(region, blend));
  }
  CHECK(batch_sizes() == std::vector{1, 1, 1, 1});
  REQUIRE(batch_sizes({.merge_additive = true}) == std::vector{2, 1, 1});
  CHECK(list.batches()[0].blend == Blend::normal);
  const std::vector<std::uint32_t> colors = drawing_of(list).colors;
  CHECK(std::vector{colors[0], colors[4], colors[12]} == std::vector{0xffffffffU, 0xffffff00U, 0xffffffffU});
}

TEST_CASE_METHOD(Stage, "16-bit indices split a large batch, and 32-bit ones do not") {
  const Rig rig = square("b");
  for (int i = 0; i < 17'000; ++i) world.spawn(rig, {.position = {i, 0}});
  CHECK(batch_sizes({.index_type = IndexType::uint32}) == std::vector{17'000});
  CHECK(list.index_bytes() == 4 * list.index_count());
  const Drawing wide = drawing_of(list);
  ok(world.update(0));
  CHECK(batch_sizes().size() == 2);
  CHECK(world.profile().breaks.index_range == 1);
  CHECK(drawing_of(list) == wide);
}

TEST_CASE_METHOD(Stage, "Absolute indices count from the start of the buffer, as far as their type can") {
  const Rig rig = square("b");
  const auto add = [&](std::uint32_t material) { world.spawn(rig, {.style = {.material = material}}); };
  for (std::uint32_t i = 0; i < 16'383; ++i) add(i / 10'000);
  CHECK(batch_sizes() == std::vector{10'000, 6'383});
  const Drawing relative = drawing_of(list);
  CHECK(batch_sizes({.absolute_indices = true}) == std::vector{10'000, 6'383});
  CHECK(std::ranges::max(list.indices()) == 65'531);
  CHECK(drawing_of(list) == relative);

  add(2);
  CHECK(world.draw(list, {.absolute_indices = true}) == Status::too_small);
  CHECK(list.batches().empty());
  add(2);
  CHECK(batch_sizes({.index_type = IndexType::uint32, .absolute_indices = true}).size() == 3);
  CHECK(std::ranges::max(list.indices<std::uint32_t>()) == 65'539);
}

/// Characters enough for a full block and a narrow one, with meshes, clipping and three pages.
struct BusyStage : Stage {
  BusyStage() {
    const Rig rig = busy_rig();
    for (int i = 0; i < 19; ++i) {
      crowd.push_back(world.spawn(rig, {.position = {1000 + 20 * i, -500}}));
      ok(crowd.back().play("sway", {.time = i / 20.0}));
      if (i % 3 == 0) ok(crowd.back().set_skins({"red"}));
    }
    ok(world.update(0));
  }

  std::vector<Character> crowd;
};

TEST_CASE_METHOD(BusyStage, "Every packed layout holds the same vertices, within its stated error") {
  const Drawing expected = drawing_of(world);
  const glm::vec2 origin{1200, -500};
  constexpr float unit = 0.25F;
  for (std::uint32_t bits = 0; bits < 24; ++bits) {
    const VertexFormat format{bits / 8, (bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
    const VertexLayout layout = packed_layout(format);
    CAPTURE(format.colors, format.short_position, format.short_uv, format.texture_index);
    ok(world.draw(list, {.layout = layout, .origin = origin, .unit = unit}));
    CHECK(list.options().layout == layout);
    CHECK(list.vertex_bytes() == layout.stride * expected.positions.size());
    CHECK(list.lost_tint() == (format.colors < 2));

    Drawing got;
    for (std::size_t i = 0; i < list.vertex_count(); ++i) {
      const auto vertex = list.vertices<std::byte>().subspan(i * layout.stride);
      got.positions.push_back(format.short_position
                                  ? origin + unit * glm::vec2(read<glm::vec<2, std::int16_t>>(vertex, 0))
                                  : read<glm::vec2>(vertex, 0));
      got.uvs.push_back(format.short_uv ? glm::vec2(read<glm::vec<2, std::uint16_t>>(vertex, layout.uv)) / 65535.0F
                                        : read<glm::vec2>(vertex, layout.uv));
      if (format.colors > 0) got.colors.push_back(color_of(read<decltype(Vertex::color)>(vertex, layout.color)));
    }
    CHECK(got.positions == Near(expected.positions).within(format.short_position ? unit / 2 : 0));
    CHECK(got.uvs == Near(expected.uvs));
    if (format.colors > 0) CHECK(got.colors == expected.colors);
  }
}

TEST_CASE_METHOD(BusyStage, "Writing fills an engine's own vertices, and touches no other byte") {
  constexpr std::byte untouched{0xa5};
  const VertexLayout layout{.stride = 31, .position = 19, .uv = 1, .color = 12};
  DrawList plain;
  ok(world.draw(plain));
  ok(world.prepare(list, {.layout = layout}));

  std::vector<std::byte> expected(list.vertex_bytes() + 64, untouched);
  std::vector<std::byte> vertices = expected;
  for (std::size_t i = 0; i < plain.vertex_count(); ++i) {
    const Vertex& vertex = plain.vertices()[i];
    std::memcpy(&expected[i * layout.stride + layout.position], &vertex.position, sizeof vertex.position);
    std::memcpy(&expected[i * layout.stride + layout.uv], &vertex.uv, sizeof vertex.uv);
    std::memcpy(&expected[i * layout.stride + layout.color], &vertex.color, sizeof vertex.color);
  }
  std::vector<std::byte> indices(list.index_bytes() + 64, untouched);
  ok(world.write(list, vertices, indices));
  CHECK((vertices == expected));
  CHECK(std::ranges::equal(std::span(indices).first(list.index_bytes()), plain.indices<std::byte>()));
  CHECK(std::ranges::count(std::span(indices).last(64), untouched) == 64);
}

TEST_CASE_METHOD(BusyStage, "Writing needs room, and a world that has not changed") {
  ok(world.prepare(list));
  std::vector<std::byte> vertices(list.vertex_bytes());
  std::vector<std::byte> indices(list.index_bytes());
  CHECK(world.write(list, std::span(vertices).subspan(1), indices) == Status::too_small);
  CHECK(world.write(list, vertices, std::span(indices).subspan(1)) == Status::too_small);
  CHECK(world.write(list, vertices, indices) == Status::ok);

  SECTION("By an update") { ok(world.update(0)); }
  SECTION("By a pose") { ok(crowd[0].pose()); }
  SECTION("By a spawn") { world.spawn(square("a")); }
  SECTION("By a despawn") { ok(crowd[0].despawn()); }
  SECTION("Into another") { world = World(); }
  CHECK(world.write(list, vertices, indices) == Status::outdated);
}

TEST_CASE_METHOD(BusyStage, "Slot ranges tile the buffers, in draw order") {
  ok(world.draw(list));
  CHECK(list.slots().empty());
  ok(world.draw(list, {.list_slots = true}));
  const Drawing drawing = drawing_of(list);
  std::uint32_t vertices = 0;
  std::uint32_t indices = 0;
  for (const SlotRange& range : list.slots()) {
    REQUIRE((range.first_vertex == vertices && range.first_index == indices));
    vertices += range.vertex_count;
    indices += range.index_count;
    CHECK(range.texture == list.batches()[range.batch].textures[0]);
    CHECK(std::ranges::all_of(std::span(drawing.indices).subspan(range.first_index, range.index_count),
                              [&](std::uint32_t index) { return range.first_vertex <= index && index < vertices; }));
  }
  CHECK((vertices == list.vertex_count() && indices == list.index_count()));
  CHECK((list.slots().front().character == crowd.front() && list.slots().back().character == crowd.back()));
}

TEST_CASE_METHOD(Stage, "A short position that does not fit is clamped and reported") {
  const Character character = world.spawn(square("b"), {.position = {32'766, -32'766}});
  const DrawOptions options{.layout = packed_layout({.colors = 0, .short_position = true, .short_uv = true}),
                            .unit = 1};
  CHECK(world.draw(list, options) == Status::ok);
  CHECK(list.vertex_bytes() == 4 * 8);
  CHECK(!list.lost_tint());

  ok(character.set_position({40'000, 0}));
  ok(world.update(0));
  CHECK(world.draw(list, options) == Status::overflow);
  CHECK(list.vertices<std::int16_t>()[0] == 32'767);
}

TEST_CASE_METHOD(Stage, "Draw options that make no sense are refused") {
  world.spawn(square("b"));
  for (const DrawOptions& options : std::vector<DrawOptions>{
           {.layout = {.stride = 19}},
           {.layout = {.position = UINT32_MAX - 3}},
           {.layout = {.format = {.colors = 3}, .stride = 64}},
           {.textures_per_batch = 0},
           {.textures_per_batch = 2},
           {.layout = packed_layout({.texture_index = true}), .textures_per_batch = max_batch_textures + 1},
           {.layout = packed_layout({.colors = 0}), .merge_additive = true},
           {.layout = packed_layout({.short_position = true}), .unit = 0},
           {.layout = packed_layout({.short_position = true}), .origin = {NAN, 0}},
       }) {
    CAPTURE(options.layout.stride, options.layout.position, options.textures_per_batch, options.unit);
    CHECK(world.draw(list, options) == Status::bad_argument);
  }
}

}  // namespace
}  // namespace marrow::test
