#include "heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

// Poisoning a block's header and padding keeps AddressSanitizer's bounds exact. Without it these macros do nothing.
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size)
#define ASAN_UNPOISON_MEMORY_REGION(start, size)
#endif

namespace {

/// Lies just before the bytes that are handed out.
struct alignas(std::max_align_t) Header {
  void* block;
  std::size_t bytes;
};

constinit std::atomic<std::size_t> held{0};
constinit std::atomic<std::size_t> allocations{0};

void* try_allocate(std::size_t size, std::align_val_t wanted = {}) noexcept {
  const std::size_t alignment = std::max(static_cast<std::size_t>(wanted), alignof(Header));
  const std::size_t extra = sizeof(Header) + alignment - alignof(Header);
  if (size > SIZE_MAX - extra) return nullptr;
  void* block = std::malloc(size + extra);
  if (block == nullptr) return nullptr;

  void* start = static_cast<Header*>(block) + 1;
  std::size_t room = size + extra - sizeof(Header);
  std::align(alignment, size, start, room);
  static_cast<Header*>(start)[-1] = {block, size + extra};
  ASAN_POISON_MEMORY_REGION(block, size + extra);
  ASAN_UNPOISON_MEMORY_REGION(start, size);
  allocations.fetch_add(1, std::memory_order_relaxed);
  held.fetch_add(size + extra, std::memory_order_relaxed);
  return start;
}

void* allocate(std::size_t size, std::align_val_t alignment = {}) {
  for (;;) {
    if (void* start = try_allocate(size, alignment)) return start;
    const std::new_handler handler = std::get_new_handler();
    if (handler == nullptr) throw std::bad_alloc();
    handler();
  }
}

void release(void* start) noexcept {
  if (start == nullptr) return;
  ASAN_UNPOISON_MEMORY_REGION(static_cast<Header*>(start) - 1, sizeof(Header));
  const Header header = static_cast<Header*>(start)[-1];
  held.fetch_sub(header.bytes, std::memory_order_relaxed);
  std::free(header.block);
}

}  // namespace

std::size_t marrow::cli::heap_bytes() noexcept { return held.load(std::memory_order_relaxed); }
std::size_t marrow::cli::heap_allocations() noexcept { return allocations.load(std::memory_order_relaxed); }

// A sanitizer brings its own version of each form, so no form may be left to forward to another.
void* operator new(std::size_t size) { return allocate(size); }
void* operator new(std::size_t size, std::align_val_t alignment) { return allocate(size, alignment); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return try_allocate(size); }
void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
  return try_allocate(size, alignment);
}

void operator delete(void* start) noexcept { release(start); }
void operator delete(void* start, std::size_t) noexcept { release(start); }
void operator delete(void* start, std::align_val_t) noexcept { release(start); }
void operator delete(void* start, std::size_t, std::align_val_t) noexcept { release(start); }
void operator delete(void* start, const std::nothrow_t&) noexcept { release(start); }
void operator delete(void* start, std::align_val_t, const std::nothrow_t&) noexcept { release(start); }

void* operator new[](std::size_t size) { return allocate(size); }
void* operator new[](std::size_t size, std::align_val_t alignment) { return allocate(size, alignment); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept { return try_allocate(size); }
void* operator new[](std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
  return try_allocate(size, alignment);
}

void operator delete[](void* start) noexcept { release(start); }
void operator delete[](void* start, std::size_t) noexcept { release(start); }
void operator delete[](void* start, std::align_val_t) noexcept { release(start); }
void operator delete[](void* start, std::size_t, std::align_val_t) noexcept { release(start); }
void operator delete[](void* start, const std::nothrow_t&) noexcept { release(start); }
void operator delete[](void* start, std::align_val_t, const std::nothrow_t&) noexcept { release(start); }
