#include "marrow/jobs.hpp"

#include <limits>
#include <memory>
#include <string>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/rigs.hpp"

namespace marrow {
namespace {

/// A queue whose clock moves only when a job takes a step.
struct Timed {
  /// Each step logs the job's letter.
  JobId add(char letter, int steps, double step_seconds = 1) {
    return queue.add([this, letter, steps, step_seconds]() mutable {
      log += letter;
      now += step_seconds;
      return --steps == 0 ? JobState::finished : JobState::unfinished;
    });
  }

  double now = 100;
  std::string log;
  JobQueue queue{{.clock = [this] { return now; }}};
};

TEST_CASE_METHOD(Timed, "jobs run in order, and resume where the budget stopped them") {
  const JobId first = add('a', 3);
  const JobId second = add('b', 3);
  CHECK(queue.run(2) == 2);
  CHECK(log == "aa");
  CHECK(queue.contains(first));
  CHECK(queue.run(2.9) == 2);
  CHECK(log == "aaab");
  CHECK_FALSE(queue.contains(first));
  CHECK(queue.contains(second));
  CHECK(queue.run(std::numeric_limits<double>::infinity()) == 2);
  CHECK(log == "aaabbb");
  CHECK(queue.size() == 0);
  CHECK(queue.run(1) == 0);
}

TEST_CASE_METHOD(Timed, "any budget allows one step, and no budget none") {
  add('a', 5, 8);
  for (const double budget : {0.0, -1.0, std::numeric_limits<double>::quiet_NaN()}) CHECK(queue.run(budget) == 0);
  CHECK(log.empty());
  CHECK(queue.run(0.001) == 8);
  CHECK(log == "a");
}

TEST_CASE_METHOD(Timed, "a cancelled job takes no further step") {
  const JobId started = add('a', 3);
  add('b', 1);
  const JobId waiting = add('c', 1);
  add('d', 1);
  queue.run(1);
  CHECK(queue.cancel(started));
  CHECK(queue.cancel(waiting));
  CHECK_FALSE(queue.cancel(waiting));
  CHECK_FALSE(queue.cancel({}));
  CHECK_FALSE(queue.add({}));
  queue.run(10);
  CHECK(log == "abd");
}

TEST_CASE_METHOD(Timed, "a job may cancel itself, clear the queue and add to it") {
  const bool clear = GENERATE(false, true);
  const JobState state = GENERATE(JobState::unfinished, JobState::finished);
  auto capture = std::make_shared<char>('x');
  const std::weak_ptr watcher = capture;
  JobId self;
  self = queue.add([&, letter = std::move(capture)] {
    CHECK(queue.run(10) == 0);
    CHECK(queue.cancel(self));
    if (clear) queue.clear();
    add('c', 2);
    log += *letter;
    return state;
  });
  add('b', 1);
  queue.run(10);
  CHECK(log == (clear ? "xcc" : "xbcc"));
  CHECK(watcher.expired());
}

TEST_CASE("a job's captures may use the queue as they are destroyed") {
  bool cancelled = false;
  {
    JobId other;
    JobQueue queue;
    other = queue.add([] { return JobState::unfinished; });
    queue.add([guard = std::shared_ptr<void>(nullptr, [&](void*) { cancelled = queue.cancel(other); })] {
      return JobState::finished;
    });
  }
  CHECK(cancelled);
}

TEST_CASE("a moved queue keeps its jobs, and runs them without allocating") {
  int steps = 0;
  JobQueue first;
  const JobId job = first.add([&steps] { return ++steps == 100 ? JobState::finished : JobState::unfinished; });
  JobQueue second;
  second = std::move(first);
  const auto before = test::heap_allocations();
  while (second.contains(job)) second.run(0.001);
  const auto after = test::heap_allocations();
  CHECK(steps == 100);
  CHECK(after == before);
}

TEST_CASE_METHOD(Timed, "a crowd is spawned over several frames") {
  World world;
  const Rig rig = test::make_rig(R"("bones": [{"name": "root"}])");
  std::vector<SpawnOptions> crowd(10);
  for (std::size_t i = 0; i < crowd.size(); ++i) crowd[i].user = 50 + i;
  crowd[5].rotation = std::numeric_limits<float>::quiet_NaN();

  queue.add(spawn_job(world, rig, {}));
  queue.add(spawn_job(world, rig, crowd, [&](Character character, std::size_t index) {
    now += 1;
    log += character && *character.user() == 50 + index ? '+' : '-';
  }));
  queue.run(4);
  CHECK(world.size() == 4);
  queue.run(4);
  queue.run(4);
  CHECK(log == "+++++-++++");
  CHECK(world.size() == 9);
  CHECK(queue.size() == 0);
}

}  // namespace
}  // namespace marrow
