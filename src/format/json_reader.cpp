#include "format/json_reader.hpp"

#include <charconv>

#include "format/text.hpp"

namespace marrow::format::json {

Index Names::find(const Value& user, std::string_view name, std::string_view where) const {
  const auto found = indices_.find(name);
  if (found == indices_.end()) user.fail("no ", what_, " named ", Quoted{name}, where);
  return found->second;
}

std::size_t find_enum_name(const Value& user, std::string_view word, std::string_view what,
                           std::span<const std::string_view> words) {
  const std::size_t index = find_word(words, word);
  if (index < words.size()) return index;
  std::string known;
  for (const std::string_view spelling : words) known += join(known.empty() ? "" : ", ", spelling);
  user.fail("unknown ", what, " ", Quoted{word}, "; expected one of ", known);
}

std::span<const float> Reader::lengths(Children numbers) const {
  return list(numbers, [scale = options.scale](const Value& length) { return length.number() * scale; });
}

std::span<const Index> Reader::indices(const Value& object, std::string_view key, const Names& names) const {
  return list(object.items(key), [&](const Value& name) { return names.find(object, name.text()); });
}

glm::vec4 read_color(const Value& value) {
  std::string_view digits = value.text();
  if (digits.starts_with('#')) digits.remove_prefix(1);
  const char* const end = digits.data() + digits.size();
  std::uint32_t bits = 0;
  if ((digits.size() != 6 && digits.size() != 8) || std::from_chars(digits.data(), end, bits, 16).ptr != end) {
    value.fail("expected a colour of 6 or 8 hex digits, found ", Quoted{value.text()});
  }
  if (digits.size() == 6) bits = (bits << 8U) | 0xffU;
  return glm::vec4(bits >> 24U, (bits >> 16U) & 0xffU, (bits >> 8U) & 0xffU, bits & 0xffU) / 255.0F;
}

glm::vec4 read_color(const Value& object, std::string_view key, glm::vec4 fallback) {
  const Value* const color = object.find(key);
  return color != nullptr ? read_color(*color) : fallback;
}

}  // namespace marrow::format::json
