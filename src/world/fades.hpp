// The lengths of the crossfades between one rig's clips.
#pragma once

#include <algorithm>
#include <map>
#include <memory_resource>
#include <utility>

#include "base/index.hpp"

namespace marrow::world {

struct Fades {
  explicit Fades(std::pmr::memory_resource* memory) : pairs(memory) {}

  [[nodiscard]] double between(Index from, Index to) const {
    const auto found = pairs.find({from, to});
    return found != pairs.end() ? found->second : usual;
  }

  double usual = 0;
  std::pmr::map<std::pair<Index, Index>, double> pairs;  ///< The exceptions, by the clips faded from and to.
};

}  // namespace marrow::world
