// From draw order keys to a list of slots.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "rig/data.hpp"

namespace marrow::slots {

/// It holds only scratch memory.
class DrawOrderSolver {
 public:
  explicit DrawOrderSolver(std::pmr::memory_resource* memory)
      : order_(memory), moved_(memory), taken_(memory), in_folder_(memory) {}

  void reserve(const rig::RigData& rig);

  /// All the slots, back to front, after applying each key to the setup order. The span lasts until the next call.
  std::span<const std::uint16_t> solve(const rig::RigData& rig, std::span<const rig::DrawOrderKey* const> keys);

 private:
  void apply(const rig::DrawOrderKey& key);

  std::pmr::vector<std::uint16_t> order_;
  std::pmr::vector<Index> moved_;
  std::pmr::vector<bool> taken_;
  std::pmr::vector<bool> in_folder_;
};

}  // namespace marrow::slots
