// The local axes of a whole skeleton, a bone in each lane. This file is compiled once for each instruction set.
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pose/axes_kernels.cpp"
#include <hwy/foreach_target.h>

#include "pose/bones-inl.hpp"
#include "simd/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {
namespace {

HWY_FLATTEN void find_axes(const float* channels, Index bones, pose::LocalAxes* axes) {
  constexpr Index bones_in_vector = width / 4;
  for (Index first = 0; first < bones; first += width) {
    // Bones take lanes in the order that leaves neighbours side by side once the axes are transposed back.
    const auto load_four = [from = channels + rig::bone_channels(first)](BoneChannel field)
                               HWY_ATTR MARROW_INLINE_LAMBDA {
                                 return load_transposed([&](Index lane) {
                                   return from + (rig::bone_channels(lane % 4 * bones_in_vector + lane / 4) + field);
                                 });
                               };
    const auto [rotation, scale_x, scale_y, shear_x] = load_four(BoneChannel::rotation);
    const Float shear_y = load_four(BoneChannel::scale_x)[3];
    const Vec2 x = direction(rotation + shear_x);
    const Mat2 own = axes_of(x, all(shear_x == shear_y) ? x : direction(rotation + shear_y), {scale_x, scale_y});
    const std::array<Float, 4> records = transposed({own.x.x, own.x.y, own.y.x, own.y.y});
    for_each_of<4>([&](Index i)
                       HWY_ATTR { hn::StoreU(records[i].raw, Floats{}, &axes[first + i * bones_in_vector].x.x); });
  }
}

}  // namespace
}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void marrow::pose::find_local_axes(Simd simd, const float* channels, Index bones, LocalAxes* axes) {
  static constexpr std::array<decltype(&N_EMU128::find_axes), 6> kernels MARROW_PER_TARGET(find_axes);
  kernels[index_of(simd)](channels, bones, axes);
}
#endif
