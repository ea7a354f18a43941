// The hook through which a world spreads its work. Results are the same, bit for bit, with any number of threads.
#pragma once

#include <cstdint>
#include <memory>

namespace marrow {

/// Implement this over your engine's job system, or use `ThreadPool`.
class Executor {
 public:
  struct Task {
    void (*function)(void* context, std::uint32_t index);
    void* context;

    void operator()(std::uint32_t index) const { function(context, index); }
  };

  virtual ~Executor() = default;

  /// How many tasks can run at once, at least 1. A world asks once, when it is made.
  [[nodiscard]] virtual std::uint32_t concurrency() const noexcept = 0;

  /// Calls `task(0)` to `task(count - 1)`, once each, on any threads and in any order, and returns when all have.
  /// `count` is at most `concurrency()`. The tasks share out the work among themselves and never wait for each other.
  virtual void run(std::uint32_t count, Task task) noexcept = 0;
};

/// For games with no job system. Several worlds may share one, if they take turns.
class ThreadPool final : public Executor {
 public:
  /// Starts `threads - 1` threads, or as many as the system allows; the caller of `run` is the last.
  explicit ThreadPool(std::uint32_t threads) noexcept;
  ~ThreadPool() override;

  [[nodiscard]] std::uint32_t concurrency() const noexcept override;
  void run(std::uint32_t count, Task task) noexcept override;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace marrow
