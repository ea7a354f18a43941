#include "marrow/geometry.hpp"

#include <glm/geometric.hpp>
#include <limits>
#include <set>
#include <vector>

#include "base/polygon.hpp"
#include "marrow/result.hpp"
#include "support/catch.hpp"

namespace marrow::world {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

TEST_CASE("points go between a bone's space and the world") {
  const Transform bone{{0, 2}, {-3, 1}, {10, 20}};
  CHECK(to_world(bone, {1, 2}) == glm::vec2{4, 24});
  CHECK(to_local(bone, {4, 24}) == glm::vec2{1, 2});
  CHECK(rotation_of(bone) == 90);
  CHECK(rotation_of({{-1, -1}, {0, 1}, {0, 0}}) == Approx(-135));
}

TEST_CASE("a tiny bone still has a space, and a collapsed one gives its origin") {
  const Transform tiny{{1e-30F, 0}, {0, 1e-30F}, {0, 0}};
  CHECK(glm::distance(to_local(tiny, to_world(tiny, {3, 4})), {3, 4}) < 1e-5F);
  CHECK(to_local(tiny, {1e20F, 1}) == glm::vec2{0});
  CHECK(to_local({{0, 0}, {0, 0}, {5, 5}}, {1, 2}) == glm::vec2{0});
  CHECK(to_local({{1, 1}, {2, 2}, {5, 5}}, {1, 2}) == glm::vec2{0});
  CHECK(rotation_of({{0, 0}, {0, 0}, {5, 5}}) == 0);
}

TEST_CASE("a segment meets a box only by reaching its interior") {
  const Box box{{0, 0}, {4, 2}};
  CHECK(box.meets({-1, 1}, {5, 1}));
  CHECK(box.meets({1, -5}, {1, 0.1F}));
  CHECK(box.meets({-1, -1}, {5, 3}));
  CHECK(box.meets({1, 1}, {2, 1.5F}));
  CHECK(box.meets({1, 1}, {1, 1}));
  CHECK_FALSE(box.meets({-1, 0}, {5, 0}));
  CHECK_FALSE(box.meets({-1, 1}, {0, 1}));
  CHECK_FALSE(box.meets({-1, 1}, {1, -1}));
  CHECK_FALSE(box.meets({3, 4}, {6, 1}));
  CHECK_FALSE(box.meets({1, 1}, {nan, 1}));
  CHECK_FALSE(Box{}.meets({-1, -1}, {1, 1}));
}

const std::vector<glm::vec2> arrowhead{{0, 0}, {4, 2}, {8, 0}, {4, 8}};
const std::vector<glm::vec2> square{{0, 0}, {0, 2}, {2, 2}, {2, 0}};

TEST_CASE("a polygon holds points by the even-odd rule") {
  CHECK(polygon_contains(arrowhead, {4, 4}));
  CHECK(polygon_contains(arrowhead, {6, 2}));
  CHECK_FALSE(polygon_contains(arrowhead, {4, 1}));
  CHECK_FALSE(polygon_contains(arrowhead, {9, 2}));
  CHECK_FALSE(polygon_contains(arrowhead, {nan, 4}));
  CHECK_FALSE(polygon_contains({}, {0, 0}));

  CHECK(polygon_contains(square, {2, 1}));
  CHECK(polygon_contains(square, {1, 2}));
  CHECK_FALSE(polygon_contains(square, {0, 1}));
  CHECK_FALSE(polygon_contains(square, {1, 0}));
}

TEST_CASE("a segment meets a polygon only at its outline") {
  CHECK(polygon_meets(arrowhead, {4, 0}, {4, 3}));
  CHECK(polygon_meets(square, {-1, 1}, {0, 1}));
  CHECK(polygon_meets(square, {-1, 1}, {1, -1}));
  CHECK_FALSE(polygon_meets(arrowhead, {4, 3}, {4, 5}));
  CHECK_FALSE(polygon_meets(arrowhead, {3, 1}, {5, 1}));
  CHECK_FALSE(polygon_meets(square, {0.5F, 0}, {1.5F, 0}));
  CHECK_FALSE(polygon_meets(square, {0, 1}, {0, 1}));
  CHECK_FALSE(polygon_meets(square, {-1, 1}, {nan, 1}));
  CHECK_FALSE(polygon_meets({}, {-1, 1}, {1, 1}));
}

TEST_CASE("each status has its own description") {
  std::set<std::string_view> phrases;
  constexpr int count = static_cast<int>(Status::overflow) + 1;
  for (int status = 0; status <= count; ++status) phrases.insert(describe(static_cast<Status>(status)));
  CHECK(phrases.size() == count + 1);
}

}  // namespace
}  // namespace marrow::world
