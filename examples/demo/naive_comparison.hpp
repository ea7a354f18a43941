// Marrow against the naive path, on the same skeletons in the same poses.
#pragma once

#include <cstddef>

namespace demo {

/// Times are medians over frames, in seconds for one bone's world transform.
struct Comparison {
  std::size_t bones = 0;  ///< In one skeleton.
  double naive = 0;
  double marrow = 0;
  float largest_gap = 0;  ///< Between the two sides' positions of any bone, after the last frame.
};

/// The naive path has neither IK nor springs, so both sides pose a random skeleton of plain bones, not the hero.
Comparison compare_with_naive(std::size_t characters);

}  // namespace demo
