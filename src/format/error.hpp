#pragma once

#include <concepts>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace marrow::format {

/// The place in a file and what is wrong there. The load functions catch it and add the file's name.
struct BadFile : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Text from a file, as a part of a message: in quotes, and cut short if it is very long.
struct Quoted {
  std::string_view text;
};

void append(std::string& message, Quoted part);
inline void append(std::string& message, std::string_view part) { message += part; }
void append(std::string& message, std::integral auto part) { message += std::to_string(part); }

/// Joins text, integers and `Quoted` names.
template <class... Parts>
std::string join(const Parts&... parts) {
  std::string message;
  (append(message, parts), ...);
  return message;
}

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw BadFile(join(parts...));
}

/// `field` is the member of `Limits` that holds `limit`.
void check_limit(std::size_t count, std::string_view things, std::size_t limit, std::string_view field);

}  // namespace marrow::format
