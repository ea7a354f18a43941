#include "support/allocations.hpp"

namespace marrow::test {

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
