#include "draw/cpu/encoding.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace marrow::draw {
namespace {

using Word = Encoding::Word;

struct Member {
  std::uint32_t offset;
  std::uint32_t bytes;  ///< 0 if the format lacks it.
  Word word;
};

std::array<Member, 5> members_of(const VertexLayout& layout) {
  const VertexFormat& format = layout.format;
  return {{{layout.position, format.short_position ? 4U : 8U, Word::x},
           {layout.uv, format.short_uv ? 4U : 8U, Word::u},
           {layout.color, format.colors >= 1 ? 4U : 0U, Word::light},
           {layout.dark, format.colors >= 2 ? 4U : 0U, Word::dark},
           {layout.texture_index, format.texture_index ? 1U : 0U, Word::texture}}};
}

VertexLayout packed_without_z(VertexFormat format) {
  format.z = false;
  return packed_layout(format);
}

}  // namespace

bool is_valid(const VertexLayout& layout) {
  if (layout == VertexLayout{}) return true;
  std::array<Member, 6> members{{{layout.z, layout.format.z ? 4U : 0U, Word::x}}};
  std::ranges::copy(members_of(layout), members.begin() + 1);
  std::ranges::sort(members, {}, &Member::offset);
  std::uint64_t end = 0;
  for (const Member& member : members) {
    if (member.bytes == 0) continue;
    if (member.offset < end) return false;
    end = std::uint64_t{member.offset} + member.bytes;
  }
  return end <= layout.stride && layout.format.colors <= 2;
}

Encoding::Encoding(const VertexLayout& layout) {
  const VertexLayout packed = packed_without_z(layout.format);
  count = packed.stride / 4;
  direct = layout.stride == packed.stride && std::ranges::all_of(members_of(layout), [&](const Member& member) {
             const bool pads_elsewhere = member.word == Word::texture && member.offset != packed.texture_index;
             return member.bytes == 0 || (member.offset % 4 == 0 && !pads_elsewhere);
           });
  std::array<Word, 7> members{};
  for (const Member& member : members_of(direct ? layout : packed)) {
    if (member.bytes > 0) members[member.offset / 4] = member.word;
    if (member.bytes > 4) members[member.offset / 4 + 1] = member.word == Word::x ? Word::y : Word::v;
  }
  begins_as_standard =
      std::ranges::equal(std::span{members}.first<5>(), std::array{Word::x, Word::y, Word::u, Word::v, Word::light});
  for (Index i = 0; i < words.size(); ++i) {
    words[i] = static_cast<std::int32_t>(members[i % count]);
    constexpr auto light = static_cast<std::int32_t>(Word::light);
    sources[i] = words[i] >= light ? words[i] - light : static_cast<std::int32_t>(i / count * 2) + words[i] % 2;
    if (i < count && words[i] >= light) color_words[static_cast<std::size_t>(sources[i])] = i;
  }
}

void spread(const std::byte* packed, Index vertices, const VertexLayout& layout, std::byte* out) {
  const VertexLayout source = packed_without_z(layout.format);
  const std::array from = members_of(source);
  const std::array to = members_of(layout);
  for (Index vertex = 0; vertex < vertices; ++vertex, packed += source.stride, out += layout.stride) {
    for (std::size_t i = 0; i < from.size(); ++i) {
      if (to[i].bytes == 8) std::memcpy(out + to[i].offset, packed + from[i].offset, 8);
      if (to[i].bytes == 4) std::memcpy(out + to[i].offset, packed + from[i].offset, 4);
      if (to[i].bytes == 1) out[to[i].offset] = packed[from[i].offset];
    }
  }
}

}  // namespace marrow::draw
