// The primitives of a binary file. No read goes past its end.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "format/description.hpp"
#include "format/error.hpp"

namespace marrow::format::binary {

/// A byte of flags. Bit 0 is the least significant.
struct Flags {
  unsigned bits = 0;

  bool operator[](std::size_t bit) const { return field(bit, 1) != 0; }
  [[nodiscard]] unsigned field(std::size_t first, unsigned width) const {
    return (bits >> first) & ((1U << width) - 1);
  }
};

/// The record that is being read, for messages.
struct Place {
  std::string_view kind = "header";
  std::size_t index = none;
  std::string_view name{};
};

class Stream {
 public:
  explicit Stream(std::span<const std::byte> bytes) : bytes_(bytes) {}

  [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }
  void enter(const Place& place) { place_ = place; }

  /// Throws `BadFile` with the present place.
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... cause) const {
    fail(where(), ": ", cause...);
  }

  std::span<const std::byte> bytes(std::size_t count) {
    if (count > left()) refuse_end();
    at_ += count;
    return bytes_.subspan(at_ - count, count);
  }
  void skip(std::size_t count) { bytes(count); }

  std::uint32_t u8() { return std::to_integer<std::uint32_t>(bytes(1)[0]); }
  std::uint32_t u16() {
    const std::span<const std::byte> pair = bytes(2);
    return std::to_integer<std::uint32_t>(pair[0]) << 8U | std::to_integer<std::uint32_t>(pair[1]);
  }
  std::uint32_t u32() { return word_at(bytes(4).data()); }
  bool boolean() { return u8() != 0; }
  Flags flags() { return {u8()}; }

  float number() { return std::bit_cast<float>(u32()); }
  float number_if(bool stored, float otherwise = 0) { return stored ? number() : otherwise; }
  glm::vec2 pair() { return numbers<2>(); }

  template <glm::length_t Count>
  glm::vec<Count, float> numbers() {
    const std::byte* const words = bytes(4 * Count).data();
    glm::vec<Count, float> all;
    for (glm::length_t i = 0; i < Count; ++i) all[i] = std::bit_cast<float>(word_at(words + 4 * i));
    return all;
  }

  /// One channel of a colour, 0..1.
  float channel() { return static_cast<float>(u8()) / 255; }
  glm::vec4 rgba() { return {channel(), channel(), channel(), channel()}; }

  std::uint32_t varint() {
    std::uint32_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += 7) {
      const std::uint32_t byte = u8();
      value |= (byte & 0x7fU) << shift;
      if (byte < 0x80) break;
    }
    return value;
  }
  std::int32_t signed_varint() { return static_cast<std::int32_t>(varint()); }
  std::int32_t zigzag() {
    const std::uint32_t value = varint();
    return static_cast<std::int32_t>((value >> 1U) ^ (0U - (value & 1U)));
  }

  /// Lets a count through only if the rest of the file could hold that many items, so that it is safe to allocate.
  [[nodiscard]] std::size_t fitting(std::uint64_t count, std::size_t least_bytes) const {
    if (count * least_bytes > left()) refuse_count(count);
    return static_cast<std::size_t>(count);
  }
  std::size_t count(std::size_t least_bytes = 1) { return fitting(varint(), least_bytes); }

  /// A position in a list of `size` things.
  [[nodiscard]] Index below(std::uint32_t index, std::size_t size, std::string_view thing) const {
    if (index >= size) refuse_index(index, size, thing);
    return index;
  }
  Index index(std::size_t size, std::string_view thing) { return below(varint(), size, thing); }

  /// For codes that run from 0 to `last`.
  template <class Code>
  [[nodiscard]] Code decode(std::uint32_t code, Code last, std::string_view thing) const {
    if (code > static_cast<std::uint32_t>(last)) refuse_code(code, thing);
    return static_cast<Code>(code);
  }
  [[noreturn]] void refuse_code(std::uint32_t code, std::string_view thing) const;

  /// The bytes of a string as they are stored, or nothing for null. A character is a UTF-16 unit, in one to three
  /// bytes.
  std::optional<std::string_view> raw_string(bool length_in_characters = false);

 private:
  static std::uint32_t word_at(const std::byte* bytes) {
    const auto byte = [bytes](std::size_t i) { return std::to_integer<std::uint32_t>(bytes[i]); };
    return byte(0) << 24U | byte(1) << 16U | byte(2) << 8U | byte(3);
  }

  [[nodiscard]] std::string where() const;
  [[noreturn]] void refuse_end() const;
  [[noreturn]] void refuse_count(std::uint64_t count) const;
  [[noreturn]] void refuse_index(std::uint32_t index, std::size_t size, std::string_view thing) const;

  std::span<const std::byte> bytes_;
  std::size_t at_ = 0;
  Place place_;
};

}  // namespace marrow::format::binary
