// Vertices and indices in the caller's layout.
#if defined(MARROW_DRAW_PACK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_PACK_INL
#undef MARROW_DRAW_PACK_INL
#else
#define MARROW_DRAW_PACK_INL
#endif

#include "draw/sink-inl.hpp"
#include "draw/skin-inl.hpp"
#include "draw/write.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

inline constexpr std::size_t vector_bytes = width * sizeof(float);

template <class Tag, std::size_t Members>
HWY_INLINE void write_indices(Tag tag, const std::uint16_t* from, Index count, const Each<Index, Members>& bases,
                              Index base, std::size_t first, const Sink<Members>& sink) {
  using Type = hn::TFromD<Tag>;
  const auto widen = [](auto narrow) HWY_ATTR {
    if constexpr (std::is_same_v<Type, std::uint16_t>) {
      return narrow;
    } else {
      return hn::PromoteTo(Tag{}, narrow);
    }
  };
  std::size_t at = 0;
  do {
    const auto indices =
        hn::Add(widen(hn::LoadU(hn::Rebind<std::uint16_t, Tag>{}, from + at)), hn::Set(tag, static_cast<Type>(base)));
    if constexpr (hn::MaxLanes(Tag{}) * sizeof(Type) == vector_bytes) sink.fetch((first + at) * sizeof(Type));
    sink.put(tag, (first + at) * sizeof(Type), [&](std::size_t member) HWY_ATTR {
      return hn::Add(indices, hn::Set(tag, static_cast<Type>(bases[member])));
    });
  } while ((at += hn::MaxLanes(tag)) < count);
}

/// Writes a mesh's triangles from index `first` on. Its first vertex is `base` after the member's.
template <std::size_t Members>
HWY_INLINE void write_triangles(IndexType type, const std::uint16_t* from, Index count,
                                const Each<Index, Members>& bases, Index base, std::size_t first,
                                const Sink<Members>& sink) {
  if (type == IndexType::uint32) return write_indices(Words{}, from, count, bases, base, first, sink);
  if (count <= 8) return write_indices(hn::CappedTag<std::uint16_t, 8>{}, from, 8, bases, base, first, sink);
  write_indices(hn::ScalableTag<std::uint16_t>{}, from, count, bases, base, first, sink);
}

/// Weaves positions, texture coordinates and a shade into vertices. Those of one vector of pairs fill `Vectors`.
/// With `Shorts`, the layout may have 16-bit members.
template <std::size_t Vectors, bool Shorts, std::size_t Members>
class Packer {
 public:
  HWY_INLINE Packer(const draw::WriteJob& job, const Each<draw::Shade, Members>& shades)
      : stride(job.encoding.count * sizeof(float)),
        job_(job),
        format_(job.options.layout.format),
        origin_(repeat_pair(&job.options.origin.x)),
        per_unit_(1 / job.options.unit) {
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Vectors; ++i) {
      const auto words = hn::LoadU(Ints{}, &job.encoding.words[i * width]);
      const auto before = [&words](Word word) HWY_ATTR {
        return Mask{hn::RebindMask(Floats{}, hn::Lt(words, hn::Set(Ints{}, static_cast<int>(word))))};
      };
      order_[i] = shuffle_of(hn::And(hn::LoadU(Ints{}, &job.encoding.sources[i * width]), hn::Set(Ints{}, width - 1)));
      is_position_[i] = before(Word::u);
      is_pair_[i] = before(Word::light);
    }
    for_each_member<Members>([&](std::size_t member) HWY_ATTR { set_shade(member, shades[member]); });
  }

  /// Writes the first `Count` vertices of a vector, and spills. Only the first `left` are real.
  template <Index Count = vector_vertices>
  HWY_INLINE void put(Each<Float, Members> positions, Float uvs, Index left, std::size_t offset,
                      const Sink<Members>& sink) const {
    if constexpr (Shorts) shorten(positions, uvs, left);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < (Vectors * Count + vector_vertices - 1) / vector_vertices; ++i) {
      const Float woven = look_up(uvs, order_[i]);
      if (i * vector_bytes % line_bytes == 0) sink.fetch(offset + i * vector_bytes);
      sink.put(Floats{}, offset + i * vector_bytes, [&](std::size_t member) HWY_ATTR {
        return select(is_position_[i], look_up(positions[member], order_[i]),
                      select(is_pair_[i], woven, fill_[member][i]))
            .raw;
      });
    }
  }

  const std::size_t stride;

 private:
  using Word = draw::Encoding::Word;

  HWY_INLINE void set_shade(std::size_t member, const draw::Shade& shade) {
    const auto at = [](int lane) HWY_ATTR { return Float{hn::Iota(Floats{}, 0)} == static_cast<float>(lane); };
    const auto repeat = [](std::uint32_t word) HWY_ATTR { return from_bits(hn::Set(Words{}, word)); };
    const Float words = select(at(0), repeat(shade.light), select(at(1), repeat(shade.dark), repeat(shade.texture)));
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Vectors; ++i) fill_[member][i] = look_up(words, order_[i]);
    const std::uint32_t colors = job_.options.layout.format.colors;
    if ((colors < 1 && shade.light != draw::white) || (colors < 2 && (shade.dark & ~draw::opaque) != 0))
      job_.losses.tint = true;
  }

  /// Each pair becomes two shorts in its first word.
  HWY_INLINE Float to_shorts(Float pairs, float low, float high, Index left) const {
    const Float clamped = select(pairs >= low, min(pairs, high), low);
    if (HWY_UNLIKELY(!all(clamped == pairs)) &&
        any(Mask{hn::FirstN(Floats{}, 2 * std::size_t{left})} & !(abs(clamped - pairs) <= 0.5F)))
      job_.losses.range = true;
    const auto whole = hn::BitCast(Words{}, hn::NearestInt(clamped.raw));
    return from_bits(hn::Or(hn::And(whole, hn::Set(Words{}, 0xFFFF)), hn::ShiftLeft<16>(hn::Shuffle2301(whole))));
  }

  HWY_INLINE void shorten(Each<Float, Members>& positions, Float& uvs, Index left) const {
    if (format_.short_uv) uvs = to_shorts(uvs * UINT16_MAX, 0, UINT16_MAX, left);
    if (!format_.short_position) return;
    for_each_member<Members>([&](std::size_t member) HWY_ATTR {
      positions[member] = to_shorts((positions[member] - origin_) * per_unit_, -INT16_MAX, INT16_MAX, left);
    });
  }

  std::array<Shuffle, Vectors> order_;
  Each<std::array<Float, Vectors>, Members> fill_;
  std::array<Mask, Vectors> is_position_;
  std::array<Mask, Vectors> is_pair_;
  const draw::WriteJob& job_;
  VertexFormat format_;
  Float origin_;
  Float per_unit_;
};

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
