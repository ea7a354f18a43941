// The memory resource behind a world, a view or a draw list.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory_resource>
#include <mutex>

namespace marrow {

/// Counts allocations for the profiler, and lets one thread at a time through to the caller's resource.
class CountingResource final : public std::pmr::memory_resource {
 public:
  /// Null means the heap.
  explicit CountingResource(std::pmr::memory_resource* upstream)
      : upstream_(upstream != nullptr ? upstream : std::pmr::new_delete_resource()) {}

  /// The allocations since the last call.
  std::uint64_t take_count() { return count_.exchange(0, std::memory_order_relaxed); }

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    const std::lock_guard lock(mutex_);
    count_.fetch_add(1, std::memory_order_relaxed);
    return upstream_->allocate(bytes, alignment);
  }
  void do_deallocate(void* pointer, std::size_t bytes, std::size_t alignment) override {
    const std::lock_guard lock(mutex_);
    upstream_->deallocate(pointer, bytes, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::pmr::memory_resource* upstream_;
  std::mutex mutex_;
  std::atomic<std::uint64_t> count_ = 0;
};

}  // namespace marrow
