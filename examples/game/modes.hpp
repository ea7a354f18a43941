// The two ways to play. Each returns the program's exit status.
#pragma once

#include <filesystem>
#include <iostream>
#include <marrow/result.hpp>

namespace game {

/// With keyboard and mouse, in a window.
int play(const std::filesystem::path& assets);

/// A scripted player, with no window. It fails unless each thing that the player does has its effect.
int run_script(const std::filesystem::path& assets);

inline int fail(const marrow::Error& error) {
  std::cerr << "marrow-game: " << error.message << '\n';
  return 1;
}

}  // namespace game
