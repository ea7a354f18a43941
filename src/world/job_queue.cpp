#include <algorithm>
#include <chrono>
#include <deque>
#include <utility>

#include "marrow/jobs.hpp"

namespace marrow {
namespace {

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

// A job and its captures' destructors may call back into the queue. So a job is always moved out of `entries`
// before it is called or destroyed.
struct JobQueue::Data {
  struct Entry {
    std::uint64_t id = 0;
    Job job;
  };

  auto find(JobId job) {
    const auto entry = std::ranges::lower_bound(entries, job.value, {}, &Entry::id);
    return entry != entries.end() && entry->id == job.value ? entry : entries.end();
  }

  void step() {
    const std::uint64_t id = entries.front().id;
    Job job = std::exchange(entries.front().job, nullptr);
    const JobState state = job();
    const bool cancelled = entries.empty() || entries.front().id != id;
    if (cancelled) return;
    if (state == JobState::finished) {
      entries.pop_front();
    } else {
      entries.front().job = std::move(job);
    }
  }

  std::function<double()> clock;
  std::deque<Entry> entries;  ///< By rising id.
  std::uint64_t last_id = 0;
  bool running = false;
};

JobQueue::JobQueue(JobQueueOptions options) noexcept : data_(std::make_unique<Data>()) {
  data_->clock = options.clock ? std::move(options.clock) : steady_seconds;
}

JobQueue::JobQueue(JobQueue&&) noexcept = default;

JobQueue& JobQueue::operator=(JobQueue&& other) noexcept {
  if (data_ && this != &other) clear();
  data_ = std::move(other.data_);
  return *this;
}

JobQueue::~JobQueue() {
  if (data_) clear();
}

JobId JobQueue::add(Job job) noexcept {
  if (!job) return {};
  data_->entries.push_back({++data_->last_id, std::move(job)});
  return {data_->last_id};
}

bool JobQueue::cancel(JobId job) noexcept {
  const auto entry = data_->find(job);
  if (entry == data_->entries.end()) return false;
  const Job cancelled = std::exchange(entry->job, nullptr);
  data_->entries.erase(entry);
  return true;
}

void JobQueue::clear() noexcept {
  while (!data_->entries.empty()) cancel({data_->entries.back().id});
}

bool JobQueue::contains(JobId job) const noexcept { return data_->find(job) != data_->entries.end(); }

std::size_t JobQueue::size() const noexcept { return data_->entries.size(); }

double JobQueue::run(double seconds) noexcept {
  if (!(seconds > 0) || std::exchange(data_->running, true)) return 0;
  const double start = data_->clock();
  double used = 0;
  double last_step = 0;
  while (!data_->entries.empty() && used + last_step <= seconds) {
    data_->step();
    last_step = data_->clock() - start - used;
    used += last_step;
  }
  data_->running = false;
  return used;
}

Job spawn_job(World& world, const Rig& rig, std::vector<SpawnOptions> crowd,
              std::function<void(Character, std::size_t)> on_spawn) noexcept {
  return [&world, rig, crowd = std::move(crowd), on_spawn = std::move(on_spawn), next = std::size_t{0}]() mutable {
    if (next < crowd.size()) {
      const Character character = world.spawn(rig, crowd[next]);
      if (on_spawn) on_spawn(character, next);
      ++next;
    }
    return next < crowd.size() ? JobState::unfinished : JobState::finished;
  };
}

}  // namespace marrow
