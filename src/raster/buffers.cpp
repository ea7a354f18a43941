#include "raster/buffers.hpp"

#include <cstring>

namespace marrow::raster {
namespace {

template <class T>
T read(std::span<const std::byte> bytes, std::size_t offset) {
  T value;
  std::memcpy(&value, bytes.subspan(offset, sizeof value).data(), sizeof value);
  return value;
}

template <class T>
glm::vec2 read_pair(std::span<const std::byte> bytes, std::size_t offset) {
  return {read<T>(bytes, offset), read<T>(bytes, offset + sizeof(T))};
}

}  // namespace

DecodedVertex Buffers::vertex(std::size_t number) const {
  const VertexLayout& layout = options.layout;
  const VertexFormat& format = layout.format;
  const std::span<const std::byte> bytes = vertices.subspan(number * layout.stride);

  DecodedVertex vertex;
  vertex.position = format.short_position
                        ? options.origin + read_pair<std::int16_t>(bytes, layout.position) * options.unit
                        : read_pair<float>(bytes, layout.position);
  vertex.uv = format.short_uv ? read_pair<std::uint16_t>(bytes, layout.uv) / float{UINT16_MAX}
                              : read_pair<float>(bytes, layout.uv);
  if (format.colors >= 1) vertex.color = read<Pixel>(bytes, layout.color);
  if (format.colors >= 2) vertex.dark = read<Pixel>(bytes, layout.dark);
  if (format.texture_index) vertex.texture_index = read<std::uint8_t>(bytes, layout.texture_index);
  return vertex;
}

std::uint32_t Buffers::index(std::size_t number) const {
  if (options.index_type == IndexType::uint16) return read<std::uint16_t>(indices, number * sizeof(std::uint16_t));
  return read<std::uint32_t>(indices, number * sizeof(std::uint32_t));
}

}  // namespace marrow::raster
