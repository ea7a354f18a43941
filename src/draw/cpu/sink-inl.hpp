// The caller's vertex buffer, filled with wide stores.
#if defined(MARROW_DRAW_SINK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_SINK_INL
#undef MARROW_DRAW_SINK_INL
#else
#define MARROW_DRAW_SINK_INL
#endif

#include <cstring>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

inline constexpr std::size_t vector_bytes = width * sizeof(float);

/// Places in memory, one for each member of a group, which are filled together.
template <std::size_t Members>
struct Sink {
  /// Stores each member's vector at `offset` from its start, but no more than `bytes` of it: a multiple of four.
  HWY_INLINE void put(std::size_t offset, std::size_t bytes, const std::array<Float, Members>& vectors) const {
    const auto each = [&](auto store) HWY_ATTR {
      for_each_of<Members>([&](std::size_t i) HWY_ATTR { store(vectors[i], starts[i] + offset); });
    };
    if (bytes >= vector_bytes) {
      each([](Float vector, std::uint8_t* out) HWY_ATTR { store_first<vector_bytes>(vector, out); });
    } else if (bytes == vector_bytes / 2) {
      each([](Float vector, std::uint8_t* out) HWY_ATTR { store_first<vector_bytes / 2>(vector, out); });
    } else if (bytes == vector_bytes / 4) {
      each([](Float vector, std::uint8_t* out) HWY_ATTR { store_first<vector_bytes / 4>(vector, out); });
    } else {
      each([bytes](Float vector, std::uint8_t* out) HWY_ATTR { store_odd(vector, bytes, out); });
    }
  }

  std::array<std::uint8_t*, Members> starts;

 private:
  template <std::size_t Count>
  static HWY_INLINE void store_first(Float vector, std::uint8_t* out) {
    const hn::CappedTag<std::uint8_t, Count> tag;
    const auto all = hn::BitCast(hn::ScalableTag<std::uint8_t>{}, vector.raw);
    if constexpr (Count == vector_bytes) hn::StoreU(all, tag, out);
    if constexpr (Count == vector_bytes / 2) hn::StoreU(hn::LowerHalf(all), tag, out);
    if constexpr (Count == vector_bytes / 4) hn::StoreU(hn::LowerHalf(hn::LowerHalf(all)), tag, out);
  }

  static HWY_INLINE void store_odd(Float vector, std::size_t bytes, std::uint8_t* out) {
    if constexpr (HWY_TARGET == HWY_AVX3 && !HWY_MEM_OPS_MIGHT_FAULT) {
      const auto wanted = hn::FirstN(Floats{}, bytes / sizeof(float));
      hn::BlendedStore(vector.raw, wanted, Floats{}, reinterpret_cast<float*>(out));
    } else {
      copy_few<vector_bytes / 2>(reinterpret_cast<const std::uint8_t*>(per_lane(vector).data()), bytes, out);
    }
  }

  /// Fewer than twice `Count`, with two copies that overlap and no call.
  template <std::size_t Count>
  static HWY_INLINE void copy_few(const std::uint8_t* from, std::size_t bytes, std::uint8_t* out) {
    if constexpr (Count > sizeof(float)) {
      if (bytes < Count) return copy_few<Count / 2>(from, bytes, out);
    }
    std::memcpy(out, from, Count);
    std::memcpy(out + bytes - Count, from + bytes - Count, Count);
  }
};

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
