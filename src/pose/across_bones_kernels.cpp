// Poses several bones in each vector. This file is compiled once for each instruction set.
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pose/across_bones_kernels.cpp"
#include <hwy/foreach_target.h>

#include "pose/bone-placer-inl.hpp"
#include "pose/bones-inl.hpp"
#include "simd/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {
namespace {

/// The bones in a vector that holds four floats for each.
constexpr Index quarter = width / 4;

HWY_FLATTEN void find_axes_of_one(const float* channels, Index bones, float* axes) {
  for (Index first = 0; first < bones; first += width) {
    // Bones take lanes in the order that leaves neighbours side by side once the axes are transposed back.
    const auto load_four = [from = channels + rig::bone_channels(first)](BoneChannel field)
                               HWY_ATTR MARROW_INLINE_LAMBDA {
                                 return load_transposed([&](Index lane) {
                                   return from + (rig::bone_channels(lane % 4 * quarter + lane / 4) + field);
                                 });
                               };
    const auto [rotation, scale_x, scale_y, shear_x] = load_four(BoneChannel::rotation);
    const Mat2 own = axes_of(rotation, {scale_x, scale_y}, {shear_x, load_four(BoneChannel::scale_x)[3]});
    const std::array<Float, 4> records = transposed({own.x.x, own.x.y, own.y.x, own.y.y});
    for_each_of<4>([&](Index i) HWY_ATTR { hn::StoreU(records[i].raw, Floats{}, std::exchange(axes, axes + width)); });
  }
}

/// Stores each four lanes of a vector, `stride` floats apart.
template <class Tag>
HWY_INLINE void store_apart(Tag tag, hn::Vec<Tag> vector, float* out, std::size_t stride) {
  if constexpr (hn::MaxLanes(Tag{}) == 4) {
    hn::Store(vector, tag, out);
  } else {
    const hn::Half<Tag> half;
    store_apart(half, hn::LowerHalf(half, vector), out, stride);
    store_apart(half, hn::UpperHalf(half, vector), out + hn::MaxLanes(Tag{}) / 8 * stride, stride);
  }
}

HWY_FLATTEN void find_axes_of_four(const float* channels, Index bones, float* axes) {
  using enum BoneChannel;
  for (Index first = 0; first < bones; first += quarter) {
    const auto get = [from =
                          channels + rig::bone_channels(first) * 4](BoneChannel field) HWY_ATTR MARROW_INLINE_LAMBDA {
      return Float{every_fourth(
          Floats{}, [&](Index lane) { return from + (rig::bone_channels(lane / 4) + field) * 4; }, 0)};
    };
    const Mat2 own = axes_of(get(rotation), {get(scale_x), get(scale_y)}, {get(shear_x), get(shear_y)});
    const std::array<Float, pose::axes_rows> rows{own.x.x, own.x.y, own.y.x, own.y.y};
    float* const out = axes + std::size_t{first} * pose::axes_rows * 4;
    for_each_of<rows.size()>(
        [&](Index row) HWY_ATTR { store_apart(Floats{}, rows[row].raw, out + row * 4, pose::axes_rows * 4); });
  }
}

void find_axes(const float* channels, Index bones, Index block_width, float* axes) {
  width == 4 || block_width == 1 ? find_axes_of_one(channels, bones, axes) : find_axes_of_four(channels, bones, axes);
}

/// The points at a job's distances, and their tangents, for a block of that many characters.
template <Index Characters>
class PathPoints {
 public:
  HWY_INLINE explicit PathPoints(const pose::PathJob& job) {
    // Lanes beyond the last stop repeat it.
    const std::size_t count = job.constraint.bones.size();
    const std::size_t last = count * Characters;
    hn::StoreU(repeat_row<Characters>(job.along.distances.data(), count).raw, Floats{}, &job.along.distances[last]);
    hn::StoreU(Float{1}.raw, Floats{}, &job.along.gaps[last]);
    BasicCurve<Characters> curve(job.rig.rules, job.path, job.vertices, job.ends);
    std::size_t first = 0;
    for (; first <= last; first += width) put(first, curve.at(load(&job.along.distances[first])));
    put(first, {{0, 0}, {0, 0}});
  }

  [[nodiscard]] HWY_INLINE PathPoint from(std::size_t stop) const {
    const auto get = [&](std::size_t row) HWY_ATTR { return load_unaligned(&rows_[row][stop * Characters]); };
    return {{get(0), get(1)}, {get(2), get(3)}};
  }

 private:
  HWY_INLINE void put(std::size_t first, const PathPoint& found) {
    const std::array<Float, 4> values{found.point.x, found.point.y, found.tangent.x, found.tangent.y};
    for_each_of<4>([&](Index row) HWY_ATTR { store(values[row], &rows_[row][first]); });
  }

  alignas(cache_line_bytes) std::array<pose::PathDistances::Rows, 4> rows_;
};

/// The world transforms of a vector of bones, each in as many lanes as the block has.
template <Index Characters>
struct BoneLanes {
  static constexpr Index bones = width / Characters;

  [[nodiscard]] HWY_INLINE Affine load_worlds() const {
    if constexpr (Characters == 1) {
      const auto axes = load_transposed([&](Index lane) { return transforms[lane]; });
      const auto rest = load_transposed([&](Index lane) { return transforms[lane] + 2; });
      return {{{axes[0], axes[1]}, {axes[2], axes[3]}}, {rest[2], rest[3]}};
    } else {
      const auto row = [&](Index index) HWY_ATTR MARROW_INLINE_LAMBDA {
        return Float{every_fourth(
            Floats{}, [&](Index lane) { return transforms[lane / 4] + index * 4; }, 0)};
      };
      return unpaired({{row(0), row(1)}, {row(2), row(3)}, {row(4), row(5)}});
    }
  }

  /// For the first `count` bones.
  HWY_INLINE void store_worlds(const Affine& worlds, std::size_t count) const {
    alignas(cache_line_bytes) std::array<float, pose::transform_rows * width> rows;
    store(paired(worlds), rows.data());
    for (Index bone = 0; bone < count; ++bone) {
      if constexpr (Characters == 1) {
        for_each_of<3>([&](Index column) {
          std::copy_n(&rows[2 * column * width + pose::pair_offset(bone, width)], 2, transforms[bone] + 2 * column);
        });
      } else {
        for_each_of<pose::transform_rows>(
            [&](Index row) { std::copy_n(&rows[row * width + bone * 4], 4, transforms[bone] + row * 4); });
      }
    }
  }

  std::array<float*, bones> transforms;
  PerLane<> lengths;
};

template <Index Characters>
HWY_NOINLINE HWY_FLATTEN void place_on_path(const pose::PathJob& job) {
  const PathPoints<Characters> points(job);
  const auto mix = [&job](std::size_t row) HWY_ATTR { return repeat_row<Characters>(job.mixes, row); };
  const BonePlacer placer{job.constraint.as<rig::Path>(), mix(0), {mix(1), mix(2)}, mix(3)};
  const std::span<const rig::ConstrainedBone> bones = job.constraint.bones;
  BoneLanes<Characters> some;
  for (std::size_t first = 0; first < bones.size(); first += some.bones) {
    const std::size_t count = std::min<std::size_t>(bones.size() - first, some.bones);
    for (std::size_t i = 0; i < some.bones; ++i) {
      const std::size_t bone = bones[first + std::min(i, count - 1)].bone;
      some.transforms[i] = job.transforms + bone * pose::transform_rows * Characters;
      std::fill_n(&some.lengths[i * Characters], Characters, job.rig.bones[bone].length);
    }
    const PathStop from{points.from(first), 0};
    const PathStop to{points.from(first + 1), load(&job.along.gaps[first * Characters])};
    Vec2 cursor = from.on_path.point;
    const Affine before = some.load_worlds();
    const Affine after = placer.place(before, load(some.lengths.data()), from, to, cursor);
    constexpr Lanes each_bone = all_lanes / first_lanes(Characters);
    some.store_worlds(Characters == 1 ? after : select(mask_of(job.lanes * each_bone), after, before), count);
  }
}

void place_along_path([[maybe_unused]] const pose::PathJob& job) {
  if constexpr (width > pose::most_narrow_lanes) {
    if (job.width > 1) return place_on_path<pose::most_narrow_lanes>(job);
  }
  if constexpr (HWY_TARGET != HWY_EMU128) place_on_path<1>(job);
}

constexpr pose::AcrossBonesKernels kernels{find_axes, place_along_path};

}  // namespace
}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const marrow::pose::AcrossBonesKernels& marrow::pose::across_bones(Simd simd) {
  return simd::pick<AcrossBonesKernels>(MARROW_PER_TARGET(kernels), simd);
}
#endif
