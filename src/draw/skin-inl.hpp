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
inline constexpr Index palette_floats = rig::rows_in<rig::WorldRow> * width;  ///< For one bone.

inline void fill_palette(const rig::RigData& rig, const float* block, float* palette) {
  const auto pair_up = [&palette](Float first, Float second) HWY_ATTR {
    store(hn::InterleaveLower(Floats{}, first.raw, second.raw), palette);
    store(hn::InterleaveUpper(Floats{}, first.raw, second.raw), palette + width);
    palette += 2 * width;
  };
  const Index end = rig::world_row(rig::count_of(rig.bones));
  for (Index first = rig::world_row(0); first < end; first += rig::rows_in<rig::WorldRow>) {
    const auto row = [&](rig::WorldRow field) HWY_ATTR { return load(block + std::size_t{first + field} * width); };
    pair_up(row(rig::WorldRow::a), row(rig::WorldRow::d));
    pair_up(row(rig::WorldRow::c), row(rig::WorldRow::b));
    pair_up(row(rig::WorldRow::x), row(rig::WorldRow::y));
  }
}

/// Where the interleaving left a lane's pairs.
HWY_INLINE const float* lane_palette(const float* palette, Index lane) {
  return palette + (lane & 2U) * (width / 2) + (lane & ~3U) + (lane & 1U) * 2;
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

HWY_INLINE PairTransform transform_of(const float* palette, Index bone) {
  const float* const pairs = palette + std::size_t{bone} * palette_floats;
  return {repeat_pair(pairs), repeat_pair(pairs + 2 * width), repeat_pair(pairs + 4 * width)};
}

/// Calls `emit(first vertex, pairs)` for each vector of the mesh, in order.
template <class Emit>
HWY_INLINE void skin(const rig::Mesh& mesh, const float* points, const float* palette, const Emit& emit) {
  const Index vertices = mesh.vertices;
  if (mesh.weights == nullptr) {
    const PairTransform bone = transform_of(palette, mesh.bone);
    for (Index first = 0; first < vertices; first += vector_vertices, points += width) {
      const Float pairs = load_unaligned(points);
      emit(first, mul_add(bone.straight, pairs, bone.origin) + swap_pairs(bone.crossed * pairs));
    }
    return;
  }

  const float* weights = mesh.weights;
  const Index* cell = mesh.bones;
  for (Index first = 0; first < vertices;) {
    std::array<Float, cell_vectors> straight;
    std::array<Float, cell_vectors> crossed;
    for (Index i = 0; i < cell_vectors; ++i) straight[i] = crossed[i] = 0;
    do {
      const PairTransform bone = transform_of(palette, *cell & ~rig::Mesh::last_cell);
      for (Index i = 0; i < cell_vectors; ++i, points += width, weights += width) {
        const Float pairs = load_unaligned(points);
        straight[i] = straight[i] + mul_add(bone.straight, pairs, bone.origin * load(weights));
        crossed[i] = mul_add(bone.crossed, pairs, crossed[i]);
      }
    } while ((*cell++ & rig::Mesh::last_cell) == 0);
    HWY_UNROLL(4)
    for (Index i = 0; i < cell_vectors; ++i, first += vector_vertices) {
      if (first < vertices) emit(first, straight[i] + swap_pairs(crossed[i]));
    }
  }
}

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
