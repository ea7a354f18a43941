// Text to a tree, through nlohmann's SAX interface. No other file includes that library.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>
#include <utility>

#include "format/json_tree.hpp"
#include "format/text.hpp"

namespace marrow::format::json {
namespace {

/// The line and column of the last character of `read`.
std::string place_after(std::string_view read) {
  return join("line ", std::ranges::count(read, '\n') + 1, ", column ", read.size() - (read.rfind('\n') + 1));
}

/// Whether the text ends in bare letters where an object's next key would start.
bool ends_in_unquoted_key(std::string_view read) {
  const std::size_t last = read.find_last_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
  const std::string_view before = trim(read.substr(0, last + 1), white_space);
  return last + 1 < read.size() && (before.ends_with('{') || before.ends_with(','));
}

}  // namespace

class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, std::uint32_t nesting_limit, std::pmr::memory_resource& strings)
      : text_(text),
        // Strings only shrink as they are unescaped, so the text's size is room for all.
        free_(static_cast<char*>(strings.allocate(text.size() + 1, 1))),
        nesting_limit_(nesting_limit) {
    constexpr std::size_t usual_bytes_per_value = 7;
    values_.reserve(text.size() / usual_bytes_per_value);
  }

  std::vector<Value> build() && {
    nlohmann::json::sax_parse(text_.data(), text_.data() + text_.size(), this, nlohmann::json::input_format_t::json,
                              /*strict=*/true, /*ignore_comments=*/true);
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
    if (text.size() > UINT16_MAX) fail("a member's name is longer than ", UINT16_MAX, " bytes");
    key_ = keep(text);
    return true;
  }

  bool start_object(std::size_t /*size*/) { return open(Type::object); }
  bool end_object() {
    drop_repeated_members();
    return close();
  }
  bool start_array(std::size_t /*size*/) { return open(Type::array); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& error) {
    const std::string_view read = text_.substr(0, position);
    const bool in_object = !parents_.empty() && values_[parents_.back().index].is(Type::object);
    if (in_object && position <= text_.size() && ends_in_unquoted_key(read)) {
      fail(place_after(read),
           ": a key has no quotes, as in the editor's JavaScript or Minimal style. Export the "
           "skeleton again with the format set to JSON");
    }
    // The library's message starts with an id, and ends with the token, which can be as long as the file.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
    fail(place_after(read),
         ": malformed JSON: ", cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '"))));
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
      fail("arrays and objects nest deeper than the limit of ", nesting_limit_, " (Limits::nesting)");
    }
    add(type);
    parents_.push_back({values_.size() - 1, std::exchange(siblings_, 0)});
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

  /// Of the members that share a name in the object being closed, keeps only the last.
  void drop_repeated_members() {
    if (siblings_ < 2) return;
    Value* const first = &values_[parents_.back().index + 1];
    members_.clear();
    for (const Value* member = first; members_.size() < siblings_; member = member->next()) members_.push_back(member);

    // Lengths are compared first because that settles most pairs. The latest of each name sorts first.
    std::ranges::sort(members_, [](const Value* a, const Value* b) {
      if (a->key_size_ != b->key_size_) return a->key_size_ < b->key_size_;
      return std::tuple(a->key(), b) < std::tuple(b->key(), a);
    });
    const auto same_name = [](const Value* a, const Value* b) { return a->key() == b->key(); };
    const auto repeats = std::unique(members_.begin(), members_.end(), same_name);
    if (repeats == members_.end()) return;

    members_.erase(repeats, members_.end());
    std::ranges::sort(members_);
    Value* end = first;
    for (const Value* const member : members_) {
      const std::ptrdiff_t size = member->next() - member;
      if (member != end) std::copy(member, member + size, end);
      end += size;
    }
    values_.resize(static_cast<std::size_t>(end - values_.data()));
    siblings_ = static_cast<std::uint32_t>(members_.size());
  }

  std::string_view text_;
  char* free_;
  std::uint32_t nesting_limit_;
  std::uint32_t siblings_ = 0;
  std::string_view key_;
  std::vector<Parent> parents_;
  std::vector<Value> values_;
  std::vector<const Value*> members_;  ///< Scratch for `drop_repeated_members`.
};

std::vector<Value> parse(std::string_view text, std::uint32_t nesting_limit, std::pmr::memory_resource& strings) {
  return TreeBuilder(text, nesting_limit, strings).build();
}

}  // namespace marrow::format::json
