// The caller's index buffer.
#if defined(MARROW_DRAW_INDICES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_INDICES_INL
#undef MARROW_DRAW_INDICES_INL
#else
#define MARROW_DRAW_INDICES_INL
#endif

#include <cstring>

#include "draw/write.hpp"
#include "simd/lanes-inl.hpp"
#include "simd/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

/// A list of 16-bit indices that all move by one base, on their way to indices of `Type`.
template <class Type>
struct IndexCopy {
  using Full = hn::ScalableTag<Type>;

  /// Touches nothing outside that range: the last vector overlaps the one before, or else a narrower one serves.
  template <class Tag = Full>
  HWY_INLINE void put(std::size_t first, std::size_t end) const {
    constexpr std::size_t lanes = hn::MaxLanes(Tag{});
    if (end - first >= lanes) {
      for (; first + lanes < end; first += lanes) put_vector(Tag{}, first);
      put_vector(Tag{}, end - lanes);
    } else if constexpr (HWY_TARGET == HWY_AVX3 && !HWY_MEM_OPS_MIGHT_FAULT) {
      hn::BlendedStore(moved(Tag{}, first), hn::FirstN(Tag{}, end - first), Tag{}, address(first));
    } else if constexpr (lanes > 1) {
      put<hn::Half<Tag>>(first, end);
    }
  }

  /// The whole cache lines bypass the caches. Their stores then overlap with the vertices', which go through them.
  HWY_INLINE void stream(std::size_t count) const {
    constexpr std::size_t line = simd::line_bytes / sizeof(Type);
    const std::size_t gap = (0 - reinterpret_cast<std::uintptr_t>(out)) % simd::line_bytes;
    if (gap % sizeof(Type) != 0) return put(0, count);
    const std::size_t first = gap / sizeof(Type);
    const std::size_t end = count - (count - first) % line;
    put(0, first);
    for (std::size_t at = first; at < end; at += hn::MaxLanes(Full{}))
      hn::Stream(moved(Full{}, at), Full{}, address(at));
    put(end, count);
  }

  const std::uint16_t* from;
  Type base;
  std::byte* out;

 private:
  [[nodiscard]] HWY_INLINE Type* address(std::size_t at) const {
    return reinterpret_cast<Type*>(out + at * sizeof(Type));
  }

  template <class Tag>
  [[nodiscard]] HWY_INLINE hn::Vec<Tag> moved(Tag tag, std::size_t at) const {
    const auto narrow = hn::LoadU(hn::Rebind<std::uint16_t, Tag>{}, from + at);
    if constexpr (std::is_same_v<Type, std::uint16_t>) {
      return hn::Add(narrow, hn::Set(tag, base));
    } else {
      return hn::Add(hn::PromoteTo(tag, narrow), hn::Set(tag, base));
    }
  }

  template <class Tag>
  HWY_INLINE void put_vector(Tag tag, std::size_t at) const {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    hn::StoreU(hn::BitCast(bytes, moved(tag, at)), bytes, reinterpret_cast<std::uint8_t*>(address(at)));
  }
};

/// Short lists have too few whole lines.
HWY_INLINE bool is_streamed(const draw::WriteJob& job, const draw::Place& place) {
  return job.streams && place.indices >= 256;
}

HWY_NOINLINE inline void write_indices(const draw::WriteJob& job, const std::uint16_t* from, const draw::Place& place) {
  const auto write = [&]<class Type>(Type base) HWY_ATTR {
    const IndexCopy<Type> copy{from, base, job.indices + place.first_index * sizeof(Type)};
    is_streamed(job, place) ? copy.stream(place.indices) : copy.put(0, place.indices);
  };
  job.options.index_type == IndexType::uint32 ? write(place.base) : write(static_cast<std::uint16_t>(place.base));
}

/// Joins the triangles of a run's meshes into one list.
HWY_INLINE void join_triangles(const rig::RigData& rig, const draw::Run& run, std::uint16_t* out) {
  const hn::ScalableTag<std::uint16_t> tag;
  const draw::Look::Shown* const slots = run.look->slots.data();
  const rig::Piece* const pieces = rig.pieces.data();
  std::uint16_t base = 0;
  for (const rig::Index slot : std::span{run.look->drawn}.subspan(run.first, run.count)) {
    const rig::Piece& piece = pieces[slots[slot].piece];
    const std::uint16_t* const from = piece.triangles;
    const std::size_t count = piece.indices;
    std::size_t at = 0;
    do {
      hn::StoreU(hn::Add(hn::LoadU(tag, from + at), hn::Set(tag, base)), tag, out + at);
    } while ((at += hn::MaxLanes(tag)) < count);
    out += count;
    base = static_cast<std::uint16_t>(base + piece.mesh.vertices);
  }
}

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
