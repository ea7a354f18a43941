#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <new>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#include "program.hpp"

int main(int argc, char** argv) {
  // The library's calls are noexcept, so a `std::bad_alloc` thrown inside one would abort the program.
  std::set_new_handler([] {
    std::fputs("marrow: out of memory\n", stderr);
    std::_Exit(EXIT_FAILURE);
  });
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // Makes a limit on file sizes an ordinary write error.
#endif
#ifdef _WIN32
  SetConsoleOutputCP(CP_UTF8);
#endif
  constexpr int standard_error = 2;
  return marrow::cli::run({argv + 1, argv + argc}, {std::cout, std::cerr, isatty(standard_error) != 0});
}
