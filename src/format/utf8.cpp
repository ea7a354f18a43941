#include "format/utf8.hpp"

#include <array>
#include <bit>
#include <cstddef>

namespace marrow::format {
namespace {

/// A length of 0 stands for bytes that encode nothing.
struct Character {
  char32_t code = 0;
  std::size_t length = 0;

  [[nodiscard]] bool high_surrogate() const { return code >> 10U == 0xd800U >> 10U; }
  [[nodiscard]] bool low_surrogate() const { return code >> 10U == 0xdc00U >> 10U; }
};

Character first_character(std::string_view text) {
  if (text.empty()) return {};
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};

  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return {};
  char32_t code = lead & (0x7fU >> length);
  for (const char next : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(next);
    if (byte >> 6U != 2) return {};
    code = code << 6U | (byte & 0x3fU);
  }
  constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};
  return code >= least[length - 2] && code <= 0x10ffff ? Character{code, length} : Character{};
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character next = first_character(text);
    if (next.length == 0 || next.high_surrogate() || next.low_surrogate()) return false;
    text.remove_prefix(next.length);
  }
  return true;
}

std::string_view join_surrogates(std::string_view text, std::span<char> room) {
  std::size_t size = 0;
  while (!text.empty()) {
    const Character high = first_character(text);
    const Character low = first_character(text.substr(high.length));
    if (high.high_surrogate() && low.low_surrogate()) {
      const char32_t code = 0x10000 + ((high.code & 0x3ffU) << 10U | (low.code & 0x3ffU));
      room[size++] = static_cast<char>(0xf0U | code >> 18U);
      for (const unsigned shift : {12U, 6U, 0U}) room[size++] = static_cast<char>(0x80U | (code >> shift & 0x3fU));
      text.remove_prefix(high.length + low.length);
    } else {
      room[size++] = text.front();
      text.remove_prefix(1);
    }
  }
  return {room.data(), size};
}

}  // namespace marrow::format
