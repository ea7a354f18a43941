#include "raster/rasteriser.hpp"

#include <cmath>
#include <cstddef>
#include <random>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace marrow::raster {
namespace {

constexpr Pixel white{255, 255, 255, 255};
constexpr Pixel black{0, 0, 0, 255};

struct TintedVertex {
  glm::vec2 position;
  glm::vec2 uv{0};
  Pixel color = white;
  Pixel dark{};
};

/// Triangles made by hand, in one batch. A unit is a pixel, and y is down.
struct Mesh {
  std::vector<TintedVertex> vertices;
  std::vector<std::uint16_t> indices;
  Batch batch{};
  Textures textures{};

  [[nodiscard]] Picture over(Picture target) const {
    Batch whole = batch;
    whole.index_count = static_cast<std::uint32_t>(indices.size());
    const Buffers buffers{{&whole, 1},
                          {.layout = packed_layout({.colors = 2})},
                          std::as_bytes(std::span(vertices)),
                          std::as_bytes(std::span(indices))};
    draw(target, buffers, textures, {.area = {{0, 0}, target.size()}, .y_down = true});
    return target;
  }
};

Mesh quad(glm::vec2 min, glm::vec2 max, Pixel color = white, Pixel dark = {}) {
  Mesh mesh{{}, {0, 1, 2, 2, 3, 0}};
  for (const glm::vec2 uv : {glm::vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
    mesh.vertices.push_back({min + (max - min) * uv, uv, color, dark});
  }
  return mesh;
}

std::string coverage(const Picture& picture) {
  std::string rows;
  for (int y = 0; y < picture.size().y; ++y) {
    for (int x = 0; x < picture.size().x; ++x) rows += picture.at(x, y)[3] > 0 ? '#' : '.';
    rows += ' ';
  }
  return rows;
}

std::vector<int> reds(const Picture& picture) {
  std::vector<int> values;
  for (const Pixel pixel : picture.pixels()) values.push_back(pixel[0]);
  return values;
}

TEST_CASE("a centre on a top or left edge is covered, and one on a bottom or right edge is not") {
  CHECK(coverage(quad({0.5, 0.5}, {2.5, 2.5}).over(Picture({4, 3}))) == "##.. ##.. .... ");
  CHECK(coverage(quad({2.5, 0.5}, {0.5, 2.5}).over(Picture({4, 3}))) == "##.. ##.. .... ");
  CHECK(coverage(quad({0.51, 0.51}, {2.51, 2.51}).over(Picture({4, 3}))) == ".... .##. .##. ");
}

TEST_CASE("triangles that share edges cover each pixel once") {
  std::mt19937 random(1);
  for (int round = 0; round < 50; ++round) {
    // On half pixels, so that many edges run through centres.
    const glm::vec2 hub = glm::vec2{1 + random() % 31, 1 + random() % 31} / 2.0F;
    Mesh fan = quad({0, 0}, {16, 16}, {10, 0, 0, 255});
    fan.vertices.push_back({hub, {}, {10, 0, 0, 255}});
    fan.indices = {4, 0, 1, 4, 2, 1, 4, 2, 3, 4, 0, 3};
    fan.batch.blend = Blend::additive;
    CHECK(fan.over(Picture({16, 16})) == Picture({16, 16}, {10, 0, 0, 255}));
  }
}

TEST_CASE("triangles off the picture, flat or not finite do no harm") {
  CHECK(coverage(quad({-1e6, -1e6}, {1e6, 1}).over(Picture({2, 2}))) == "## .. ");
  for (const glm::vec2 corner : {glm::vec2{-5, -5}, {0, 2}, {NAN, 2}, {INFINITY, 2}}) {
    CHECK(coverage(quad({0, 0}, corner).over(Picture({2, 2}))) == ".. .. ");
  }
}

TEST_CASE("textures are filtered as their sampling says") {
  const auto row = [](int width, const Sampling& sampling) {
    Picture ramp({2, 1}, black);
    ramp.at(1, 0) = {200, 0, 0, 255};
    Mesh mesh = quad({0, 0}, {width, 1});
    mesh.batch.textures[0] = mesh.textures.add(ramp, sampling);
    return reds(mesh.over(Picture({width, 1})));
  };
  CHECK(row(4, {}) == std::vector{0, 50, 150, 200});
  CHECK(row(4, {.repeat_x = true}) == std::vector{50, 50, 150, 150});
  CHECK(row(4, {.magnify = Filter::nearest}) == std::vector{0, 0, 200, 200});
  CHECK(row(1, {.magnify = Filter::nearest}) == std::vector{100});
  CHECK(row(1, {.minify = Filter::nearest_mipmap_linear}) == std::vector{200});
}

TEST_CASE("each blend mode follows its formula") {
  const auto blended = [](Blend blend, bool is_premultiplied) {
    Mesh mesh = quad({0, 0}, {1, 1}, {102, 51, 0, 102});  // 0.4, 0.2, 0 at an alpha of 0.4.
    mesh.batch = {.blend = blend, .premultiplied = is_premultiplied};
    return mesh.over(Picture({1, 1}, {100, 200, 50, 255})).at(0, 0);
  };
  CHECK(blended(Blend::normal, true) == Pixel{162, 171, 30, 255});
  CHECK(blended(Blend::normal, false) == Pixel{101, 140, 30, 255});
  CHECK(blended(Blend::additive, true) == Pixel{202, 251, 50, 255});
  CHECK(blended(Blend::additive, false) == Pixel{141, 220, 50, 255});
  CHECK(blended(Blend::multiply, true) == Pixel{100, 160, 30, 255});
  CHECK(blended(Blend::multiply, false) == Pixel{76, 136, 30, 255});
  CHECK(blended(Blend::screen, false) == Pixel{125, 204, 50, 255});
  CHECK(blended(Blend::screen, true) == Pixel{162, 211, 50, 255});
}

TEST_CASE("the dark colour takes the place of black, with either kind of alpha") {
  const bool is_premultiplied = GENERATE(false, true);
  const Picture texel({1, 1}, {255, 0, 0, 102});
  Mesh mesh = quad({0, 0}, {1, 1}, {200, 255, 255, 255}, {255, 100, 50, 0});
  mesh.batch.premultiplied = is_premultiplied;
  mesh.batch.textures[0] = mesh.textures.add(is_premultiplied ? premultiplied(texel) : texel);
  CHECK(mesh.over(Picture({1, 1}, black)).at(0, 0) == Pixel{80, 40, 20, 255});
}

TEST_CASE("a vertex of any layout is read back") {
  struct Odd {
    std::uint8_t texture;
    Pixel color;
    std::array<std::uint16_t, 2> uv;
    std::array<std::int16_t, 2> position;
  };
  const std::array vertices{Odd{}, Odd{3, {1, 2, 3, 4}, {65'535, 13'107}, {-8, 20}}};
  const std::array<std::uint32_t, 2> indices{0, 70'000};
  const VertexLayout layout{.format = {.short_position = true, .short_uv = true, .texture_index = true},
                            .stride = sizeof(Odd),
                            .position = offsetof(Odd, position),
                            .uv = offsetof(Odd, uv),
                            .color = offsetof(Odd, color),
                            .texture_index = offsetof(Odd, texture)};
  const Buffers buffers{{},
                        {.layout = layout, .index_type = IndexType::uint32, .origin = {100, 200}, .unit = 0.25F},
                        std::as_bytes(std::span(vertices)),
                        std::as_bytes(std::span(indices))};
  const DecodedVertex vertex = buffers.vertex(1);
  CHECK(vertex.position == glm::vec2(98, 205));
  CHECK(vertex.uv == glm::vec2(1, 0.2F));
  CHECK(vertex.color == Pixel{1, 2, 3, 4});
  CHECK(vertex.dark == Pixel{});
  CHECK(vertex.texture_index == 3);
  CHECK(buffers.index(1) == 70'000);
}

TEST_CASE("framing centres the subject and keeps its shape") {
  const Box area = framing({{10, 0}, {20, 40}}, {200, 100}, 0.25F).area;
  CHECK(area.min == glm::vec2(-65, -20));
  CHECK(area.max == glm::vec2(95, 60));
  CHECK(framing({}, {4, 2}).area.max == glm::vec2(2, 1));
}

TEST_CASE("pictures are shrunk, pasted, converted and compared") {
  Picture picture({4, 2}, black);
  paste(picture, Picture({1, 2}, {200, 0, 0, 255}), {2, 0});
  CHECK(reds(shrunk(picture, 2)) == std::vector{0, 100});

  const Difference difference = compare(picture, Picture({4, 2}, {10, 0, 0, 255}), 10);
  CHECK(difference.largest == 190);
  CHECK(difference.mean == 55);
  CHECK(difference.pixels_beyond == 2);

  CHECK(premultiplied(Picture({1, 1}, {255, 100, 0, 51})).at(0, 0) == Pixel{51, 20, 0, 51});
  CHECK(unpremultiplied(Picture({1, 1}, {51, 20, 0, 51})).at(0, 0) == Pixel{255, 100, 0, 51});
  CHECK(unpremultiplied(Picture({1, 1}, {51, 20, 0, 0})).at(0, 0) == Pixel{255, 100, 0, 51});
}

}  // namespace
}  // namespace marrow::raster
