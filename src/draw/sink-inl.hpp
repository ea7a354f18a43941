// The caller's vertex buffer, filled with whole-vector stores.
#if defined(MARROW_DRAW_SINK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_SINK_INL
#undef MARROW_DRAW_SINK_INL
#else
#define MARROW_DRAW_SINK_INL
#endif

#include <cstring>

#include "simd/lanes-inl.hpp"
#include "simd/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

inline constexpr std::size_t lead = 256;  ///< How many bytes ahead of the stores their memory is fetched.

/// Stretches of equal length, one for each member of a squad, which are filled in step from their starts.
/// A store may spill into what is yet to be written, but never past the end.
template <std::size_t Members>
struct Sink {
  /// Stores the first `Bytes` of `vector(member)` at `offset` in every stretch.
  template <std::size_t Bytes, class Vector>
  HWY_INLINE void put(std::size_t offset, const Vector& vector) const {
    if (HWY_LIKELY(offset + Bytes <= size)) {
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Members; ++i)
        store_bytes<Bytes>(hn::BitCast(hn::ScalableTag<std::uint8_t>{}, vector(i).raw), starts[i] + offset);
    } else if (offset < size) {
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Members; ++i) store_front(vector(i), size - offset, starts[i] + offset);
    }
  }

  /// Stores that wait for memory hold up all that follows, so this asks for lines that will be written later.
  HWY_INLINE void fetch(std::size_t offset) const {
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Members; ++i) simd::prefetch(starts[i], offset + lead);
  }

  std::array<std::uint8_t*, Members> starts;
  std::size_t size;

 private:
  template <std::size_t Bytes, class Vector>
  static HWY_INLINE void store_bytes(Vector vector, std::uint8_t* out) {
    if constexpr (constexpr hn::DFromV<Vector> tag; 2 * Bytes <= hn::MaxLanes(tag)) {
      store_bytes<Bytes>(hn::LowerHalf(vector), out);
    } else {
      hn::StoreU(vector, tag, out);
    }
  }

  /// `bytes` is a multiple of four.
  static HWY_INLINE void store_front(Float vector, std::size_t bytes, std::uint8_t* out) {
    if constexpr (width >= 8 && !HWY_IS_ASAN) {
      hn::BlendedStore(vector.raw, hn::FirstN(Floats{}, bytes / sizeof(float)), Floats{},
                       reinterpret_cast<float*>(out));
    } else {
      std::memcpy(out, per_lane(vector).data(), bytes);
    }
  }
};

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
