// Meshes to world space. A vector holds the (x, y) pairs of `width / 2` vertices.
#if defined(MARROW_DRAW_SKIN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_SKIN_INL
#undef MARROW_DRAW_SKIN_INL
#else
#define MARROW_DRAW_SKIN_INL
#endif

#include <cstring>

#include "rig/data.hpp"
#include "simd/lanes-inl.hpp"
#include "simd/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

using rig::Index;
using simd::line_bytes;
using simd::prefetch;

inline constexpr Index vector_vertices = width / 2;
inline constexpr Index cell_vectors = rig::cell_floats / width;

/// One value for each member of a squad: a few alike runs that are written in step.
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

inline constexpr std::size_t bone_floats = rig::rows_in<rig::WorldRow> * width;

/// Where a squad finds its world transforms.
template <std::size_t Members>
struct Bones {
  /// The x axis, the y axis or the origin.
  [[nodiscard]] HWY_INLINE Float column(std::size_t member, std::size_t bone, std::size_t index) const {
    return repeat_pair(pairs[member] + bone * bone_floats + 2 * index * width);
  }

  /// The next block is likely to use the same bones. Each squad fetches a part of them, so that few wait at once.
  HWY_INLINE void fetch(std::size_t bone) const {
    for (std::size_t line = 0; line < lines; ++line)
      prefetch(coming, bone * bone_floats * sizeof(float) + line * line_bytes);
  }

  static constexpr std::size_t lines = Members == 1 ? 1 : 2;

  Each<const float*, Members> pairs;  ///< Each lane's first, among its block's world transforms.
  const void* coming;
};

/// Calls `emit(first vertex, each member's pairs)` for each vector of the mesh, in order.
template <std::size_t Members, class Emit>
HWY_INLINE void skin_rigid(const rig::Mesh& mesh, const float* points, const Bones<Members>& bones, const Emit& emit) {
  const Index vertices = mesh.vertices;
  const Index bone = mesh.bone;
  bones.fetch(bone);
  for (Index first = 0; first < vertices; first += vector_vertices, points += width) {
    const Coordinates at = load_coordinates(points);
    Each<Float, Members> sent;
    for_each_of<Members>([&](std::size_t member) HWY_ATTR {
      const auto column = [&](std::size_t index) HWY_ATTR { return bones.column(member, bone, index); };
      sent[member] = mul_add(column(0), at.x, mul_add(column(1), at.y, column(2)));
    });
    emit(first, sent);
  }
}

template <std::size_t Members, class Emit>
HWY_INLINE void skin_weighted(const rig::Mesh& mesh, const float* points, const Bones<Members>& bones,
                              const Emit& emit) {
  const Index vertices = mesh.vertices;
  const float* weights = mesh.weights;
  const Index* cell = mesh.bones;
  for (Index first = 0; first < vertices;) {
    std::array<Each<Float, Members>, cell_vectors> sums;
    for (Index i = 0; i < cell_vectors; ++i) {
      for_each_of<Members>([&](std::size_t member) HWY_ATTR { sums[i][member] = 0; });
    }
    do {
      const Index bone = *cell & ~rig::Mesh::last_cell;
      const auto add_column = [&](std::size_t index, const auto& factor) HWY_ATTR {
        for_each_of<Members>([&](std::size_t member) HWY_ATTR {
          const Float column = bones.column(member, bone, index);
          for (Index i = 0; i < cell_vectors; ++i)
            sums[i][member] = mul_add(column, factor(i * width), sums[i][member]);
        });
      };
      bones.fetch(bone);
      add_column(2, [weights](Index at) HWY_ATTR { return load(weights + at); });
      add_column(1, [points](Index at) HWY_ATTR { return load_coordinates(points + at).y; });
      add_column(0, [points](Index at) HWY_ATTR { return load_coordinates(points + at).x; });
      points += rig::cell_floats;
      weights += rig::cell_floats;
    } while ((*cell++ & rig::Mesh::last_cell) == 0);

    HWY_UNROLL(4)
    for (Index i = 0; i < cell_vectors; ++i, first += vector_vertices) {
      if (i == 0 || first < vertices) emit(first, sums[i]);
    }
  }
}

template <std::size_t Members, class Emit>
HWY_INLINE void skin(const rig::Mesh& mesh, const float* points, const Bones<Members>& bones, const Emit& emit) {
  mesh.weights == nullptr ? skin_rigid(mesh, points, bones, emit) : skin_weighted(mesh, points, bones, emit);
}

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
