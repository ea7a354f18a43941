// Text to a tree, through nlohmann's SAX interface. No other file includes that library.
#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "format/json_number.hpp"
#include "format/json_tree.hpp"

namespace marrow::format::json {
namespace {

/// An input iterator over text that someone else holds, and may shorten between two reads.
struct SharedInput {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** at = nullptr;

  reference operator*() const { return **at; }
  SharedInput& operator++() {
    ++*at;
    return *this;
  }
  friend bool operator==(SharedInput a, SharedInput b) { return *a.at == *b.at; }
};

}  // namespace

class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, std::uint32_t nesting_limit, std::pmr::memory_resource& strings)
      : begin_(text.data()),
        at_(begin_),
        end_(begin_ + text.size()),
        // Strings only shrink as they are unescaped, so the text's size is room for all.
        free_(static_cast<char*>(strings.allocate(text.size() + 1, 1))),
        nesting_limit_(nesting_limit) {
    constexpr std::size_t usual_bytes_per_value = 7;
    values_.reserve(text.size() / usual_bytes_per_value);
  }

  std::vector<Value> build() && {
    nlohmann::json::sax_parse(SharedInput{&at_}, SharedInput{&end_}, this);
    return std::move(values_);
  }

  // The SAX interface. Errors are thrown, so every event returns true.

  bool null() {
    add(Type::null);
    return true;
  }
  bool boolean(bool value) {
    add(Type::flag).size_ = value ? 1 : 0;
    return true;
  }
  bool number_integer(std::int64_t value) { return number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) { return number(value); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return true; }

  bool string(const std::string& text) {
    Value& value = add(Type::text);
    value.text_ = keep(text).data();
    value.size_ = static_cast<std::uint32_t>(text.size());
    return true;
  }

  bool key(const std::string& text) {
    if (text.size() > UINT16_MAX) fail(place(), ": a member's name is longer than ", UINT16_MAX, " bytes");
    key_ = keep(text);
    return true;
  }

  bool start_object(std::size_t /*size*/) { return open(Type::object); }
  bool end_object() { return close(); }
  bool start_array(std::size_t /*size*/) { return open(Type::array); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
    // The library's message starts with an id and a place that leaves out what `take_numbers` took.
    // It ends with the token, which can be as long as the file.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
    fail(place(), ": malformed JSON: ", cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '"))));
  }

 private:
  using Type = Value::Type;

  struct Parent {
    std::size_t index = 0;
    std::uint32_t siblings = 0;
  };

  Value& add(Type type) {
    ++siblings_;
    Value& value = values_.emplace_back();
    value.type_ = type;
    value.key_ = key_.data();
    value.key_size_ = static_cast<std::uint16_t>(key_.size());
    key_ = {};
    return value;
  }

  bool number(double value) {
    add(Type::number).number_ = value;
    return true;
  }

  bool open(Type type) {
    if (parents_.size() == nesting_limit_) {
      fail(place(), ": arrays and objects nest deeper than the limit of ", nesting_limit_, " (Limits::nesting)");
    }
    add(type);
    parents_.push_back({values_.size() - 1, std::exchange(siblings_, 0)});
    take_numbers(type);
    return true;
  }

  bool close() {
    const Parent parent = parents_.back();
    parents_.pop_back();
    values_[parent.index].descendants_ = values_.size() - parent.index - 1;
    values_[parent.index].size_ = std::exchange(siblings_, parent.siblings);
    return true;
  }

  std::string_view keep(std::string_view text) {
    const std::string_view kept(free_, text.size());
    free_ = std::ranges::copy(text, free_).out;
    return kept;
  }

  /// Most of a skeleton is short numbers, and the library spends most of its time on them. It has read nothing past
  /// the opening bracket, so the plain numbers that start an array or object are taken here. It sees the rest as if
  /// they had not been there, and judges any error.
  void take_numbers(Type parent) {
    const char closer = parent == Type::array ? ']' : '}';
    at_ = skip_space(at_);
    for (const char* next = at_;; at_ = next) {
      const std::optional<std::string_view> name = parent == Type::array ? "" : read_plain_key(next);
      const std::optional<double> value = name ? read_short_number(next, end_) : std::nullopt;
      if (!value) return;

      next = skip_space(next);
      const bool comma = is_at(next, ',');
      if (comma) next = skip_space(next + 1);
      if (comma == is_at(next, closer)) return;
      key_ = keep(*name);
      number(*value);
    }
  }

  /// Reads a short key of ASCII letters and its colon, and moves `at` on to the value.
  std::optional<std::string_view> read_plain_key(const char*& at) const {
    constexpr std::ptrdiff_t longest = 32;
    if (!is_at(at, '"')) return std::nullopt;
    const char* const first = ++at;
    while (at != end_ && ((*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z'))) ++at;
    const std::string_view name(first, at);
    if (std::ssize(name) > longest || !is_at(at, '"') || !is_at(++at, ':')) return std::nullopt;
    at = skip_space(at + 1);
    return name;
  }

  [[nodiscard]] bool is_at(const char* at, char c) const { return at != end_ && *at == c; }

  [[nodiscard]] const char* skip_space(const char* at) const {
    while (at != end_ && (*at == ' ' || *at == '\t' || *at == '\n' || *at == '\r')) ++at;
    return at;
  }

  [[nodiscard]] std::string place() const {
    const std::string_view read(begin_, at_);
    return join("line ", std::ranges::count(read, '\n') + 1, ", column ", read.size() - (read.rfind('\n') + 1));
  }

  const char* begin_;
  const char* at_;
  const char* end_;
  char* free_;
  std::uint32_t nesting_limit_;
  std::uint32_t siblings_ = 0;
  std::string_view key_;
  std::vector<Parent> parents_;
  std::vector<Value> values_;
};

std::vector<Value> parse(std::string_view text, std::uint32_t nesting_limit, std::pmr::memory_resource& strings) {
  return TreeBuilder(text, nesting_limit, strings).build();
}

}  // namespace marrow::format::json
