// A JSON document as one flat array in file order: each array or object is followed by all that it holds.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

#include "format/error.hpp"

namespace marrow::format::json {

class Value;

/// What is wrong with a value. Whoever holds the tree turns it into a `BadFile` with `path_to`.
struct BadValue : std::runtime_error {
  BadValue(const Value& at, const std::string& cause) : std::runtime_error(cause), value(&at) {}
  const Value* value;
};

/// The items of an array or the members of an object.
class Children {
 public:
  struct Iterator {
    const Value* at = nullptr;

    const Value& operator*() const { return *at; }
    inline Iterator& operator++();
    const Value& take() {
      const Value& value = *at;
      ++*this;
      return value;
    }
    friend bool operator==(Iterator, Iterator) = default;
  };

  Children() = default;
  Children(const Value* first, const Value* last, std::size_t size) : first_(first), last_(last), size_(size) {}

  [[nodiscard]] Iterator begin() const { return {first_}; }
  [[nodiscard]] Iterator end() const { return {last_}; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

 private:
  const Value* first_ = nullptr;
  const Value* last_ = nullptr;
  std::size_t size_ = 0;
};

/// It has meaning only at its place in the tree. Asking it for another type than it has throws `BadValue`.
class Value {
 public:
  enum class Type : std::uint8_t { null, flag, number, text, array, object };

  [[nodiscard]] bool is(Type type) const { return type_ == type; }
  /// Its name in the object that holds it.
  [[nodiscard]] std::string_view key() const { return {key_, key_size_}; }

  [[nodiscard]] std::string_view text() const { return {as(Type::text).text_, size_}; }
  [[nodiscard]] Children items() const { return as(Type::array).children(); }
  [[nodiscard]] Children members() const { return as(Type::object).children(); }

  /// Converters write 0 and 1 for false and true.
  [[nodiscard]] bool flag() const {
    if (is(Type::number) && (number_ == 0 || number_ == 1)) return number_ == 1;
    return as(Type::flag).size_ != 0;
  }

  [[nodiscard]] bool fits_float() const {
    return is(Type::number) && std::abs(number_) <= std::numeric_limits<float>::max();
  }

  [[nodiscard]] float number() const {
    if (!as(Type::number).fits_float()) refuse("a number that fits a float");
    return static_cast<float>(number_);
  }

  [[nodiscard]] std::int32_t integer() const {
    const bool fits = as(Type::number).number_ >= INT32_MIN && number_ <= INT32_MAX;
    if (!fits || static_cast<std::int32_t>(number_) != number_) refuse("a whole number that fits 32 bits");
    return static_cast<std::int32_t>(number_);
  }

  /// An object's member of that name. One that is null counts as missing.
  [[nodiscard]] const Value* find(std::string_view name) const {
    for (const Value& member : members()) {
      if (member.key() == name) return member.is(Type::null) ? nullptr : &member;
    }
    return nullptr;
  }

  /// A member that is required.
  [[nodiscard]] const Value& at(std::string_view name) const;

  // Members that are optional.
  [[nodiscard]] bool flag(std::string_view name, bool fallback) const { return get(name, &Value::flag, fallback); }
  [[nodiscard]] float number(std::string_view name, float fallback) const {
    return get(name, &Value::number, fallback);
  }
  [[nodiscard]] std::int32_t integer(std::string_view name, std::int32_t fallback) const {
    return get(name, &Value::integer, fallback);
  }
  [[nodiscard]] std::string_view text(std::string_view name, std::string_view fallback) const {
    return get(name, &Value::text, fallback);
  }
  [[nodiscard]] Children items(std::string_view name) const { return get(name, &Value::items, Children{}); }
  [[nodiscard]] Children members(std::string_view name) const { return get(name, &Value::members, Children{}); }

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    throw BadValue(*this, join(parts...));
  }

  /// The way from this value down to one inside it: `slots[3] "arm".color`.
  [[nodiscard]] std::string path_to(const Value& target) const;

 private:
  friend Children::Iterator;
  friend class TreeBuilder;

  [[nodiscard]] const Value& as(Type type) const {
    if (type_ != type) refuse(type);
    return *this;
  }

  template <class T>
  [[nodiscard]] T get(std::string_view name, T (Value::*read)() const, T fallback) const {
    const Value* const member = find(name);
    return member != nullptr ? (member->*read)() : fallback;
  }

  [[nodiscard]] const Value* next() const { return this + 1 + (type_ >= Type::array ? descendants_ : 0); }
  [[nodiscard]] Children children() const { return {this + 1, next(), size_}; }
  [[noreturn]] void refuse(Type expected) const;
  [[noreturn]] void refuse(std::string_view expected) const;

  const char* key_ = nullptr;
  union {
    double number_ = 0;
    const char* text_;
    std::size_t descendants_;
  };
  std::uint32_t size_ = 0;  // Of a text, array or object; 1 for true.
  std::uint16_t key_size_ = 0;
  Type type_ = Type::null;
};

Children::Iterator& Children::Iterator::operator++() {
  at = at->next();
  return *this;
}

/// Comments count as white space, and of the members that repeat a name only the last is kept.
/// The root comes first. Keys and texts live in `strings`, so they can outlast the tree.
std::vector<Value> parse(std::string_view text, std::uint32_t nesting_limit, std::pmr::memory_resource& strings);

}  // namespace marrow::format::json
