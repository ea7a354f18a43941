// The caller's buffers, filled with whole-vector stores.
#if defined(MARROW_DRAW_SINK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_SINK_INL
#undef MARROW_DRAW_SINK_INL
#else
#define MARROW_DRAW_SINK_INL
#endif

#include <hwy/cache_control.h>

#include <cstring>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

inline constexpr std::size_t line_bytes = 64;
inline constexpr std::size_t lead = 512;  ///< How many bytes ahead of the stores their memory is fetched.

/// The address need not be valid.
HWY_INLINE void prefetch(const void* start, std::size_t offset) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  hwy::Prefetch(reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(start) + offset));
}

/// Stretches of equal length, one for each member of a team, which are filled in step from their starts.
/// A store may spill into what is yet to be written, but never past the end.
template <std::size_t Members>
struct Sink {
  /// Stores `vector(member)` at `offset` in every stretch.
  template <class Tag, class Vector>
  HWY_INLINE void put(Tag tag, std::size_t offset, const Vector& vector) const {
    constexpr std::size_t bytes = sizeof(hn::TFromD<Tag>) * hn::MaxLanes(Tag{});
    const hn::Repartition<std::uint8_t, Tag> as_bytes;
    if (HWY_LIKELY(offset + bytes <= size)) {
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Members; ++i)
        hn::StoreU(hn::BitCast(as_bytes, vector(i)), as_bytes, starts[i] + offset);
    } else if (offset < size) {
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Members; ++i) store_front(tag, vector(i), size - offset, starts[i] + offset);
    }
  }

  /// Stores that wait for memory hold up all that follows, so this asks for lines that will be written later.
  HWY_INLINE void fetch(std::size_t offset) const {
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Members; ++i) prefetch(starts[i], offset + lead);
  }

  std::array<std::uint8_t*, Members> starts;
  std::size_t size;

 private:
  template <class Tag>
  static HWY_INLINE void store_front(Tag tag, hn::Vec<Tag> vector, std::size_t bytes, std::uint8_t* out) {
    if constexpr (HWY_TARGET == HWY_AVX3 && !HWY_MEM_OPS_MIGHT_FAULT) {
      const hn::Repartition<std::uint8_t, Tag> as_bytes;
      hn::BlendedStore(hn::BitCast(as_bytes, vector), hn::FirstN(as_bytes, bytes), as_bytes, out);
    } else {
      std::array<hn::TFromD<Tag>, hn::MaxLanes(Tag{})> whole;
      hn::StoreU(vector, tag, whole.data());
      std::memcpy(out, whole.data(), bytes);
    }
  }
};

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
