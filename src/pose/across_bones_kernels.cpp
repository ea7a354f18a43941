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

HWY_INLINE Mat2 axes_from(Float rotation, Vec2 scale, Vec2 shear) {
  const Vec2 x = direction(rotation + shear.x);
  return axes_of(x, all(shear.x == shear.y) ? x : direction(rotation + shear.y), scale);
}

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
    const Mat2 own = axes_from(rotation, {scale_x, scale_y}, {shear_x, load_four(BoneChannel::scale_x)[3]});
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
    const Mat2 own = axes_from(get(rotation), {get(scale_x), get(scale_y)}, {get(shear_x), get(shear_y)});
    const std::array<Float, pose::axes_rows> rows{own.x.x, own.x.y, own.y.x, own.y.y};
    float* const out = axes + std::size_t{first} * pose::axes_rows * 4;
    for_each_of<rows.size()>(
        [&](Index row) HWY_ATTR { store_apart(Floats{}, rows[row].raw, out + row * 4, pose::axes_rows * 4); });
  }
}

void find_axes(const float* channels, Index bones, Index block_width, float* axes) {
  width == 4 || block_width == 1 ? find_axes_of_one(channels, bones, axes) : find_axes_of_four(channels, bones, axes);
}

/// The points at a job's distances, and their tangents.
class PathPoints {
 public:
  HWY_INLINE explicit PathPoints(const pose::PathJob& job) {
    // Lanes beyond the last stop repeat it.
    const std::size_t count = job.constraint.bones.size();
    hn::StoreU(Float{job.along.distances[count]}.raw, Floats{}, &job.along.distances[count]);
    hn::StoreU(Float{1}.raw, Floats{}, &job.along.gaps[count]);
    BasicCurve<true> curve(job.rig.rules, job.path, job.vertices, job.ends);
    std::size_t first = 0;
    for (; first <= count; first += width) put(first, curve.at(load_unaligned(&job.along.distances[first])));
    put(first, {{0, 0}, {0, 0}});
  }

  [[nodiscard]] HWY_INLINE PathPoint from(std::size_t first) const {
    const auto get = [&](std::size_t row) HWY_ATTR { return load_unaligned(&rows_[row][first]); };
    return {{get(0), get(1)}, {get(2), get(3)}};
  }

 private:
  HWY_INLINE void put(std::size_t first, const PathPoint& found) {
    const std::array<Float, 4> values{found.point.x, found.point.y, found.tangent.x, found.tangent.y};
    for_each_of<4>([&](Index row) HWY_ATTR { store(values[row], &rows_[row][first]); });
  }

  alignas(cache_line_bytes) std::array<std::array<float, pose::PathDistances::most_bones + 2 * max_lanes>, 4> rows_;
};

HWY_FLATTEN void place_on_path([[maybe_unused]] const pose::PathJob& job) {
#if HWY_TARGET != HWY_EMU128
  const PathPoints points(job);
  const BonePlacer placer{
      job.constraint.as<rig::Path>(), job.mix_rotation, {job.mix_position.x, job.mix_position.y}, job.rotation_offset};
  const std::span<const rig::ConstrainedBone> bones = job.constraint.bones;
  for (std::size_t first = 0; first < bones.size(); first += width) {
    const std::size_t count = std::min<std::size_t>(bones.size() - first, width);
    std::array<float*, width> transforms;
    PerLane<> lengths;
    for (std::size_t lane = 0; lane < width; ++lane) {
      const std::size_t bone = bones[first + std::min(lane, count - 1)].bone;
      transforms[lane] = job.transforms + bone * pose::transform_rows;
      lengths[lane] = job.rig.bones[bone].length;
    }
    const auto axes = load_transposed([&](Index lane) { return transforms[lane]; });
    const auto rest = load_transposed([&](Index lane) { return transforms[lane] + 2; });

    const PathStop from{points.from(first), 0};
    const PathStop to{points.from(first + 1), load_unaligned(&job.along.gaps[first])};
    Vec2 cursor = from.on_path.point;
    alignas(cache_line_bytes) std::array<float, pose::transform_rows * width> placed;
    store(paired(placer.place({{{axes[0], axes[1]}, {axes[2], axes[3]}}, {rest[2], rest[3]}}, load(lengths.data()),
                              from, to, cursor)),
          placed.data());
    for (Index lane = 0; lane < count; ++lane) {
      for_each_of<3>([&](Index column) {
        std::copy_n(&placed[2 * column * width + pose::pair_offset(lane, width)], 2, transforms[lane] + 2 * column);
      });
    }
  }
#endif
}

constexpr pose::AcrossBonesKernels kernels{find_axes, place_on_path};

}  // namespace
}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const marrow::pose::AcrossBonesKernels& marrow::pose::across_bones(Simd simd) {
  return simd::pick<AcrossBonesKernels>(MARROW_PER_TARGET(kernels), simd);
}
#endif
