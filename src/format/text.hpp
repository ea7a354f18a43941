// Text handling that no locale affects.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

namespace marrow::format {

/// A file's bytes as text, without a byte order mark.
inline std::string_view as_text(std::span<const std::byte> bytes) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

/// Says what a file is if it is one that users often have in place of a skeleton or an atlas. Otherwise empty.
inline std::string_view common_mistake(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return "this is UTF-16 text; save it as UTF-8";
  if (text.starts_with("\x89PNG")) return "this is an image";
  if (text.starts_with("version https://git-lfs")) {
    return "this is a Git LFS pointer to a file that was not fetched; run `git lfs pull`";
  }
  return {};
}

inline std::string_view trim(std::string_view text, std::string_view spaces = " \t") {
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

inline constexpr std::string_view white_space = " \t\r\n";

inline bool equal_ignoring_case(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

/// The position of a word in a list, whatever its case, or the list's size.
inline std::size_t find_word(std::span<const std::string_view> words, std::string_view word) {
  const auto found = std::ranges::find_if(words, [&](std::string_view w) { return equal_ignoring_case(w, word); });
  return static_cast<std::size_t>(found - words.begin());
}

}  // namespace marrow::format
