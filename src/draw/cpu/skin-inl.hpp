// Meshes to world space. A vector holds the (x, y) pairs of `width / 2` vertices.
#if defined(MARROW_DRAW_SKIN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_SKIN_INL
#undef MARROW_DRAW_SKIN_INL
#else
#define MARROW_DRAW_SKIN_INL
#endif

#include <cstring>

#include "pose/layout.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

inline constexpr Index vector_vertices = width / 2;
inline constexpr Index block_vectors = rig::influence_block_floats / width;

/// One value for each member of a group: up to four draw items that show the same meshes, and are written together.
template <class T, std::size_t Members>
using Each = std::array<T, Members>;

HWY_INLINE Float repeat_pair(const float* pair) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, pair, sizeof(bits));
  return hn::BitCast(Floats{}, hn::Set(hn::Repartition<std::uint64_t, Floats>{}, bits));
}

/// Points with each coordinate twice, so that they scale the columns of a transform.
struct Coordinates {
  Float x;
  Float y;
};

HWY_INLINE Coordinates load_coordinates(const float* pairs) {
  const auto both = load_unaligned(pairs).raw;
  return {hn::DupEven(both), hn::DupOdd(both)};
}

/// Where a group finds its world transforms: each lane's first pair, among its block's.
template <std::size_t Members>
struct Bones : Each<const float*, Members> {
  /// The x axis, the y axis or the origin. `bone` may have the flag `rig::Mesh::last_block` set: that is its top bit,
  /// which the 32-bit multiplication drops.
  [[nodiscard]] HWY_INLINE Float column(std::size_t member, Index bone, std::size_t index) const {
    const Index offset = bone * (pose::transform_rows * width);
    return repeat_pair((*this)[member] + offset + 2 * index * width);
  }
};

/// These call `emit(each member's pairs, how many are real)` for each vector of a mesh, in order.
template <std::size_t Members, class Emit>
HWY_INLINE void skin_rigid(Index bone, Index vertices, const float* points, const Bones<Members>& bones,
                           const Emit& emit) {
  for (;; vertices -= vector_vertices, points += width) {
    const Coordinates at = load_coordinates(points);
    Each<Float, Members> positions;
    for_each_of<Members>([&](std::size_t member) HWY_ATTR {
      const auto column = [&](std::size_t index) HWY_ATTR { return bones.column(member, bone, index); };
      positions[member] = mul_add(column(0), at.x, mul_add(column(1), at.y, column(2)));
    });
    if (vertices <= vector_vertices) return emit(positions, vertices);
    emit(positions, vector_vertices);
  }
}

template <std::size_t Members, class Emit>
HWY_INLINE void skin_weighted(const rig::Mesh& mesh, const float* points, const Bones<Members>& bones,
                              const Emit& emit) {
  const float* weights = mesh.weights;
  const Index* bone = mesh.bones;
  for (Index left = mesh.vertices;; left -= rig::influence_block_vertices) {
    std::array<Each<Float, Members>, block_vectors> sums;
    for_each_of<block_vectors>(
        [&](Index i) HWY_ATTR { for_each_of<Members>([&](std::size_t member) HWY_ATTR { sums[i][member] = 0; }); });
    do {
      const auto add_column = [&](std::size_t index, const auto& factor) HWY_ATTR {
        for_each_of<Members>([&](std::size_t member) HWY_ATTR {
          const Float column = bones.column(member, *bone, index);
          for (Index i = 0; i < block_vectors; ++i)
            sums[i][member] = mul_add(column, factor(i * width), sums[i][member]);
        });
      };
      add_column(2, [weights](Index at) HWY_ATTR { return load(weights + at); });
      add_column(1, [points](Index at) HWY_ATTR { return load_coordinates(points + at).y; });
      add_column(0, [points](Index at) HWY_ATTR { return load_coordinates(points + at).x; });
      points += rig::influence_block_floats;
      weights += rig::influence_block_floats;
    } while ((*bone++ & rig::Mesh::last_block) == 0);

    if (left <= rig::influence_block_vertices) {
      return for_each_of<block_vectors>([&](Index i) HWY_ATTR {
        if (i * vector_vertices < left) emit(sums[i], std::min(left - i * vector_vertices, vector_vertices));
      });
    }
    for_each_of<block_vectors>([&](Index i) HWY_ATTR { emit(sums[i], vector_vertices); });
  }
}

template <std::size_t Members, class Emit>
HWY_INLINE void skin(const rig::Mesh& mesh, const float* points, const Bones<Members>& bones, const Emit& emit) {
  mesh.weights == nullptr ? skin_rigid(mesh.bone, mesh.vertices, points, bones, emit)
                          : skin_weighted(mesh, points, bones, emit);
}

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
