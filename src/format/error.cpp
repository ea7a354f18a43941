#include "format/error.hpp"

#include <algorithm>

namespace marrow::format {

void append(std::string& message, Quoted part) {
  constexpr std::size_t longest = 200;
  const auto inside_character = [&](std::size_t at) { return (static_cast<unsigned char>(part.text[at]) >> 6U) == 2; };
  std::size_t length = std::min(part.text.size(), longest);
  while (length > 0 && length < part.text.size() && inside_character(length)) --length;

  message += '"';
  // A null character would end `what()` early.
  for (const char c : part.text.substr(0, length)) message += c == '\0' ? "\\0" : std::string_view(&c, 1);
  message += length < part.text.size() ? "...\"" : "\"";
}

void check_limit(std::size_t count, std::string_view things, std::size_t limit, std::string_view field) {
  if (count > limit) fail(count, " ", things, " are more than the limit of ", limit, " (Limits::", field, ")");
}

}  // namespace marrow::format
