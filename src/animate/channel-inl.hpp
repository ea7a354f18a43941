// Reads a channel of a local pose as a vector.
#if defined(MARROW_ANIMATE_CHANNEL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_ANIMATE_CHANNEL_INL
#undef MARROW_ANIMATE_CHANNEL_INL
#else
#define MARROW_ANIMATE_CHANNEL_INL
#endif

#include "animate/local_pose.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

HWY_INLINE Float value_of(const animate::LocalPose& pose, Index channel) {
  return (narrow && channel < pose.copied) || pose.is_written(channel)
             ? load(pose.values + std::size_t{channel} * width)
             : Float{pose.setup[channel]};
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
