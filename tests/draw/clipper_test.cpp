#include "draw/clip/clipper.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <numbers>
#include <random>
#include <vector>

#include "base/polygon.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

namespace marrow::draw {
namespace {

using Polygon = std::vector<glm::vec2>;
using Corners = std::array<glm::dvec2, 3>;

constexpr ClipMode convex{.convex = true};
constexpr ClipMode inverse{.inverse = true};

struct Mesh {
  [[nodiscard]] Triangles triangles() const { return {positions, uvs, indices}; }
  friend bool operator==(const Mesh&, const Mesh&) = default;

  std::vector<glm::vec2> positions;
  std::vector<glm::vec2> uvs;
  std::vector<std::uint16_t> indices;
};

using Meshes = std::vector<Mesh>;

/// A square of `cells` by `cells` quads, with the texture stretched over it.
Mesh grid(glm::vec2 corner, float side, int cells) {
  Mesh mesh;
  for (int y = 0; y <= cells; ++y) {
    for (int x = 0; x <= cells; ++x) {
      mesh.uvs.push_back(glm::vec2(x, y) / static_cast<float>(cells));
      mesh.positions.push_back(corner + mesh.uvs.back() * side);
      if (x == cells || y == cells) continue;
      for (const int step : {0, 1, cells + 2, cells + 2, cells + 1, 0}) {
        mesh.indices.push_back(static_cast<std::uint16_t>(y * (cells + 1) + x + step));
      }
    }
  }
  return mesh;
}

Meshes clipped(Clipper& clipper, const Mesh& mesh, const Polygon& polygon, ClipMode mode = {}) {
  TransientMeshes out(std::pmr::get_default_resource());
  out.add(grid({0, 0}, 1, 1).triangles());  // So that the first offsets are not 0.
  clipper.begin(polygon, mode);
  const Cut cut = clipper.clip(mesh.triangles(), out);
  REQUIRE((cut == Cut::partly) == (out.list.size() > 1));
  Meshes result(cut == Cut::whole ? 1 : 0, mesh);
  for (const TransientMeshes::Mesh& part : std::span{out.list}.subspan(1)) {
    const auto copy = [](const auto& all, std::uint32_t first, std::uint32_t count) {
      return std::vector(all.begin() + first, all.begin() + first + count);
    };
    result.push_back({copy(out.positions, part.first_vertex, part.vertex_count),
                      copy(out.uvs, part.first_vertex, part.vertex_count),
                      copy(out.indices, part.first_index, part.index_count)});
    REQUIRE(part.index_count % 3 == 0);
    REQUIRE(std::ranges::max(result.back().indices) == part.vertex_count - 1);
  }
  return result;
}

Meshes clipped(const Mesh& mesh, const Polygon& polygon, ClipMode mode = {}) {
  Clipper clipper(std::pmr::get_default_resource());
  return clipped(clipper, mesh, polygon, mode);
}

double side(glm::dvec2 from, glm::dvec2 to, glm::dvec2 point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

std::vector<Corners> corners_of(const Meshes& meshes) {
  std::vector<Corners> all;
  for (const auto& [positions, uvs, indices] : meshes) {
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      all.push_back({positions[indices[i]], positions[indices[i + 1]], positions[indices[i + 2]]});
    }
  }
  return all;
}

double area_of(const Meshes& meshes) {
  double area = 0;
  for (const auto& [a, b, c] : corners_of(meshes)) area += std::abs(side(a, b, c)) / 2;
  return area;
}

/// The area of a simple polygon within a square, by another method: clamping its outline to the square.
double area_within(const Polygon& polygon, glm::dvec2 corner, double length) {
  double area = 0;
  glm::dvec2 from = glm::dvec2{polygon.back()} - corner;
  for (const glm::vec2 point : polygon) {
    const glm::dvec2 along = glm::dvec2{point} - corner - from;
    std::vector<double> stops{0, 1};
    for (const int axis : {0, 1}) {
      if (along[axis] == 0) continue;
      for (const double border : {0.0, length})
        stops.push_back(std::clamp((border - from[axis]) / along[axis], 0., 1.));
    }
    std::ranges::sort(stops);
    const auto at = [&](double stop) { return glm::clamp(from + along * stop, 0.0, length); };
    for (std::size_t i = 1; i < stops.size(); ++i) area += side({0, 0}, at(stops[i - 1]), at(stops[i])) / 2;
    from += along;
  }
  return std::abs(area);
}

std::ptrdiff_t times_covered(const std::vector<Corners>& triangles, glm::dvec2 point) {
  return std::ranges::count_if(triangles, [point](const Corners& t) {
    const auto [least, most] = std::minmax({side(t[0], t[1], point), side(t[1], t[2], point), side(t[2], t[0], point)});
    return least > 0 || most < 0;
  });
}

struct Random {
  float between(float low, float high) { return low + (high - low) * static_cast<float>(engine() >> 8U) * 0x1p-24F; }
  int below(int limit) { return static_cast<int>(engine() % static_cast<unsigned>(limit)); }
  glm::vec2 point(float low, float high) { return {between(low, high), between(low, high)}; }

  /// A simple polygon of either winding, whose points lie `dent` to 1 of the radius from the centre.
  Polygon star(glm::vec2 centre, float radius, int points, float dent) {
    Polygon polygon;
    for (int i = 0; i < points; ++i) {
      const float turns = (static_cast<float>(i) + between(0, 0.45F)) / static_cast<float>(points);
      const float angle = 2 * std::numbers::pi_v<float> * turns;
      polygon.push_back(centre + glm::vec2{std::cos(angle), std::sin(angle)} * radius * between(dent, 1));
    }
    if (below(2) == 0) std::ranges::reverse(polygon);
    return polygon;
  }

  std::mt19937 engine{1};
};

const Polygon square{{0, 0}, {10, 0}, {10, 10}, {0, 10}};
const Polygon horseshoe{{0, 0}, {10, 0}, {10, 10}, {7, 10}, {7, 3}, {3, 3}, {3, 10}, {0, 10}};

TEST_CASE("a mesh wholly inside or outside is not cut") {
  const auto cut = [](const Mesh& mesh, const Polygon& polygon, ClipMode mode = {}) {
    Clipper clipper(std::pmr::get_default_resource());
    TransientMeshes out(std::pmr::get_default_resource());
    clipper.begin(polygon, mode);
    return clipper.clip(mesh.triangles(), out);
  };
  CHECK(cut(grid({1, 1}, 1, 2), horseshoe) == Cut::whole);
  CHECK(cut(grid({4, 5}, 2, 2), horseshoe) == Cut::nothing);
  CHECK(cut(grid({4, 5}, 2, 2), horseshoe, convex) == Cut::whole);
  CHECK(cut(grid({4, 5}, 2, 2), horseshoe, inverse) == Cut::nothing);
  CHECK(cut(grid({20, 5}, 2, 2), horseshoe) == Cut::nothing);
  CHECK(cut(grid({20, 5}, 2, 2), horseshoe, inverse) == Cut::whole);
  CHECK(cut(grid({0, 0}, 10, 3), square) == Cut::whole);
  CHECK(cut(grid({10, 0}, 10, 3), square) == Cut::nothing);
  CHECK(cut({}, square) == Cut::nothing);
}

TEST_CASE("each mode keeps its area") {
  const Mesh mesh = grid({-5, -5}, 20, GENERATE(1, 4, 20));
  CHECK(area_of(clipped(mesh, horseshoe)) == Approx(72));
  CHECK(area_of(clipped(mesh, horseshoe, convex)) == Approx(100));
  CHECK(area_of(clipped(mesh, horseshoe, inverse)) == Approx(300));
  CHECK(area_of(clipped(mesh, horseshoe, {.convex = true, .inverse = true})) == Approx(300));
}

TEST_CASE("triangles that are not cut keep their shared vertices and their order") {
  const Mesh mesh = grid({-10, 0}, 20, 4);
  const Meshes result = clipped(mesh, square);
  REQUIRE(result.size() == 1);
  CHECK(result[0].positions.size() == 9);

  auto expected = corners_of({mesh});
  std::erase_if(expected, [](const Corners& t) { return !polygon_contains(square, (t[0] + t[1] + t[2]) / 3.0); });
  CHECK(corners_of(result) == expected);
}

TEST_CASE("random polygons keep the right area, with the texture in place") {
  Random random;
  Clipper used(std::pmr::get_default_resource());
  for (int round = 0; round < 600; ++round) {
    CAPTURE(round);
    const glm::vec2 centre = random.point(-300, 300);
    const bool is_convex = round % 3 == 0;
    const bool inverted = round % 6 == 0;
    const Polygon polygon = random.star(centre, 100, 3 + random.below(60), is_convex ? 1 : 0.2F);
    const glm::vec2 corner = centre + random.point(-150, 50);
    const float length = random.between(20, 250);
    const Mesh mesh = grid(corner, length, 1 + random.below(8));

    const Meshes result = clipped(used, mesh, polygon, {.inverse = inverted});
    const double inside = area_within(polygon, corner, length);
    REQUIRE(area_of(result) == Approx(inverted ? area_of({mesh}) - inside : inside).margin(0.02));
    float uv_error = 0;
    for (const Mesh& part : result) {
      for (std::size_t i = 0; i < part.uvs.size(); ++i) {
        uv_error = std::max(uv_error, glm::distance(part.uvs[i], (part.positions[i] - corner) / length));
      }
    }
    REQUIRE(uv_error < 1e-5F);
    REQUIRE(result == clipped(mesh, polygon, {.inverse = inverted}));
  }
}

// On a small lattice, points repeat, edges overlap and cross, and the mesh's vertices lie on them.
TEST_CASE("any polygon covers its even-odd interior exactly once") {
  Random random;
  for (int round = 0; round < 2000; ++round) {
    CAPTURE(round);
    const float unit = round % 2 == 0 ? 1 : random.between(0.1F, 3);
    Polygon polygon(static_cast<std::size_t>(3 + random.below(7)));
    for (glm::vec2& point : polygon) point = glm::vec2{random.below(5), random.below(5)} * unit;
    const auto triangles = corners_of(clipped(grid({0, 0}, 4 * unit, 1 + random.below(4)), polygon));
    int wrong = 0;
    for (int sample = 0; sample < 30; ++sample) {
      const glm::vec2 point = random.point(0, 4 * unit);
      wrong += times_covered(triangles, point) != (polygon_contains(polygon, point) ? 1 : 0) ? 1 : 0;
    }
    REQUIRE(wrong == 0);
  }
}

TEST_CASE("a polygon with thousands of corners keeps its area, in few more triangles than it has corners") {
  const int corners = GENERATE(40, 4000);
  const float inner = GENERATE(10.F, 39.F, 40.F);
  Polygon star;
  for (int i = 0; i < corners; ++i) {
    const double angle = 2 * std::numbers::pi * i / corners;
    star.push_back(glm::vec2(std::cos(angle), std::sin(angle)) * (i % 2 == 0 ? inner : 40));
  }
  const Meshes result = clipped(grid({-50, -50}, 100, GENERATE(1, 5)), star);
  CHECK(area_of(result) == Approx(corners * 0.5 * inner * 40 * std::sin(2 * std::numbers::pi / corners)).epsilon(1e-3));
  CHECK(result.at(0).indices.size() / 3 < 8U * star.size() + 100);
}

TEST_CASE("repeated and collinear points change nothing") {
  const Polygon cluttered{{0, 0}, {0, 0}, {5, 0}, {10, 0}, {10, 4}, {10, 4}, {10, 10}, {0, 10}, {0, 5}, {0, 0}};
  const Mesh mesh = grid({-3, -4}, 20, 3);
  CHECK(area_of(clipped(mesh, cluttered)) == Approx(100));
  CHECK(area_of(clipped(mesh, cluttered, convex)) == Approx(100));
  CHECK(area_of(clipped(mesh, cluttered, inverse)) == Approx(300));
}

TEST_CASE("a polygon with no inside keeps nothing, and its inverse everything") {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const float infinity = std::numeric_limits<float>::infinity();
  const Polygon polygon =
      GENERATE_COPY(Polygon{}, Polygon{{1, 1}, {5, 6}}, Polygon(5, {2, 3}), Polygon{{1, 2}, {3, 4}, {7, 8}, {2, 3}},
                    Polygon{{0, 0}, {9, 0}, {nan, 9}}, Polygon{{0, 0}, {9, 0}, {9, infinity}});
  const Mesh mesh = grid({0, 0}, 10, 2);
  CHECK(area_of(clipped(mesh, polygon)) == Approx(0).margin(1e-5));
  CHECK(clipped(mesh, polygon, convex).empty());
  CHECK(clipped(mesh, polygon, inverse) == Meshes{mesh});
}

TEST_CASE("extreme sizes and collapsed meshes stay finite") {
  Random random;
  const std::array sizes{0.0F, 1e-40F, 1e-20F, 1.0F, 1e19F, 1e30F, 3e38F};
  for (const float radius : sizes) {
    for (const float length : sizes) {
      for (const ClipMode mode : {ClipMode{}, convex, inverse}) {
        CAPTURE(radius, length, mode.convex, mode.inverse);
        const Mesh mesh = grid(glm::vec2{-length / 3}, length, 3);
        REQUIRE(std::isfinite(area_of(clipped(mesh, random.star({0, 0}, radius, 9, 0.3F), mode))));
      }
    }
  }
}

TEST_CASE("a scribble makes a bounded number of pieces") {
  Random random;
  Polygon scribble(600);
  for (glm::vec2& point : scribble) point = random.point(0, 10);
  const Meshes result = clipped(grid({0, 0}, 10, 1), scribble);
  CHECK(corners_of(result).size() < 200 * scribble.size());
  CHECK(area_of(result) > 10);
  CHECK(area_of(result) < 100);
}

TEST_CASE("a result too large for 16-bit indices comes in several meshes") {
  const Polygon notched{{-1, -1}, {11, -1}, {11, 11}, {5.01F, 11}, {5, 1}, {4.99F, 11}, {-1, 11}};
  const Meshes result = clipped(grid({0, 0}, 10, 254), notched);
  CHECK(result.size() > 1);
  CHECK(area_of(result) == Approx(area_within(notched, {0, 0}, 10)));
}

TEST_CASE("a warm clipper allocates nothing") {
  Clipper clipper(std::pmr::get_default_resource());
  TransientMeshes out(std::pmr::get_default_resource());
  const Mesh mesh = grid({-1, -1}, 12, 5);
  const auto frame = [&] {
    out.clear();
    for (const ClipMode mode : {ClipMode{}, convex, inverse}) {
      clipper.begin(horseshoe, mode);
      clipper.clip(mesh.triangles(), out);
    }
  };
  frame();
  const auto before = test::heap_allocations();
  frame();
  const auto after = test::heap_allocations();
  CHECK(after == before);
  CHECK(out.list.size() == 3);
}

}  // namespace
}  // namespace marrow::draw
