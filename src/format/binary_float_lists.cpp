#include "format/binary_float_lists.hpp"

#include <cmath>

namespace marrow::format::binary {
namespace {

std::uint32_t read_whole_float(Reader& in, std::string_view thing) {
  const float number = in.number();
  if (!(number >= 0 && number < 0x1p32F && number == std::floor(number))) in.refuse(thing, " is not a whole number");
  return static_cast<std::uint32_t>(number);
}

}  // namespace

std::span<const glm::vec2> read_float_points(Reader& in, float scale) {
  const std::size_t numbers = in.count(sizeof(float));
  if (numbers % 2 != 0) in.refuse("expected pairs of numbers, found ", numbers, " numbers");
  return in.array(numbers / 2, [&] { return in.pair() * scale; });
}

Vertices read_float_weights(Reader& in, std::size_t vertices) {
  const std::size_t numbers = in.count(sizeof(float));
  const auto refuse = [&] { in.refuse(numbers, " numbers are not the weights of ", vertices, " vertices"); };
  if (numbers < vertices || (numbers - vertices) % 4 != 0) refuse();
  const std::span<Influence> influences = allocate<Influence>(in.file, (numbers - vertices) / 4);

  std::span<Influence> unread = influences;
  const std::span<const std::uint32_t> counts = in.array(vertices, [&] {
    const std::uint32_t count = read_whole_float(in, "a count of influences");
    if (count > unread.size()) refuse();
    for (Influence& influence : unread.first(count))
      influence = {in.below(read_whole_float(in, "a bone's index"), in.file.bones.size(), "bone"), in.point(),
                   in.number()};
    unread = unread.subspan(count);
    return count;
  });
  if (!unread.empty()) refuse();
  return {.influence_counts = counts, .influences = influences};
}

}  // namespace marrow::format::binary
