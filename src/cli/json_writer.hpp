// JSON for programs to read, written as it comes, with no tree in between.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>

namespace marrow::cli {

class JsonWriter {
 public:
  /// Bytes that are not UTF-8 become U+FFFD, and all but printable ASCII is escaped.
  void value(std::string_view text);

  /// A float takes the fewest digits that read back the same. One that is not finite is null.
  template <class T>
  requires std::is_arithmetic_v<T>
  void value(T number) {
    if constexpr (std::same_as<T, bool>) {
      token(number ? "true" : "false");
    } else {
      std::array<char, 32> digits{};
      char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
      token(std::isfinite(number) ? std::string_view(digits.data(), end) : "null");
    }
  }

  template <std::ranges::range List>
  requires(!std::convertible_to<const List&, std::string_view>) void value(const List& list) {
    array([&] {
      for (const auto& item : list) value(item);
    });
  }

  JsonWriter& key(std::string_view name) {
    value(name);
    text_ += ':';
    return *this;
  }

  void member(std::string_view name, const auto& content) { key(name).value(content); }

  void object(std::invocable auto write_members) {
    token("{");
    write_members();
    text_ += '}';
  }

  void array(std::invocable auto write_items) {
    token("[");
    write_items();
    text_ += ']';
  }

  /// An array with one object for each item.
  void objects(const auto& items, auto write_members) {
    array([&] {
      for (const auto& item : items) object([&] { write_members(item); });
    });
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void token(std::string_view token) {
    const bool is_first = text_.empty() || text_.back() == '{' || text_.back() == '[' || text_.back() == ':';
    if (!is_first) text_ += ',';
    text_ += token;
  }

  std::string text_;
};

}  // namespace marrow::cli
