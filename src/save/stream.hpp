// Values on their way to or from a file of saved state.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/index.hpp"

namespace marrow::save {

/// Each call either writes its argument or reads into it, so one function gives a record's layout for both, and nothing
/// is written that would be refused when read. After the first fault, lists stop and nothing more is reported.
class Stream {
 public:
  Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  /// Empty while all is well.
  [[nodiscard]] const std::string& fault() const { return fault_; }

  void expect(bool holds, std::string_view subject, std::string_view otherwise = "is out of range") {
    if (!holds && fault_.empty()) fault_ = place().append(subject).append(" ").append(otherwise);
  }

  virtual void name(std::string_view& text) = 0;

  template <std::integral T>
  void integer(T& value) {
    value = static_cast<T>(bits(static_cast<std::make_unsigned_t<T>>(value), sizeof(T)));
  }

  void flag(bool& value) {
    const std::uint64_t byte = bits(value ? 1 : 0, 1);
    expect(byte <= 1, "a flag", "is neither 0 nor 1");
    value = byte == 1;
  }

  template <class Enum>
  void choice(Enum& value, Enum last, std::string_view subject) {
    const std::uint64_t byte = bits(index_of(value), 1);
    expect(byte <= index_of(last), subject);
    if (fault_.empty()) value = static_cast<Enum>(byte);
  }

  /// A NaN is in no range.
  template <std::floating_point T>
  void number(T& value, std::type_identity_t<T> least, std::type_identity_t<T> most, std::string_view subject) {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    value = std::bit_cast<T>(static_cast<Bits>(bits(std::bit_cast<Bits>(value), sizeof(T))));
    expect(std::isgreaterequal(value, least) && std::islessequal(value, most), subject);
  }

  /// A flag, and then the value if it is set.
  template <class T, class Transfer>
  void optional(std::optional<T>& value, Transfer transfer) {
    bool present = value.has_value();
    flag(present);
    if (!present) return;
    if (!value) value = T{};
    transfer(*value);
  }

  /// A count, and then the items. A list grows as it is read, so its memory is bounded by the bytes that are there.
  template <class T, class Transfer>
  void list(std::vector<T>& items, std::string_view subject, Transfer transfer, std::size_t most = none) {
    Index count = count_of(items);
    integer(count);
    if (count > most) expect(false, subject, "number more than " + std::to_string(most));
    expect(may_hold(count), subject, "number more than the bytes that are left");
    for (Index at = 0; at < count && fault_.empty(); ++at)
      transfer(at < items.size() ? items[at] : items.emplace_back());
  }

 private:
  /// Writes the value's low bytes and returns it, or reads that many. The least significant comes first.
  virtual std::uint64_t bits(std::uint64_t value, std::size_t bytes) = 0;
  [[nodiscard]] virtual bool may_hold(std::size_t items) const = 0;
  /// The beginning of a fault's message.
  [[nodiscard]] virtual std::string place() const = 0;

  std::string fault_;
};

}  // namespace marrow::save
