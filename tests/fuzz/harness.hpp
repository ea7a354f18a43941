// What the fuzzers do with one input. A broken promise of the API throws `std::logic_error`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "marrow/atlas.hpp"

namespace marrow::fuzz {

enum class Kind : std::uint8_t { skeleton, atlas, saved_state };

struct Outcome {
  std::string refusal{};     ///< Empty if the file loaded.
  std::size_t vertices = 0;  ///< Over all the frames that were drawn.
};

/// It has the regions that the skeleton seeds name.
const Atlas& seed_atlas();

/// Loads the file, and uses the result as a game would. `variant` decides the options and the commands.
Outcome run(Kind kind, std::span<const std::byte> file, std::uint32_t variant);

/// The variant that the fuzzers give a file. It is a hash, so an input needs nothing beside it to be replayed.
std::uint32_t variant_of(std::span<const std::byte> file);

}  // namespace marrow::fuzz
