// Records of four floats to vectors of their fields.
#if defined(MARROW_SIMD_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_SIMD_TRANSPOSE_INL
#undef MARROW_SIMD_TRANSPOSE_INL
#else
#define MARROW_SIMD_TRANSPOSE_INL
#endif

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

/// The records of lanes `lane`, `lane + 4` and so on, side by side.
template <class Tag, class Record>
HWY_INLINE hn::Vec<Tag> every_fourth(Tag tag, const Record& record, std::uint32_t lane) {
  constexpr auto lanes = static_cast<std::uint32_t>(hn::MaxLanes(Tag{}));
  if constexpr (lanes == 4) {
    return hn::LoadU(tag, record(lane));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, every_fourth(half, record, lane + lanes / 2), every_fourth(half, record, lane));
  }
}

/// Transposes each group of four lanes of four vectors, as a 4 by 4 matrix.
HWY_INLINE std::array<Float, 4> transposed(const std::array<Float, 4>& rows) {
  const Float low_even = interleave_lower(rows[0], rows[2]);
  const Float low_odd = interleave_lower(rows[1], rows[3]);
  const Float high_even = interleave_upper(rows[0], rows[2]);
  const Float high_odd = interleave_upper(rows[1], rows[3]);
  return {interleave_lower(low_even, low_odd), interleave_upper(low_even, low_odd),
          interleave_lower(high_even, high_odd), interleave_upper(high_even, high_odd)};
}

/// `record(lane)` points at four floats. Plain loads and shuffles do this in a fraction of four gathers' time.
template <class Record>
HWY_INLINE std::array<Float, 4> load_transposed(const Record& record) {
  const Floats tag;
  return transposed({every_fourth(tag, record, 0), every_fourth(tag, record, 1), every_fourth(tag, record, 2),
                     every_fourth(tag, record, 3)});
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
