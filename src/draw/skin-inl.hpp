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

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

using rig::Index;

inline constexpr Index vector_vertices = width / 2;
inline constexpr Index cell_vectors = rig::cell_floats / width;

/// One value for each member of a team.
template <class T, std::size_t Members>
using Each = std::array<T, Members>;

/// Calls `visit(member)`, unrolled so that the members' values stay in registers.
template <std::size_t Members, class Visit>
HWY_INLINE void for_each_member(const Visit& visit) {
  HWY_UNROLL(4)
  for (std::size_t member = 0; member < Members; ++member) visit(member);
}

HWY_INLINE Float repeat_pair(const float* pair) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, pair, sizeof(bits));
  return hn::BitCast(Floats{}, hn::Set(hn::Repartition<std::uint64_t, Floats>{}, bits));
}

HWY_INLINE Float swap_pairs(Float pairs) { return hn::Shuffle2301(pairs.raw); }

/// (x, y) goes to (a·x, d·y) + swapped (c·x, b·y) + origin.
struct PairTransform {
  Float straight;
  Float crossed;
  Float origin;
};

/// `bones` points at a lane's first pair among a block's world transforms.
HWY_INLINE PairTransform transform_of(const float* bones, Index bone) {
  const float* const pairs = bones + std::size_t{bone} * rig::rows_in<rig::WorldRow> * width;
  return {repeat_pair(pairs), repeat_pair(pairs + 2 * width), repeat_pair(pairs + 4 * width)};
}

HWY_INLINE Float operator*(const PairTransform& bone, Float pairs) {
  return mul_add(bone.straight, pairs, bone.origin) + swap_pairs(bone.crossed * pairs);
}

/// Calls `emit(first vertex, each member's pairs)` for each vector of the mesh, in order.
template <std::size_t Members, class Emit>
HWY_INLINE void skin_rigid(const rig::Mesh& mesh, const float* points, const Each<const float*, Members>& bones,
                           const Emit& emit) {
  const Index vertices = mesh.vertices;
  const Index bone = mesh.bone;
  for (Index first = 0; first < vertices; first += vector_vertices, points += width) {
    const Float pairs = load_unaligned(points);
    Each<Float, Members> sent;
    for_each_member<Members>([&](std::size_t member)
                                 HWY_ATTR { sent[member] = transform_of(bones[member], bone) * pairs; });
    emit(first, sent);
  }
}

template <std::size_t Members, class Emit>
HWY_INLINE void skin_weighted(const rig::Mesh& mesh, const float* points, const Each<const float*, Members>& bones,
                              const Emit& emit) {
  const Index vertices = mesh.vertices;
  const float* weights = mesh.weights;
  const Index* cell = mesh.bones;
  for (Index first = 0; first < vertices;) {
    std::array<Each<Float, Members>, cell_vectors> straight;
    std::array<Each<Float, Members>, cell_vectors> crossed;
    for (Index i = 0; i < cell_vectors; ++i) {
      for_each_member<Members>([&](std::size_t member) HWY_ATTR { straight[i][member] = crossed[i][member] = 0; });
    }
    do {
      for_each_member<Members>([&](std::size_t member) HWY_ATTR {
        const PairTransform bone = transform_of(bones[member], *cell & ~rig::Mesh::last_cell);
        for (Index i = 0; i < cell_vectors; ++i) {
          const Float pairs = load_unaligned(points + i * width);
          straight[i][member] =
              mul_add(bone.origin, load(weights + i * width), mul_add(bone.straight, pairs, straight[i][member]));
          crossed[i][member] = mul_add(bone.crossed, pairs, crossed[i][member]);
        }
      });
      points += rig::cell_floats;
      weights += rig::cell_floats;
    } while ((*cell++ & rig::Mesh::last_cell) == 0);

    HWY_UNROLL(4)
    for (Index i = 0; i < cell_vectors; ++i, first += vector_vertices) {
      for_each_member<Members>([&](std::size_t member) HWY_ATTR {
        straight[i][member] = straight[i][member] + swap_pairs(crossed[i][member]);
      });
      if (i == 0 || first < vertices) emit(first, straight[i]);
    }
  }
}

template <std::size_t Members, class Emit>
HWY_INLINE void skin(const rig::Mesh& mesh, const float* points, const Each<const float*, Members>& bones,
                     const Emit& emit) {
  mesh.weights == nullptr ? skin_rigid(mesh, points, bones, emit) : skin_weighted(mesh, points, bones, emit);
}

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
