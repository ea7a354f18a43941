// Numbers that tell objects apart even when one is made at the address of another that has gone.
#pragma once

#include <atomic>
#include <cstdint>

namespace marrow {

enum class Serial : std::uint32_t {};

inline Serial next_serial() {
  static constinit std::atomic<std::uint32_t> next{0};
  return Serial{next.fetch_add(1, std::memory_order_relaxed)};
}

}  // namespace marrow
