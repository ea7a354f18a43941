#include "text.hpp"

#include <algorithm>
#include <bit>
#include <iomanip>
#include <ostream>
#include <sstream>

namespace marrow::cli {
namespace {

bool continues(char byte) { return std::countl_one(static_cast<unsigned char>(byte)) == 1; }

/// The length of the printable character that starts the text, or 0.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7f ? 1 : 0;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length > text.size() || !std::ranges::all_of(text.substr(1, length - 1), continues)) return 0;
  const bool is_control = lead == 0xc2 && static_cast<unsigned char>(text[1]) < 0xa0;
  return is_control ? 0 : length;
}

std::size_t characters_in(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues));
}

}  // namespace

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string safe;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    const auto byte = static_cast<unsigned char>(text[0]);
    if (length > 0) {
      safe += text.substr(0, length);
    } else {
      safe += {'\\', 'x', digits[byte / 16U], digits[byte % 16U]};
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return safe;
}

std::string in_quotes(std::string_view name) { return '"' + std::string(name) + '"'; }

std::string decimal(double value, int places) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(places) << value;
  return text.str();
}

std::string percent(double share) { return decimal(100 * share, 1) + '%'; }

void print_table(std::ostream& out, std::vector<Row> rows) {
  std::vector<std::size_t> widths;
  for (Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = printable(row[column]);
      widths[column] = std::max(widths[column], characters_in(row[column]));
    }
  }
  for (const Row& row : rows) {
    std::size_t gap = 0;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::size_t slack = widths[column] - characters_in(row[column]);
      out << std::string(column == 0 ? 0 : gap + slack + 2, ' ') << row[column];
      gap = column == 0 ? slack : 0;
    }
    out << '\n';
  }
}

}  // namespace marrow::cli
