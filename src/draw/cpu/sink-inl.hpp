// The caller's vertex buffer, filled with wide stores.
#if defined(MARROW_DRAW_SINK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_SINK_INL
#undef MARROW_DRAW_SINK_INL
#else
#define MARROW_DRAW_SINK_INL
#endif

#include <cstring>
#include <span>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

inline constexpr std::size_t vector_bytes = width * sizeof(float);

/// Places in memory, one for each member of a group, which are filled together.
template <std::size_t Members>
struct Sink {
  /// Stores `bytes`, a multiple of four, at `offset` from each member's start. `vector(member, i)` gives them.
  template <std::size_t Vectors, class Vector>
  HWY_INLINE void put(std::size_t offset, std::size_t bytes, const Vector& vector) const {
    for_each_of<Vectors>([&](std::size_t i) HWY_ATTR {
      const std::size_t done = i * vector_bytes;
      if (done >= bytes) return;
      std::array<Float, Members> vectors;
      for_each_of<Members>([&](std::size_t member) HWY_ATTR { vectors[member] = vector(member, i); });
      put_each(offset + done, bytes - done, vectors);
    });
  }

  /// The same for a constant size. One member's stores come in a row, since Intel's cores merge only such stores.
  template <std::size_t Bytes, class Vector>
  HWY_INLINE void put_exactly(std::size_t offset, const Vector& vector) const {
    constexpr std::size_t whole = Bytes / vector_bytes;
    constexpr std::size_t rest = Bytes % vector_bytes;
    for_each_of<Members>([&](std::size_t member) HWY_ATTR {
      std::uint8_t* const out = starts[member] + offset;
      if constexpr (whole > 0)
        for_each_of<whole>([&](std::size_t i)
                               HWY_ATTR { store_first<vector_bytes>(vector(member, i), out + i * vector_bytes); });
      if constexpr (rest == vector_bytes / 2 || rest == vector_bytes / 4) {
        store_first<rest>(vector(member, whole), out + whole * vector_bytes);
      } else if constexpr (rest != 0) {
        store_odd(vector(member, whole), rest, out + whole * vector_bytes);
      }
    });
  }

  std::span<std::uint8_t* const, Members> starts;

 private:
  /// Stores no more than `bytes` of each member's vector.
  HWY_INLINE void put_each(std::size_t offset, std::size_t bytes, const std::array<Float, Members>& vectors) const {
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
