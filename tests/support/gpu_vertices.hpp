// Compares the vertices that GPU skinning makes with those that the processor writes.
#pragma once

#include <array>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "marrow/marrow.hpp"
#include "support/catch.hpp"

namespace marrow::test {

/// A vertex of `whole_layout`.
struct WholeVertex {
  friend bool operator==(const WholeVertex&, const WholeVertex&) = default;

  std::array<float, 3> position{};
  std::array<float, 2> uv{};
  std::uint32_t light = 0;
  std::uint32_t dark = 0;
  std::uint32_t texture_index = 0;
};

inline constexpr VertexLayout whole_layout = packed_layout({.colors = 2, .texture_index = true, .z = true});
static_assert(whole_layout.stride == sizeof(WholeVertex));

/// A batch's vertices in the order of its indices. The list has floats, long indices, and a texture index.
inline std::vector<WholeVertex> corners_of(const DrawList& list, const Batch& batch) {
  const VertexLayout& layout = list.options().layout;
  std::vector<WholeVertex> corners;
  for (const std::uint32_t index : list.indices<std::uint32_t>().subspan(batch.first_index, batch.index_count)) {
    const std::byte* const from = &list.vertices<std::byte>()[std::size_t{batch.first_vertex + index} * layout.stride];
    WholeVertex& vertex = corners.emplace_back();
    std::memcpy(vertex.position.data(), from, (layout.format.z ? 3 : 2) * sizeof(float));
    std::memcpy(vertex.uv.data(), from + layout.uv, sizeof vertex.uv);
    std::memcpy(&vertex.light, from + layout.color, sizeof vertex.light);
    std::memcpy(&vertex.dark, from + layout.dark, sizeof vertex.dark);
    std::memcpy(&vertex.texture_index, from + layout.texture_index, 1);
  }
  return corners;
}

/// `made` has all that the shader makes for `skinned`. Each batch must have the triangles of the same batch of
/// `written`, in order and with their positions within `tolerance`, among others that are all zeros.
inline void check_same_triangles(const DrawList& written, const DrawList& skinned, std::span<const WholeVertex> made,
                                 float tolerance) {
  REQUIRE(skinned.batches().size() == written.batches().size());
  REQUIRE(made.size() == skinned.vertex_count());
  for (std::size_t number = 0; number < written.batches().size(); ++number) {
    const Batch& batch = skinned.batches()[number];
    const Batch& same = written.batches()[number];
    if (batch.textures != same.textures || batch.blend != same.blend) FAIL("batch " << number << " differs");
    const std::vector<WholeVertex> wanted = corners_of(written, same);
    std::size_t next = 0;
    for (WholeVertex vertex : made.subspan(batch.first_vertex, batch.vertex_count)) {
      if (vertex == WholeVertex{}) continue;
      if (next == wanted.size()) FAIL("batch " << number << " has too many vertices");
      for (std::size_t axis = 0; axis < 2; ++axis) {
        const float error =
            std::abs(std::exchange(vertex.position[axis], wanted[next].position[axis]) - wanted[next].position[axis]);
        if (!(error <= tolerance)) FAIL("corner " << next << " of batch " << number << " is off by " << error);
      }
      if (vertex != wanted[next++]) FAIL("corner " << next - 1 << " of batch " << number << " differs");
    }
    if (next != wanted.size()) FAIL("batch " << number << " lacks vertices");
  }
}

}  // namespace marrow::test
