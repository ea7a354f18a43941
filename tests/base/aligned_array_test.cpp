#include "base/aligned_array.hpp"

#include <algorithm>
#include <span>

#include "support/catch.hpp"

namespace marrow::test {
namespace {

TEST_CASE("Scratch for no rows still has a float for every lane") {
  AlignedArray<float> rows(std::pmr::get_default_resource());
  rows.grow(0);
  REQUIRE(rows.data() != nullptr);
  CHECK(std::ranges::count(std::span{rows.data(), max_lanes}, 0.F) == max_lanes);
}

}  // namespace
}  // namespace marrow::test
