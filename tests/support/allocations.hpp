// Counts what the tests' process allocates.
#pragma once

#include <cstddef>
#include <memory_resource>

#include "cli/heap.hpp"

namespace marrow::test {

using cli::heap_allocations;

/// A game's own memory resource, for testing the options that take one.
class CountingMemory final : public std::pmr::memory_resource {
 public:
  std::size_t allocations = 0;
  std::size_t live_bytes = 0;

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace marrow::test
