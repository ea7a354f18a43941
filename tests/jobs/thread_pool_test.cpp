#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "marrow/threads.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

namespace marrow {
namespace {

template <class Function>
void run(Executor& executor, std::uint32_t count, Function function) {
  executor.run(count,
               {[](void* context, std::uint32_t index) { (*static_cast<Function*>(context))(index); }, &function});
}

TEST_CASE("a pool runs each task once before it returns, and allocates nothing", "[threads]") {
  const std::uint32_t threads = GENERATE(0U, 1U, 2U, 5U);
  ThreadPool pool(threads);
  REQUIRE(pool.concurrency() == std::max(threads, 1U));

  std::vector<int> calls(pool.concurrency());
  std::vector<int> expected(calls.size());
  int wrong_rounds = 0;
  const auto before = test::heap_allocations();
  for (std::uint32_t round = 0; round < 3000; ++round) {
    const std::uint32_t count = round % (pool.concurrency() + 1);
    run(pool, count, [&calls](std::uint32_t index) { ++calls[index]; });
    for (std::uint32_t index = 0; index < count; ++index) ++expected[index];
    wrong_rounds += calls == expected ? 0 : 1;
  }
  const auto after = test::heap_allocations();
  CHECK(wrong_rounds == 0);
  CHECK(after == before);
}

TEST_CASE("a pool's threads wake from sleep and work side by side", "[threads]") {
  constexpr std::chrono::milliseconds nap{2};
  ThreadPool pool(3);
  for (int round = 0; round < 5; ++round) {
    std::this_thread::sleep_for(nap);
    std::atomic<int> arrived = 0;  // With MinGW's GCC 12, a std::latch can miss its wake-up.
    std::vector<std::thread::id> ids(3);
    run(pool, 3, [&, caller = std::this_thread::get_id()](std::uint32_t index) {
      ++arrived;
      while (arrived < 3) std::this_thread::yield();
      if (std::this_thread::get_id() != caller) std::this_thread::sleep_for(nap);
      ids[index] = std::this_thread::get_id();
    });
    CHECK(std::ranges::count(ids, std::this_thread::get_id()) == 1);
    CHECK(std::ranges::count(ids, std::thread::id{}) == 0);
  }
}

}  // namespace
}  // namespace marrow
