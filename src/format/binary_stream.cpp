#include "format/binary_stream.hpp"

namespace marrow::format::binary {

std::optional<std::string_view> Stream::raw_string() {
  const std::uint32_t length = varint();
  if (length == 0) return std::nullopt;
  const std::span<const std::byte> text = bytes(length - 1);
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
