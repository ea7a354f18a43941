// The queue that spreads long work over frames.
#include <chrono>
#include <map>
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
  void step() {
    const std::uint64_t id = entries.begin()->first;
    Job job = std::exchange(entries.begin()->second, nullptr);
    const JobState state = job();
    const bool cancelled = entries.empty() || entries.begin()->first != id;
    if (cancelled) return;
    if (state == JobState::finished) {
      entries.erase(entries.begin());
    } else {
      entries.begin()->second = std::move(job);
    }
  }

  std::function<double()> clock;
  std::map<std::uint64_t, Job> entries;  ///< By id, which is the order added.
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
  data_->entries.emplace_hint(data_->entries.end(), ++data_->last_id, std::move(job));
  return {data_->last_id};
}

bool JobQueue::cancel(JobId job) noexcept {
  const auto entry = data_->entries.find(job.value);
  if (entry == data_->entries.end()) return false;
  const Job cancelled = std::exchange(entry->second, nullptr);
  data_->entries.erase(entry);
  return true;
}

void JobQueue::clear() noexcept {
  while (!data_->entries.empty()) cancel({data_->entries.rbegin()->first});
}

bool JobQueue::contains(JobId job) const noexcept { return data_->entries.contains(job.value); }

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
