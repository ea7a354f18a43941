// Seeded commands of every kind, for tests of properties that must hold whatever a game does.
#pragma once

#include <cstdint>

#include "marrow/marrow.hpp"
#include "support/random.hpp"

namespace marrow::test {

/// Gives the command that the seed stands for. It involves no other character.
void random_command(Character character, std::uint32_t seed);

/// The length of a frame, which is sometimes 0.
double random_seconds(Random& random);

}  // namespace marrow::test
