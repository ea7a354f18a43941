#include <string_view>

#include "modes.hpp"

int main(int argc, char** argv) {
  if (argc == 1) return game::play(GAME_ASSETS);
  if (argc == 2 && std::string_view(argv[1]) == "--script") return game::run_script(GAME_ASSETS);
  std::cerr << "usage: marrow-game [--script]\n";
  return 2;
}
