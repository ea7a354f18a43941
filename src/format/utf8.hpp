#pragma once

#include <span>
#include <string_view>

namespace marrow::format {

/// Whether the text is well-formed UTF-8, which has no surrogates and no overlong forms.
bool is_utf8(std::string_view text);

/// The editor stores a character beyond U+FFFF as two surrogates of three bytes each. This copies the text into
/// `room`, which is at least as long, with each such pair as the four bytes of UTF-8.
std::string_view join_surrogates(std::string_view text, std::span<char> room);

}  // namespace marrow::format
