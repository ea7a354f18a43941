#include "base/arena.hpp"

#include <cstdint>

#include "support/catch.hpp"

namespace marrow::test {
namespace {

TEST_CASE("An arena refuses a size that would wrap round in 32 bits") {
  Arena arena(std::pmr::get_default_resource(), 1U << 20U);
  CHECK(arena.make<std::uint32_t>(4).size() == 4);
  CHECK_THROWS_WITH(arena.make<std::uint32_t>((1U << 30U) + 1), has_text("more than the limit of 1048576"));
  CHECK_THROWS(arena.expect(UINT32_MAX));
  CHECK(arena.used() == 16);
}

}  // namespace
}  // namespace marrow::test
