#include "format/version.hpp"

#include <array>
#include <charconv>

#include "format/error.hpp"

namespace marrow::format {

std::optional<Version> parse_version(std::string_view text) {
  const char* const end = text.data() + text.size();
  unsigned major = 0;
  unsigned minor = 0;
  const std::from_chars_result first = std::from_chars(text.data(), end, major);
  if (first.ec != std::errc{} || first.ptr == end || *first.ptr != '.') return std::nullopt;
  if (std::from_chars(first.ptr + 1, end, minor).ec != std::errc{}) return std::nullopt;

  constexpr std::array fourth{Version::v4_0, Version::v4_1, Version::v4_2, Version::v4_3};
  if (major == 1 || major == 2) return Version::classic;
  if (major == 3 && minor == 8) return Version::v3_8;
  if (major == 4 && minor < fourth.size()) return fourth[minor];
  refuse_version(text);
}

void refuse_version(std::string_view text) {
  fail("Spine version ", Quoted{text},
       " is not supported. Marrow reads 3.8 and 4.0 to 4.3, as JSON or binary, and JSON of 2.1 and older. Export the "
       "project again from an editor of one of those versions");
}

}  // namespace marrow::format
