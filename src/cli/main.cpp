#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "program.hpp"

int main(int argc, char** argv) {
  constexpr int standard_error = 2;
  return marrow::cli::run({argv + 1, argv + argc}, {std::cout, std::cerr, isatty(standard_error) != 0});
}
