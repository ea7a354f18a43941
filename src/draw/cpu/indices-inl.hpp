// Fills the caller's index buffer.
#if defined(MARROW_DRAW_INDICES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_INDICES_INL
#undef MARROW_DRAW_INDICES_INL
#else
#define MARROW_DRAW_INDICES_INL
#endif

#include <cstring>

#include "draw/cpu/alike_items.hpp"
#include "simd/lanes-inl.hpp"
#include "simd/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

/// Copies 16-bit indices to indices of `Type`, adding `base` to each.
template <class Type>
struct IndexCopy {
  using Full = hn::ScalableTag<Type>;
  static constexpr std::size_t line = cache_line_bytes / sizeof(Type);

  /// Touches nothing outside that range: the last vector overlaps the one before, or else a narrower one serves.
  template <class Tag = Full>
  HWY_INLINE void put(std::size_t first, std::size_t end) const {
    constexpr std::size_t lanes = hn::MaxLanes(Tag{});
    if (end - first >= lanes) {
      HWY_UNROLL(4)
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
    return (0 - reinterpret_cast<std::uintptr_t>(out)) % cache_line_bytes / sizeof(Type);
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
    const auto shorts = hn::LoadU(hn::Rebind<std::uint16_t, Tag>{}, from + at);
    if constexpr (std::is_same_v<Type, std::uint16_t>) {
      return hn::Add(shorts, hn::Set(tag, base));
    } else {
      return hn::Add(hn::PromoteTo(tag, shorts), hn::Set(tag, base));
    }
  }

  template <class Tag>
  HWY_INLINE void put_vector(Tag tag, std::size_t at) const {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    hn::StoreU(hn::BitCast(bytes, moved(tag, at)), bytes, reinterpret_cast<std::uint8_t*>(address(at)));
  }
};

/// Whether the indices bypass the caches. Short lists have too few whole cache lines to gain by it.
HWY_INLINE bool is_streamed(const draw::WriteJob& job, const draw::BufferRange& range) {
  return simd::controls_caches && job.streams && range.indices >= 256;
}

template <class Type>
HWY_INLINE IndexCopy<Type> copy_to(const draw::WriteJob& job, const std::uint16_t* from,
                                   const draw::BufferRange& range) {
  return {from, static_cast<Type>(range.base), job.indices + range.first_index * sizeof(Type)};
}

/// Copies indices to their range, adding its base to each. It skips those that an `EarlyIndices` has `done`.
HWY_NOINLINE inline void write_indices(const draw::WriteJob& job, const std::uint16_t* from,
                                       const draw::BufferRange& range, std::size_t done = 0) {
  const auto write = [&](const auto& copy) HWY_ATTR {
    if (!is_streamed(job, range)) return copy.put(0, range.indices);
    copy.put(0, copy.head());
    std::size_t at = copy.head() + done;
    for (const std::size_t end = range.indices; at + copy.line <= end; at += copy.line) copy.stream_line(at);
    copy.put(at, range.indices);
  };
  job.options.index_type == IndexType::uint32 ? write(copy_to<std::uint32_t>(job, from, range))
                                              : write(copy_to<std::uint16_t>(job, from, range));
}

/// Streams most of a group's 16-bit indices, a cache line at a time, between the stores of its vertices. Streaming
/// stores and cached ones wait for different things, so together they fill more memory in a given time.
class EarlyIndices {
 public:
  /// With narrower vectors, it loses.
  static constexpr bool pays = width * sizeof(float) == cache_line_bytes;

  HWY_INLINE EarlyIndices(const draw::WriteJob& job, draw::ItemSpan group) {
    if (!pays || !job.interleaves || !is_streamed(job, group[0]->range) || job.options.index_type != IndexType::uint16)
      return;
    total_ = group[0]->range.indices;
    for (const draw::SlotItem* const item : group) {
      Copy& copy = copies_[members_++] = copy_to<std::uint16_t>(job, job.triangles, item->range);
      copy.from += copy.head();
      copy.out += copy.head() * sizeof(std::uint16_t);
    }
  }

  [[nodiscard]] HWY_INLINE bool is_used() const { return pays && members_ > 0; }
  /// How many of each member's it has written, after those that `IndexCopy::head` counts.
  [[nodiscard]] HWY_INLINE std::size_t done() const { return done_; }

  HWY_INLINE void advance() {
    const std::size_t at = done_;
    if (at + 2 * Copy::line > total_) return;
    done_ = at + Copy::line;
    HWY_UNROLL(1)
    for (const Copy copy : std::span{copies_}.first(members_)) copy.stream_line(at);
  }

 private:
  using Copy = IndexCopy<std::uint16_t>;

  std::size_t members_ = 0;
  std::size_t total_ = 0;
  std::size_t done_ = 0;
  std::array<Copy, draw::WriteJob::max_group> copies_;
};

/// Joins the triangles of an item's meshes into one list. It may write up to a vector past the list's end.
HWY_NOINLINE inline void join_triangles(const draw::SlotItem& item, std::uint16_t* out) {
  const hn::ScalableTag<std::uint16_t> tag;
  const slots::SlotState* const states = item.states->slots.data();
  auto base = hn::Zero(tag);
  for (const Index slot : std::span{item.states->drawn}.subspan(item.first, item.count)) {
    const rig::Drawable& drawable = *states[slot].drawable;
    const std::uint16_t* const from = drawable.triangles;
    const std::size_t count = drawable.indices;
    std::size_t at = 0;
    do {
      hn::StoreU(hn::Add(hn::LoadU(tag, from + at), base), tag, out + at);
    } while ((at += hn::MaxLanes(tag)) < count);
    out += count;
    base = hn::Add(base, hn::Set(tag, static_cast<std::uint16_t>(drawable.mesh.vertices)));
  }
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
