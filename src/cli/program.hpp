// The `marrow` program as a function.
#pragma once

#include <iosfwd>
#include <span>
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
void warn(const Console& console, std::span<const std::string> messages);

/// `arguments` leave out the program's name. Returns the exit status: 0 for success, 1 if the command failed, or 2
/// for bad arguments.
int run(std::vector<std::string> arguments, const Console& console);

}  // namespace marrow::cli
