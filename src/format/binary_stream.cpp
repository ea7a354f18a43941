#include "format/binary_stream.hpp"

namespace marrow::format::binary {

std::optional<std::string_view> Stream::raw_string(bool length_in_characters) {
  const std::uint32_t length = varint();
  if (length == 0) return std::nullopt;
  const std::size_t first = at_;
  if (!length_in_characters) skip(length - 1);
  for (std::uint32_t unit = 1; length_in_characters && unit < length; ++unit) {
    const std::uint32_t lead = u8();
    skip(lead < 0xC0 ? 0 : lead < 0xE0 ? 1 : 2);
  }
  const std::span<const std::byte> text = bytes_.subspan(first, at_ - first);
  return std::string_view(static_cast<const char*>(static_cast<const void*>(text.data())), text.size());
}

std::string Stream::where() const {
  std::string place(place_.kind);
  if (place_.index != none) place += join("[", place_.index, "]");
  if (!place_.name.empty()) place += join(" ", Quoted{place_.name});
  return join(place, ", at byte ", at_);
}

void Stream::refuse_end() const { refuse("the file ends too soon"); }

void Stream::refuse_count(std::uint64_t count) const {
  refuse("the file ends too soon: ", count, " items cannot fit in its last ", left(), " bytes");
}

void Stream::refuse_index(std::uint32_t index, std::size_t size, std::string_view thing) const {
  refuse(thing, " ", index, " is out of range: there are ", size);
}

void Stream::refuse_code(std::uint32_t code, std::string_view thing) const { refuse("unknown ", thing, " ", code); }

}  // namespace marrow::format::binary
