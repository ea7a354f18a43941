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
  static constexpr std::size_t line = simd::line_bytes / sizeof(Type);

  /// Touches nothing outside that range: the last vector overlaps the one before, or else a narrower one serves.
  template <class Tag = Full>
  HWY_INLINE void put(std::size_t first, std::size_t end) const {
    constexpr std::size_t lanes = hn::MaxLanes(Tag{});
    if (end - first >= lanes) {
      for (; first + lanes < end; first += lanes) put_vector(Tag{}, first);
      put_vector(Tag{}, end - lanes);
    } else if constexpr (HWY_TARGET == HWY_AVX3 && !HWY_MEM_OPS_MIGHT_FAULT) {
      hn::BlendedStore(moved(Tag{}, first), hn::FirstN(Tag{}, end - first), Tag{}, address(first));
    } else {
      if constexpr (lanes > 1) put<hn::Half<Tag>>(first, end);
    }
  }

  /// Bypasses the caches. A cache line begins at `first`.
  HWY_INLINE void stream_line(std::size_t first) const {
    for (std::size_t at = first; at < first + line; at += hn::MaxLanes(Full{}))
      hn::Stream(moved(Full{}, at), Full{}, address(at));
  }

  /// How many come before the first whole cache line.
  [[nodiscard]] HWY_INLINE std::size_t head() const {
    return (0 - reinterpret_cast<std::uintptr_t>(out)) % simd::line_bytes / sizeof(Type);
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

template <class Type>
HWY_INLINE IndexCopy<Type> copy_to(const draw::WriteJob& job, const std::uint16_t* from, const draw::Place& place) {
  return {from, static_cast<Type>(place.base), job.indices + place.first_index * sizeof(Type)};
}

/// Leaves out the first `trickled` after the head.
HWY_NOINLINE inline void write_indices(const draw::WriteJob& job, const std::uint16_t* from, const draw::Place& place,
                                       std::size_t trickled = 0) {
  const auto write = [&](const auto& copy) HWY_ATTR {
    if (!is_streamed(job, place)) return copy.put(0, place.indices);
    copy.put(0, copy.head());
    std::size_t at = copy.head() + trickled;
    for (const std::size_t end = place.indices; at + copy.line <= end; at += copy.line) copy.stream_line(at);
    copy.put(at, place.indices);
  };
  job.options.index_type == IndexType::uint32 ? write(copy_to<std::uint32_t>(job, from, place))
                                              : write(copy_to<std::uint16_t>(job, from, place));
}

/// Streaming stores and cached ones wait for different things, so together they fill more memory in a given time. This
/// streams most of a squad's 16-bit indices, a line at a time, while its vertices are written.
template <std::size_t Members>
class Trickle {
 public:
  HWY_INLINE Trickle(const draw::WriteJob& job, const std::array<const draw::Place*, Members>& places) {
    if (!pays || !is_streamed(job, *places[0]) || job.options.index_type != IndexType::uint16) return;
    for (std::size_t member = 0; member < Members; ++member) {
      Copy& copy = copies_[member] = copy_to<std::uint16_t>(job, job.triangles, *places[member]);
      const std::size_t head = copy.head();
      copy.from += head;
      copy.out += head * sizeof(std::uint16_t);
    }
    last_ = places[0]->indices - 2 * Copy::line;
    due_ = 0;
  }

  HWY_INLINE void keep_up(std::size_t vertex_bytes) {
    if (!pays || vertex_bytes < due_) return;
    const std::size_t at = done_;
    for_each_of<Members>([&](std::size_t member) HWY_ATTR { Copy{copies_[member]}.stream_line(at); });
    done_ = at + Copy::line;
    due_ = at + Copy::line <= last_ ? due_ + pace : SIZE_MAX;
  }

  [[nodiscard]] HWY_INLINE std::size_t done() const { return done_; }

 private:
  using Copy = IndexCopy<std::uint16_t>;
  /// Measured with narrower stores, which leave a line open among the cached ones, it loses.
  static constexpr bool pays = width * sizeof(float) == simd::line_bytes;
  static constexpr std::size_t pace = 160;  ///< Bytes of vertices to a line of indices, in a usual mesh.

  std::array<Copy, Members> copies_;
  std::size_t done_ = 0;
  std::size_t last_ = 0;  ///< Where the last line may begin, whatever the heads.
  std::size_t due_ = SIZE_MAX;
};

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
