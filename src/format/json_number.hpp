#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace marrow::format::json {

/// Reads a JSON number and moves `at` past it, if one division gives it exactly: its digits and its power of ten
/// must both be exact doubles. Otherwise gives nothing, and leaves `at` anywhere.
inline std::optional<double> read_short_number(const char*& at, const char* end) {
  static constexpr std::array powers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                     1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  constexpr std::size_t most_digits = 15;

  const auto take = [&](char c) {
    const bool found = at != end && *at == c;
    if (found) ++at;
    return found;
  };
  const auto take_digits = [&](std::uint64_t& number) {
    const char* const first = at;
    for (; at != end && *at >= '0' && *at <= '9'; ++at) number = number * 10 + static_cast<unsigned>(*at - '0');
    return static_cast<std::size_t>(at - first);
  };

  const bool negative = take('-');
  std::uint64_t digits = 0;
  const std::size_t whole = take('0') ? 1 : take_digits(digits);
  if (whole == 0) return std::nullopt;

  std::size_t decimals = 0;
  if (take('.')) {
    decimals = take_digits(digits);
    if (decimals == 0) return std::nullopt;
  }
  if (whole + decimals > most_digits) return std::nullopt;

  if (take('E') || take('e')) {
    std::uint64_t exponent = 0;
    if (!take('-') || take_digits(exponent) != 1 || decimals + exponent >= powers.size()) return std::nullopt;
    decimals += exponent;
  }
  const double value = static_cast<double>(static_cast<std::int64_t>(digits)) / powers[decimals];
  return negative ? -value : value;
}

}  // namespace marrow::format::json
