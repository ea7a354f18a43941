// What the fuzzer of saved state does with one input.
#pragma once

#include "exercise.hpp"
#include "harness.hpp"
#include "marrow/save.hpp"

namespace marrow::fuzz {

/// What the files of seeds/saved name. The rigs "modern" and "classic" are seeds/json/4.2.json and 2.1.json.
const SaveNames& seed_names();

/// Loads the file into a world and restores it into a character, and then updates, draws and validates the world.
Outcome run_saved_state(std::span<const std::byte> file, Dice& dice);

}  // namespace marrow::fuzz
