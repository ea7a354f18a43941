// Measures the town with each technique off and on.
#pragma once

#include <cstddef>

#include "common/assets.hpp"

namespace town {

/// Plays the same `frames` frames once for each row, and prints the rows as they come.
void print_techniques(samples::Assets& assets, std::size_t population, int frames);

/// Prints where the time of a frame goes with every technique on, from `World::profile`.
void print_stages(samples::Assets& assets, std::size_t population, int frames);

}  // namespace town
