#include "text.hpp"

#include <algorithm>
#include <bit>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <ostream>
#include <sstream>

namespace marrow::cli {
namespace {

bool is_continuation_byte(char byte) { return std::countl_one(static_cast<unsigned char>(byte)) == 1; }

/// Replaces bytes that are not UTF-8 with U+FFFD.
std::string valid_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return std::string(text);
  using nlohmann::json;
  return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
}

std::size_t characters_in(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation_byte));
}

}  // namespace

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string safe;
  for (const char letter : valid_utf8(text)) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_c1_control = safe.ends_with('\xc2') && byte < 0xa0;  // U+0080 to U+009F.
    if (is_c1_control) safe.pop_back();
    if (is_c1_control || byte < 0x20 || byte == 0x7f) {
      safe += {'\\', 'x', digits[byte / 16U], digits[byte % 16U]};
    } else {
      safe += letter;
    }
  }
  return safe;
}

std::string in_quotes(std::string_view name) { return '"' + std::string(name) + '"'; }

std::string listed(std::span<const std::string_view> words) {
  std::string text;
  for (const std::string_view word : words) text.append(text.empty() ? "" : ", ").append(word);
  return text;
}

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
