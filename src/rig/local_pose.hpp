#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "rig/data.hpp"

namespace marrow::rig {

/// The animated rows of one block, in scratch memory.
///
/// Most rows keep their setup value in every lane, so a row is *closed* until something writes to it. A closed row
/// takes no time to reset and no room in the cache, and a bone whose rows are closed needs no trigonometry.
struct LocalPose {
  float* values = nullptr;         ///< [row][lane]
  std::uint8_t* opened = nullptr;  ///< [part], a bit for each row.
  const float* setup = nullptr;
  Index width = 0;

  [[nodiscard]] bool is_open(Index row) const { return (opened[row / part_rows] >> row % part_rows & 1U) != 0; }

  [[nodiscard]] float get(Index row, Index lane) const {
    return is_open(row) ? values[row * width + lane] : setup[row];
  }

  [[nodiscard]] float& at(Index row, Index lane) const {
    if (!is_open(row)) [[unlikely]] {
      std::fill_n(&values[row * width], width, setup[row]);
      mark_open(row);
    }
    return values[row * width + lane];
  }

  void mark_open(Index row) const { opened[row / part_rows] |= static_cast<std::uint8_t>(1U << row % part_rows); }
};

}  // namespace marrow::rig
