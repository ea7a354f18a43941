// The caller's vertex buffer, filled with wide stores.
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

inline constexpr std::size_t vector_bytes = width * sizeof(float);

/// Places in memory, one for each member of a squad, which are filled in step.
template <std::size_t Members>
struct Sink {
  /// Stores each member's vector at `offset` from its start, but no more than `bytes` of it: a multiple of four.
  HWY_INLINE void put(std::size_t offset, std::size_t bytes, const std::array<Float, Members>& vectors) const {
    const auto each = [&](auto store) HWY_ATTR {
      for_each_of<Members>([&](std::size_t member) HWY_ATTR {
        store(hn::BitCast(Bytes{}, vectors[member].raw), starts[member] + offset);
      });
    };
    if (bytes >= vector_bytes) {
      each([](hn::Vec<Bytes> all, std::uint8_t* out) HWY_ATTR { hn::StoreU(all, Bytes{}, out); });
    } else if (2 * bytes == vector_bytes) {
      each([](hn::Vec<Bytes> all, std::uint8_t* out) HWY_ATTR { hn::StoreU(hn::LowerHalf(all), Half{}, out); });
    } else if (4 * bytes == vector_bytes) {
      each([](hn::Vec<Bytes> all, std::uint8_t* out) HWY_ATTR { hn::StoreU(hn::LowerHalf(hn::LowerHalf(all)), hn::Half<Half>{}, out); });
    } else {
      each([bytes](hn::Vec<Bytes> all, std::uint8_t* out) HWY_ATTR { store_front(hn::BitCast(Floats{}, all), bytes, out); });
    }
  }

  /// Stores that wait for memory hold up all that follows, so this asks for lines that will be written later.
  HWY_INLINE void fetch(std::size_t offset) const {
    for_each_of<Members>([&](std::size_t member) HWY_ATTR { simd::prefetch(starts[member], offset + lead); });
  }

  std::array<std::uint8_t*, Members> starts;

 private:
  using Bytes = hn::ScalableTag<std::uint8_t>;
  using Half = hn::Half<Bytes>;

  static HWY_INLINE void store_front(Float vector, std::size_t bytes, std::uint8_t* out) {
    if constexpr (width >= 8) {
      hn::BlendedStore(vector.raw, hn::FirstN(Floats{}, bytes / sizeof(float)), Floats{}, reinterpret_cast<float*>(out));
    } else {
      std::memcpy(out, per_lane(vector).data(), 3 * sizeof(float));  // Nothing else is left.
    }
  }
};

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
