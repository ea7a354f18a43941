#pragma once

#include "world/view.hpp"

namespace marrow::world {

/// The view for draws that give none. In a crowd someone comes, goes or moves in every frame, so it is mended in
/// place. Each character's face tells which item is its own.
class Everyone {
 public:
  explicit Everyone(std::pmr::memory_resource* memory) : view_(memory) {}

  const detail::ViewData& view(detail::WorldData& data);

  /// For any other change.
  void forget() { known_ = false; }
  void spawned(Block& block, Index lane);
  void moved(Block& block, Index lane);
  void despawning(const Block& block, Index lane);

 private:
  detail::ViewData view_;
  bool known_ = false;
  Index gaps_ = 0;
  std::pair<std::uint32_t, std::int32_t> last_;  ///< The layer and order of the last item.
};

}  // namespace marrow::world
