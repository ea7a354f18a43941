#include "format/binary_reader.hpp"

#include "format/utf8.hpp"

namespace marrow::format::binary {

void Reader::mixes(std::span<float> values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto property = static_cast<Property>(i);
    const bool follows_x = !traits.mix_per_axis && (property == Property::y || property == Property::scale_y);
    values[i] = follows_x ? values[i - 1] : number();
  }
}

std::optional<std::string_view> Reader::to_utf8(std::string_view stored) {
  if (is_utf8(stored)) return stored;
  const std::string_view joined = join_surrogates(stored, allocate<char>(file, stored.size()));
  return is_utf8(joined) ? std::optional(joined) : std::nullopt;
}

std::optional<std::string_view> Reader::string() {
  const std::optional<std::string_view> stored = raw_string(traits.binary.lengths_in_characters);
  if (!stored) return std::nullopt;
  const std::optional<std::string_view> text = to_utf8(*stored);
  if (!text) refuse("a string is not UTF-8");
  return text;
}

std::string_view Reader::string_or_empty() {
  return to_utf8(raw_string(traits.binary.lengths_in_characters).value_or("")).value_or("");
}

void Reader::read_string_table() {
  enter({"strings"});
  each([&] { strings_.push_back(required(string())); });
}

std::optional<std::string_view> Reader::shared_string() {
  if (!traits.binary.string_table) return string();
  const std::uint32_t number = varint();
  if (number == 0) return std::nullopt;
  return reuse(strings_[below(number - 1, strings_.size(), "string")]);
}

std::string_view Reader::required(std::optional<std::string_view> name) const {
  if (!name) refuse("a name is missing");
  return *name;
}

std::string_view Reader::reuse(std::string_view text) {
  reused_bytes_ += text.size();
  if (reused_bytes_ > limits.file_bytes) {
    check_limit(reused_bytes_, "bytes of repeated names", limits.rig_bytes, "rig_bytes");
  }
  return text;
}

std::string_view Reader::enter_named(std::string_view kind, std::size_t index, bool shared) {
  enter({kind, index});
  const std::string_view name = required(shared ? shared_string() : string());
  enter({kind, index, name});
  return name;
}

Index Reader::constraint(ConstraintKind kind, std::uint32_t number) const {
  const auto kind_index = static_cast<std::size_t>(kind);
  if (!traits.one_constraint_list) {
    const std::vector<Index>& of_kind = constraints_by_kind[kind_index];
    return of_kind[below(number, of_kind.size(), "constraint")];
  }
  const Constraint& found = file.constraints[below(number, file.constraints.size(), "constraint")];
  if (found.settings.index() != kind_index) refuse("constraint ", Quoted{found.name}, " is of another kind");
  return number;
}

std::span<const Index> Reader::indices(std::size_t size, std::string_view thing) {
  return array(count(), [&] { return index(size, thing); });
}

std::size_t Reader::key_count() {
  const std::size_t keys = count(sizeof(float));
  keys_ += keys;
  check_limit(keys_, "keys", limits.keys, "keys");
  return keys;
}

}  // namespace marrow::format::binary
