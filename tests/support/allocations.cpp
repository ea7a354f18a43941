#include "support/allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace marrow::test {
namespace {

std::atomic<std::size_t>& counter() noexcept {
  static std::atomic<std::size_t> count{0};
  return count;
}

void* counted(std::size_t bytes, std::align_val_t alignment = std::align_val_t{alignof(std::max_align_t)}) noexcept {
  counter().fetch_add(1, std::memory_order_relaxed);
  void* memory = nullptr;
  const std::size_t multiple = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
  if (posix_memalign(&memory, multiple, std::max(bytes, std::size_t{1})) != 0) std::abort();
  return memory;
}

void release(void* memory) noexcept { std::free(memory); }

}  // namespace

std::size_t heap_allocations() noexcept { return counter().load(std::memory_order_relaxed); }

void* CountingMemory::do_allocate(std::size_t bytes, std::size_t alignment) {
  ++allocations;
  live_bytes += bytes;
  return std::pmr::new_delete_resource()->allocate(bytes, alignment);
}

void CountingMemory::do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) {
  live_bytes -= bytes;
  std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
}

}  // namespace marrow::test

// A sanitizer brings its own version of each form, so no form may be left to forward to another.
using marrow::test::counted;
using marrow::test::release;
using std::align_val_t;
using std::nothrow_t;
using std::size_t;

void* operator new(size_t bytes) { return counted(bytes); }
void* operator new[](size_t bytes) { return counted(bytes); }
void* operator new(size_t bytes, align_val_t alignment) { return counted(bytes, alignment); }
void* operator new[](size_t bytes, align_val_t alignment) { return counted(bytes, alignment); }
void* operator new(size_t bytes, const nothrow_t& /*tag*/) noexcept { return counted(bytes); }
void* operator new[](size_t bytes, const nothrow_t& /*tag*/) noexcept { return counted(bytes); }
void* operator new(size_t bytes, align_val_t alignment, const nothrow_t& /*tag*/) noexcept {
  return counted(bytes, alignment);
}
void* operator new[](size_t bytes, align_val_t alignment, const nothrow_t& /*tag*/) noexcept {
  return counted(bytes, alignment);
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete[](void* memory) noexcept { release(memory); }
void operator delete(void* memory, size_t /*bytes*/) noexcept { release(memory); }
void operator delete[](void* memory, size_t /*bytes*/) noexcept { release(memory); }
void operator delete(void* memory, align_val_t /*alignment*/) noexcept { release(memory); }
void operator delete[](void* memory, align_val_t /*alignment*/) noexcept { release(memory); }
void operator delete(void* memory, size_t /*bytes*/, align_val_t /*alignment*/) noexcept { release(memory); }
void operator delete[](void* memory, size_t /*bytes*/, align_val_t /*alignment*/) noexcept { release(memory); }
