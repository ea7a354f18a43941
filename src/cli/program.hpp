// The `marrow` program as a function.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace marrow::cli {

struct Console {
  std::ostream& out;
  std::ostream& err;
  bool err_is_terminal = false;
};

void warn(const Console& console, std::string_view message);

/// Gives the exit status: 0, 1 if the command failed, or 2 if the arguments, which leave out the program's name,
/// make no sense.
int run(std::vector<std::string> arguments, const Console& console);

}  // namespace marrow::cli
