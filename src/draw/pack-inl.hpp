// Vertices and indices to the caller's buffers, with whole-vector stores.
#if defined(MARROW_DRAW_PACK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_PACK_INL
#undef MARROW_DRAW_PACK_INL
#else
#define MARROW_DRAW_PACK_INL
#endif

#include <cstring>

#include "draw/skin-inl.hpp"
#include "draw/write.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

inline constexpr std::size_t vector_bytes = width * sizeof(float);

/// A stretch of a buffer that one thread fills from its start. A store may spill into what is yet to be written.
struct Sink {
  std::byte* at;
  std::byte* limit;
};

template <class Tag>
HWY_NOINLINE void store_front(hn::Vec<Tag> lanes, std::byte* out, std::size_t bytes) {
  std::array<hn::TFromD<Tag>, hn::MaxLanes(Tag{})> whole;
  hn::StoreU(lanes, Tag{}, whole.data());
  std::memcpy(out, whole.data(), bytes);
}

template <class Tag>
HWY_INLINE void store_within(hn::Vec<Tag> lanes, std::byte* out, const std::byte* limit) {
  const auto room = static_cast<std::size_t>(limit - out);
  if (HWY_UNLIKELY(room < sizeof(hn::TFromD<Tag>) * hn::MaxLanes(Tag{}))) return store_front<Tag>(lanes, out, room);
  const hn::Repartition<std::uint8_t, Tag> bytes;
  hn::StoreU(hn::BitCast(bytes, lanes), bytes, reinterpret_cast<std::uint8_t*>(out));
}

template <class Tag>
HWY_INLINE void write_indices(const std::uint16_t* from, Index count, Index base, Sink& sink) {
  using Type = hn::TFromD<Tag>;
  const Tag tag;
  const auto offset = hn::Set(tag, static_cast<Type>(base));
  for (std::size_t i = 0; i < count; i += hn::MaxLanes(tag)) {
    const auto narrow = hn::LoadU(hn::Rebind<std::uint16_t, Tag>{}, from + i);
    if constexpr (sizeof(Type) == sizeof(std::uint16_t)) {
      store_within<Tag>(hn::Add(narrow, offset), sink.at + i * sizeof(Type), sink.limit);
    } else {
      store_within<Tag>(hn::Add(hn::PromoteTo(tag, narrow), offset), sink.at + i * sizeof(Type), sink.limit);
    }
  }
  sink.at += count * sizeof(Type);
}

/// Weaves positions, texture coordinates and a shade into vertices. Those of one vector of pairs fill `Vectors`.
/// With `Shorts`, the layout may have 16-bit members.
template <std::size_t Vectors, bool Shorts>
class Packer {
 public:
  HWY_INLINE explicit Packer(const draw::WriteJob& job) : job_(job), stride_(job.encoding.count * sizeof(float)) {
    std::array<std::int32_t, Vectors * width> sources;
    std::array<float, Vectors * width> words;
    for (Index i = 0, vertex = 0, member = 0; i < words.size(); ++i) {
      const auto word = static_cast<Index>(job.encoding.words[member]);
      words[i] = static_cast<float>(word);
      sources[i] = static_cast<std::int32_t>((2 * vertex + word % 2) % width);
      if (++member == job.encoding.count) member = 0, ++vertex;
    }
    for (std::size_t i = 0; i < Vectors; ++i) {
      order_[i] = shuffle_of(hn::LoadU(Ints{}, &sources[i * width]));
      words_[i] = load_unaligned(&words[i * width]);
      is_position_[i] = words_[i] <= number(Word::y);
      is_shade_[i] = words_[i] >= number(Word::light);
    }
  }

  HWY_INLINE void set_shade(const draw::Shade& shade) {
    const auto repeat = [](std::uint32_t word) HWY_ATTR { return from_bits(hn::Set(Words{}, word)); };
    for (std::size_t i = 0; i < Vectors; ++i) {
      fill_[i] = select(words_[i] == number(Word::light), repeat(shade.light),
                        select(words_[i] == number(Word::dark), repeat(shade.dark), repeat(shade.texture)));
    }
    const std::uint32_t colors = job_.options.layout.format.colors;
    if ((colors < 1 && shade.light != draw::white) || (colors < 2 && (shade.dark & ~draw::opaque) != 0))
      job_.losses.tint = true;
  }

  /// Writes a vector's vertices, or the first `left` of them.
  HWY_INLINE void put(Float positions, Float uvs, Index left, Sink& sink) const {
    if constexpr (Shorts) shorten(positions, uvs, left);
    const std::size_t bytes = std::min(left, vector_vertices) * stride_;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Vectors; ++i) {
      if (i > 0 && i * vector_bytes >= bytes) break;
      const Float words = select(is_position_[i], look_up(positions, order_[i]),
                                 select(is_shade_[i], fill_[i], look_up(uvs, order_[i])));
      store_within<Floats>(words.raw, sink.at + i * vector_bytes, sink.limit);
    }
    sink.at += bytes;
  }

 private:
  using Word = draw::Encoding::Word;

  static constexpr float number(Word word) { return static_cast<float>(word); }

  /// Each pair becomes two shorts in its first word.
  HWY_INLINE Float to_shorts(Float pairs, float low, float high, Index left) const {
    const Mask fits = (pairs >= low - 0.5F) & (pairs <= high + 0.5F);
    if (any(Mask{hn::FirstN(Floats{}, 2 * std::size_t{left})} & !fits)) job_.losses.range = true;
    const auto whole = hn::BitCast(Words{}, hn::NearestInt(clamp(only(pairs == pairs, pairs), low, high).raw));
    return from_bits(hn::Or(hn::And(whole, hn::Set(Words{}, 0xFFFF)), hn::ShiftLeft<16>(hn::Shuffle2301(whole))));
  }

  HWY_INLINE void shorten(Float& positions, Float& uvs, Index left) const {
    const DrawOptions& options = job_.options;
    if (options.layout.format.short_position)
      positions = to_shorts((positions - repeat_pair(&options.origin.x)) / options.unit, -INT16_MAX, INT16_MAX, left);
    if (options.layout.format.short_uv) uvs = to_shorts(uvs * UINT16_MAX, 0, UINT16_MAX, left);
  }

  std::array<Shuffle, Vectors> order_;
  std::array<Float, Vectors> words_;
  std::array<Float, Vectors> fill_;
  std::array<Mask, Vectors> is_position_;
  std::array<Mask, Vectors> is_shade_;
  const draw::WriteJob& job_;
  std::size_t stride_;
};

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
