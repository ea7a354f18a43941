// Records of four floats to vectors of their fields.
#if defined(MARROW_SIMD_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_SIMD_TRANSPOSE_INL
#undef MARROW_SIMD_TRANSPOSE_INL
#else
#define MARROW_SIMD_TRANSPOSE_INL
#endif

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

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

/// `record(lane)` points at four floats. Plain loads and shuffles do this in a fraction of four gathers' time.
template <class Record>
HWY_INLINE std::array<Float, 4> load_transposed(const Record& record) {
  const Floats tag;
  const auto first = every_fourth(tag, record, 0);
  const auto second = every_fourth(tag, record, 1);
  const auto third = every_fourth(tag, record, 2);
  const auto fourth = every_fourth(tag, record, 3);
  const auto low_even = hn::InterleaveLower(tag, first, third);
  const auto low_odd = hn::InterleaveLower(tag, second, fourth);
  const auto high_even = hn::InterleaveUpper(tag, first, third);
  const auto high_odd = hn::InterleaveUpper(tag, second, fourth);
  return {hn::InterleaveLower(tag, low_even, low_odd), hn::InterleaveUpper(tag, low_even, low_odd),
          hn::InterleaveLower(tag, high_even, high_odd), hn::InterleaveUpper(tag, high_even, high_odd)};
}

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
