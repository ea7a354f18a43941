// Most changes of bytes break JSON's syntax, and so test only the parser. These changes keep it whole.
#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "exercise.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace marrow::fuzz {
namespace {

using Pieces = std::vector<std::string_view>;

/// The parts of a text, found loosely, since it need not be JSON at all.
struct Parts {
  Pieces numbers;
  Pieces strings;  ///< Values, not names of members.
  Pieces items;    ///< Members and elements, each with the comma that follows it.
};

Parts split(std::string_view text) {
  Parts parts;
  std::vector<std::size_t> item_starts{0};
  for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
    const char c = text[at];
    if (c == '"') {
      end = std::min(text.find('"', end), text.size() - 1) + 1;
      if (!text.substr(end).starts_with(':')) parts.strings.push_back(text.substr(at, end - at));
    } else if (c == '-' || (c >= '0' && c <= '9')) {
      end = std::min(text.find_first_not_of("0123456789.eE+-", at), text.size());
      parts.numbers.push_back(text.substr(at, end - at));
    } else if (c == '[' || c == '{') {
      item_starts.push_back(end);
    } else if ((c == ']' || c == '}') && item_starts.size() > 1) {
      item_starts.pop_back();
    } else if (c == ',') {
      parts.items.push_back(text.substr(item_starts.back(), end - item_starts.back()));
      item_starts.back() = end;
    }
  }
  return parts;
}

/// Gives the text back unchanged if it has no part of the kind that the dice choose.
std::string mutated(std::string_view text, Dice& dice) {
  static const Pieces edges{"0",    "0",     "1",     "-1",   "2",     "3",    "0.5",   "180",   "-360",
                            "1e-7", "1e-20", "1e-44", "1e10", "-1e20", "3e38", "-3e38", "65536", "2147483647"};
  const Parts parts = split(text);
  const auto replace = [&](const Pieces& places, const Pieces& others, bool keep = false) {
    if (places.empty()) return std::string(text);
    const auto place = dice.pick<std::string_view>(places);
    const auto at = static_cast<std::size_t>(place.data() - text.data());
    return std::string(text).replace(at, keep ? 0 : place.size(), dice.pick<std::string_view>(others));
  };
  switch (dice.below(6)) {
    case 0: return replace(parts.strings, parts.strings);
    case 1: return replace(parts.items, {""});
    case 2: return replace(parts.items, parts.items, true);
    case 3: return replace(parts.numbers, parts.numbers);
    default: return replace(parts.numbers, edges);
  }
}

}  // namespace
}  // namespace marrow::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  marrow::fuzz::Dice dice(seed);
  if (dice.one_in(4)) return LLVMFuzzerMutate(data, size, max_size);
  const std::string text = marrow::fuzz::mutated({reinterpret_cast<const char*>(data), size}, dice);
  if (text.size() > max_size) return size;
  std::copy(text.begin(), text.end(), data);
  return text.size();
}
