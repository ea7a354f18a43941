#include "format/json_tree.hpp"

#include <algorithm>
#include <array>

namespace marrow::format::json {
namespace {

std::string_view name_of(Value::Type type) {
  constexpr std::array names{"null", "true or false", "a number", "a string", "an array", "an object"};
  return names[static_cast<std::size_t>(type)];
}

bool needs_quotes(std::string_view key) {
  const auto plain = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9'); };
  return key.empty() || key.size() > 40 || !std::ranges::all_of(key, plain);
}

}  // namespace

const Value& Value::at(std::string_view name) const {
  const Value* const member = find(name);
  if (member == nullptr) fail(Quoted{name}, " is missing");
  return *member;
}

void Value::refuse(Type expected) const { fail("expected ", name_of(expected), ", found ", name_of(type_)); }

void Value::refuse(std::string_view expected) const { fail("expected ", expected); }

std::string Value::path_to(const Value& target) const {
  std::string path;
  for (const Value* parent = this; parent != &target;) {
    const Value* child = parent + 1;
    std::size_t index = 0;
    for (; child->next() <= &target; child = child->next()) ++index;

    if (parent->is(Type::array)) {
      path += join("[", index, "]");
      const Value* const name = child->is(Type::object) ? child->find("name") : nullptr;
      if (name != nullptr && name->is(Type::text)) path += join(" ", Quoted{name->text()});
    } else {
      if (!path.empty()) path += '.';
      path += needs_quotes(child->key()) ? join(Quoted{child->key()}) : join(child->key());
    }
    parent = child;
  }
  return path;
}

}  // namespace marrow::format::json
