#include "simd/rows.hpp"

#include <algorithm>
#include <span>

#include "rig/rows.hpp"
#include "support/catch.hpp"

namespace marrow::test {
namespace {

TEST_CASE("Scratch for no rows still has a float for every lane") {
  simd::Rows rows(std::pmr::get_default_resource());
  rows.grow(0);
  REQUIRE(rows.data() != nullptr);
  CHECK(std::ranges::count(std::span{rows.data(), rig::max_lanes}, 0.F) == rig::max_lanes);
}

}  // namespace
}  // namespace marrow::test
