#include "base/compact_vector.hpp"

#include <vector>

#include "base/counting_resource.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace marrow::test {
namespace {

using Owner = std::shared_ptr<std::uint32_t>;

TEST_CASE("A compact vector follows a standard one, and releases what it drops") {
  Random random(1);
  const std::array owners{std::make_shared<std::uint32_t>(0U), std::make_shared<std::uint32_t>(1U)};
  CompactVector<Owner> actual(std::pmr::get_default_resource());
  std::vector<const std::uint32_t*> expected;
  for (int step = 0; step < 500; ++step) {
    const Owner& owner = owners[random.below(2)];
    const std::uint32_t at = random.below(count_of(expected) + 1);
    const std::uint32_t count = random.below(4);
    if (random.one_in(3)) {
      actual.push_back(owner);
      expected.push_back(owner.get());
    } else if (random.one_in(2)) {
      actual.insert(actual.begin() + at, count, owner);
      expected.insert(expected.begin() + at, count, owner.get());
    } else {
      const std::uint32_t end = std::min(at + 2 * count, count_of(expected));
      actual.erase(actual.begin() + at, actual.begin() + end);
      expected.erase(expected.begin() + at, expected.begin() + end);
    }
    REQUIRE(std::ranges::equal(actual, expected, {}, [](const Owner& each) { return each.get(); }));
    REQUIRE(owners[0].use_count() + owners[1].use_count() == 2 + std::ssize(expected));
  }
}

TEST_CASE("A compact vector keeps its memory resource when it is assigned to or moved from") {
  CountingResource mine(nullptr);
  CountingResource theirs(nullptr);
  CompactVector<int> source(&theirs);
  source.push_back(7);
  CompactVector<int> target(&mine);
  target = source;
  CHECK((target == source && mine.take_count() == 1 && theirs.take_count() == 1));

  const CompactVector<int> moved(std::move(target));
  target.push_back(8);  // NOLINT(bugprone-use-after-move)
  CHECK((moved == source && target.size() == 1 && mine.take_count() == 1));
}

}  // namespace
}  // namespace marrow::test
