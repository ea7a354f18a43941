// Text for people to read.
#pragma once

#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace marrow::cli {

/// Spells control characters as `\x1b`, so that a name from a file cannot send commands to a terminal.
/// Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string printable(std::string_view text);
[[nodiscard]] std::string in_quotes(std::string_view name);
/// With commas between them.
[[nodiscard]] std::string listed(std::span<const std::string_view> words);
[[nodiscard]] std::string decimal(double value, int places);
[[nodiscard]] std::string percent(double share);

using Row = std::vector<std::string>;

/// Lines up the first column on the left and the others on the right. Cells go through `printable`.
void print_table(std::ostream& out, std::vector<Row> rows);

}  // namespace marrow::cli
