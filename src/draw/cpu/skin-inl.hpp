// Meshes to world space. A vector holds the (x, y) pairs of `width / 2` vertices.
#if defined(MARROW_DRAW_SKIN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_SKIN_INL
#undef MARROW_DRAW_SKIN_INL
#else
#define MARROW_DRAW_SKIN_INL
#endif

#include "pose/layout.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

inline constexpr Index vector_vertices = width / 2;
inline constexpr Index block_vectors = rig::influence_block_floats / width;

/// One value for each member of a group: up to four draw items that show the same meshes, and are written together.
template <class T, std::size_t Members>
using Each = std::array<T, Members>;

/// Points with each coordinate twice, so that they scale the columns of a transform.
struct Coordinates {
  Float x;
  Float y;
};

HWY_INLINE Coordinates load_coordinates(const float* pairs) {
  const auto both = load_unaligned(pairs).raw;
#if HWY_TARGET == HWY_AVX3  // Intel's cores do these as they load, unlike the shuffles that Highway would choose.
  return {hn::Vec<Floats>{_mm512_moveldup_ps(both.raw)}, hn::Vec<Floats>{_mm512_movehdup_ps(both.raw)}};
#elif HWY_TARGET == HWY_AVX2
  return {hn::Vec<Floats>{_mm256_moveldup_ps(both.raw)}, hn::Vec<Floats>{_mm256_movehdup_ps(both.raw)}};
#else
  return {hn::DupEven(both), hn::DupOdd(both)};
#endif
}

/// The weights of an influence block's `vector`th vector of vertices, each twice. See `rig::weight_position`.
HWY_INLINE Float load_weights(const float* block, Index vector) {
  if constexpr (width == 16) {
    alignas(64) static constexpr std::array<std::int32_t, 16> order{0, 0, 2, 2, 4, 4, 6, 6, 1, 1, 3, 3, 5, 5, 7, 7};
    const auto all = hn::ZeroExtendVector(Floats{}, hn::Load(hn::Half<Floats>{}, block));
    return look_up(all, shuffle_of(hn::Load(Ints{}, order.data())));
  } else {
    const auto some = hn::Load(Floats{}, block + vector % (block_vectors / 2) * width);
    return vector < block_vectors / 2 ? hn::DupEven(some) : hn::DupOdd(some);
  }
}

/// Where a group finds its world transforms. See `pose::transform_rows`.
template <std::size_t Members>
class Bones {
 public:
  /// `firsts` has each member's first pair.
  HWY_INLINE Bones(const Each<const float*, Members>& firsts, Index block_width)
      : firsts_(firsts),
        column_bytes_(std::size_t{2} * block_width * sizeof(float)),
        bone_bytes_(3 * static_cast<Index>(column_bytes_)) {}

  /// The x axis, the y axis or the origin. `bone` may have the flag `rig::Mesh::last_block` set: that is its top bit,
  /// which the 32-bit multiplication drops.
  [[nodiscard]] HWY_INLINE Float column(std::size_t member, Index bone, std::size_t index) const {
    const std::size_t offset = static_cast<Index>(bone * bone_bytes_);
    const auto* const first = reinterpret_cast<const std::byte*>(firsts_[member]);
    return repeat_pair(Floats{}, reinterpret_cast<const float*>(first + index * column_bytes_ + offset));
  }

 private:
  Each<const float*, Members> firsts_;
  std::size_t column_bytes_;
  Index bone_bytes_;
};

/// A number of vertices that is known when compiling.
template <Index Count>
using Exactly = std::integral_constant<Index, Count>;

template <std::size_t Members>
HWY_INLINE Each<Float, Members> transformed(const float* points, Index bone, const Bones<Members>& bones) {
  const Coordinates at = load_coordinates(points);
  Each<Float, Members> positions;
  for_each_of<Members>([&](std::size_t member) HWY_ATTR {
    const auto column = [&](std::size_t index) HWY_ATTR { return bones.column(member, bone, index); };
    positions[member] = mul_add(column(0), at.x, mul_add(column(1), at.y, column(2)));
  });
  return positions;
}

/// These call `emit(each member's pairs, how many are real)` for each vector of a mesh, in order.
template <std::size_t Members, class Emit>
HWY_INLINE void skin_quad(Index bone, const float* points, const Bones<Members>& bones, const Emit& emit) {
  constexpr Index count = std::min(vector_vertices, Index{4});
  for_each_of<4 / count>([&](Index i)
                             HWY_ATTR { emit(transformed(points + i * width, bone, bones), Exactly<count>{}); });
}

template <std::size_t Members, class Emit>
HWY_INLINE void skin_rigid(Index bone, Index vertices, const float* points, const Bones<Members>& bones,
                           const Emit& emit) {
  for (;; vertices -= vector_vertices, points += width) {
    const Each<Float, Members> positions = transformed(points, bone, bones);
    if (vertices <= vector_vertices) return emit(positions, vertices);
    emit(positions, Exactly<vector_vertices>{});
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
      add_column(2, [weights](Index at) HWY_ATTR { return load_weights(weights, at / width); });
      add_column(1, [points](Index at) HWY_ATTR { return load_coordinates(points + at).y; });
      add_column(0, [points](Index at) HWY_ATTR { return load_coordinates(points + at).x; });
      points += rig::influence_block_floats;
      weights += rig::influence_block_vertices;
    } while ((*bone++ & rig::Mesh::last_block) == 0);

    if (left <= rig::influence_block_vertices) {
      return for_each_of<block_vectors>([&](Index i) HWY_ATTR {
        if (i * vector_vertices < left) emit(sums[i], std::min(left - i * vector_vertices, vector_vertices));
      });
    }
    for_each_of<block_vectors>([&](Index i) HWY_ATTR { emit(sums[i], Exactly<vector_vertices>{}); });
  }
}

template <std::size_t Members, class Emit>
HWY_INLINE void skin(const rig::Mesh& mesh, const float* points, const Bones<Members>& bones, const Emit& emit) {
  mesh.weights == nullptr ? skin_rigid(mesh.bone, mesh.vertices, points, bones, emit)
                          : skin_weighted(mesh, points, bones, emit);
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
