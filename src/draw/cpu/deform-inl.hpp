// Adds deform keys to a mesh's points, just before it is skinned.
#if defined(MARROW_DRAW_DEFORM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_DEFORM_INL
#undef MARROW_DRAW_DEFORM_INL
#else
#define MARROW_DRAW_DEFORM_INL
#endif

#include "animate/deform.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

/// The same bits as `animate::deformed_points`. It touches `scratch` only in the whole vectors that skinning loads,
/// since a load that straddles two recent stores must wait until all earlier stores have reached the cache.
HWY_NOINLINE HWY_FLATTEN inline const float* deform(const rig::Drawable& drawable,
                                                    std::span<const animate::DeformTerm> terms, float* scratch) {
  const float* points = drawable.mesh.points;
  for_each_deform_key(drawable, terms, [&](const rig::DeformKey key, float weight) HWY_ATTR {
    const std::size_t floats = points != scratch ? drawable.attachment->floats : 0;
    for (std::size_t at = 0; at < floats; at += width) store(load_unaligned(points + at), scratch + at);
    points = scratch;
    if (key.count == 0) return;

    const auto add = [&](std::size_t at, Float offsets, Mask inside) HWY_ATTR {
      store(select(inside, load(scratch + at) + weight * only(inside, offsets), load(scratch + at)), scratch + at);
    };
    const auto before = [](std::size_t lane)
                            HWY_ATTR { return Mask{hn::FirstN(Floats{}, std::min<std::size_t>(lane, width))}; };
    const Index skipped = key.first % width;
    const std::size_t end = std::size_t{key.first} + key.count;
    std::size_t at = key.first - skipped;
    const auto shift =
        hn::And(hn::Iota(Ints{}, static_cast<std::int32_t>(width - skipped)), hn::Set(Ints{}, width - 1));
    add(at, look_up(load_unaligned(key.offsets), shuffle_of(shift)), before(end - at) & !before(skipped));
    const auto offsets_at = [key](std::size_t position)
                                HWY_ATTR { return load_unaligned(key.offsets + (position - key.first)); };
    while ((at += width) + width <= end) store(load(scratch + at) + weight * offsets_at(at), scratch + at);
    if (at < end) add(at, offsets_at(at), before(end - at));
  });
  return points;
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
