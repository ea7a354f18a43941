// The primitives of a binary skeleton, written from the format's description and not from the reader.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace marrow::test {

/// Each call appends to `bytes`, and calls can be chained.
struct SkelWriter {
  std::string bytes;
  std::vector<std::string> table;            ///< What `ref` points into.
  std::map<std::string, std::size_t> marks;  ///< Offsets at which tests damage the file.

  SkelWriter& mark(const std::string& name) {
    marks.emplace(name, bytes.size());
    return *this;
  }

  SkelWriter& u8(std::initializer_list<unsigned> values) {
    for (const unsigned value : values) bytes += static_cast<char>(value & 0xffU);
    return *this;
  }
  SkelWriter& u32(std::uint32_t value) { return u8({value >> 24U, value >> 16U, value >> 8U, value}); }

  SkelWriter& f32(std::initializer_list<float> values) {
    for (const float value : values) u32(std::bit_cast<std::uint32_t>(value));
    return *this;
  }

  SkelWriter& var(std::initializer_list<std::int64_t> values) {
    for (const std::int64_t value : values) {
      auto rest = static_cast<std::uint32_t>(value);
      for (; rest >= 0x80; rest >>= 7U) u8({rest | 0x80U});
      u8({rest});
    }
    return *this;
  }
  SkelWriter& zig(std::int64_t value) { return var({value < 0 ? -2 * value - 1 : 2 * value}); }

  SkelWriter& null() { return u8({0}); }
  SkelWriter& str(std::string_view text) {
    var({std::ssize(text) + 1}).bytes += text;
    return *this;
  }
  SkelWriter& ref(std::string_view text) {
    return var({std::find(table.begin(), table.end(), text) - table.begin() + 1});
  }

  SkelWriter& string_table(std::vector<std::string> strings) {
    table = std::move(strings);
    var({std::ssize(table)});
    for (const std::string& text : table) str(text);
    return *this;
  }
};

}  // namespace marrow::test
