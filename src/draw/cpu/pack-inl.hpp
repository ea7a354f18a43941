// Packs skinned positions into vertices of the caller's layout.
#if defined(MARROW_DRAW_PACK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_PACK_INL
#undef MARROW_DRAW_PACK_INL
#else
#define MARROW_DRAW_PACK_INL
#endif

#include "draw/cpu/kernels.hpp"
#include "draw/cpu/sink-inl.hpp"
#include "draw/cpu/skin-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

/// The kinds of layout that have a loop of their own, by their number of words. Those of more than four that have
/// shorts share one. `standard` is `Vertex` itself, where that is quicker than `five`.
enum class VertexKind : std::uint8_t { long_with_shorts, standard, two, three, four, five, six, seven };

/// WebAssembly is downloaded, so it has only two loops: `standard` for positions and texture coordinates as floats that
/// one to three other words follow, and `long_with_shorts` for every other layout.
inline constexpr bool has_two_kinds = HWY_ARCH_WASM;

inline VertexKind vertex_kind_of(const draw::WriteJob& job) {
  if (has_two_kinds) return job.encoding.begins_as_standard ? VertexKind::standard : VertexKind::long_with_shorts;
  const VertexFormat& format = job.options.layout.format;
  const bool has_shorts = format.short_position || format.short_uv;
  return has_shorts && job.encoding.count > 4 ? VertexKind::long_with_shorts
                                              : static_cast<VertexKind>(job.encoding.count);
}

/// Interleaves positions, texture coordinates and colours into vertices, for `Members` items at once. They differ only
/// in their positions.
template <VertexKind Kind, std::size_t Members>
class Packer {
 public:
  HWY_INLINE explicit Packer(const draw::WriteJob& job)
      : job_(job),
        stride_(job.encoding.count * sizeof(float)),
        format_(job.options.layout.format),
        origin_(repeat_pair(Floats{}, &job.options.origin.x)),
        per_unit_(1 / job.options.unit) {
    colors_.fill(0);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < vectors; ++i) {
      const auto words = hn::LoadU(Ints{}, &job.encoding.words[i * width]);
      const auto before = [&words](Word word) HWY_ATTR {
        return Mask{hn::RebindMask(Floats{}, hn::Lt(words, hn::Set(Ints{}, static_cast<int>(word))))};
      };
      order_[i] = shuffle_of(hn::And(hn::LoadU(Ints{}, &job.encoding.sources[i * width]), hn::Set(Ints{}, width - 1)));
      is_position_[i] = before(Word::u);
      is_uv_[i] = before(Word::light);
    }
  }

  /// For the vertices that follow.
  HWY_INLINE void set_colors(const draw::VertexColors& colors) {
    job_.note_losses(colors);
    light_ = colors.light;
    if constexpr (has_two_kinds && is_default) {
      const std::array words{colors.light, colors.dark, colors.texture};
      for (std::size_t i = 0; i < later_words_.size(); ++i)
        later_words_[i] = words[static_cast<std::size_t>(job_.encoding.sources[5 + i]) % words.size()];
    }
    if constexpr (is_default) {
      colors_[0] = from_bits(hn::Set(Words{}, colors.light));
      return;
    }
    const auto at = [](int lane) HWY_ATTR { return Float{hn::Iota(Floats{}, 0)} == static_cast<float>(lane); };
    const auto repeat = [](std::uint32_t word) HWY_ATTR { return from_bits(hn::Set(Words{}, word)); };
    const Float words = select(at(0), repeat(colors.light), select(at(1), repeat(colors.dark), repeat(colors.texture)));
    for_each_of<vectors>([&](std::size_t i) HWY_ATTR { colors_[i] = look_up(words, order_[i]); });
  }

  [[nodiscard]] HWY_INLINE std::size_t stride() const {
    return Kind == VertexKind::long_with_shorts || has_two_kinds ? stride_ : max_stride;
  }

  /// Writes the first `count` vertices of a vector. It is an `Index` or an `Exactly`. It may write anything after them,
  /// up to the offset `end`.
  template <class Count>
  HWY_INLINE void put(Each<Float, Members> positions, Float uvs, Count count, std::size_t offset, std::size_t end,
                      const Sink<Members>& sink) const {
    if constexpr (is_default && width == 4) {
      for_each_of<Members>([&](std::size_t member)
                               HWY_ATTR { put_default(positions[member], uvs, count, sink.starts[member] + offset); });
    } else if constexpr (is_default) {
      put_default(positions, uvs, count, offset, end, sink);
    } else {
      if constexpr (Kind < VertexKind::five) shorten(positions, uvs, count);
      Each<Float, vectors> shared;
      for_each_of<vectors>([&](std::size_t i)
                               HWY_ATTR { shared[i] = select(is_uv_[i], look_up(uvs, order_[i]), colors_[i]); });
      put_words(count, offset, end, sink, [&](std::size_t member, std::size_t i) HWY_ATTR {
        return select(is_position_[i], look_up(positions[member], order_[i]), shared[i]);
      });
    }
  }

 private:
  using Word = draw::Encoding::Word;

  static constexpr bool is_default = Kind == VertexKind::standard;
  static constexpr std::size_t max_stride = (Kind == VertexKind::long_with_shorts ? (has_two_kinds ? 7 : 6)
                                             : is_default                         ? 5
                                                                                  : static_cast<std::size_t>(Kind)) *
                                            sizeof(float);
  static constexpr std::size_t vectors = (vector_vertices * max_stride + vector_bytes - 1) / vector_bytes;

  template <class Count, class Vector>
  HWY_INLINE void put_words(Count count, std::size_t offset, std::size_t end, const Sink<Members>& sink,
                            const Vector& vector) const {
    if constexpr (Kind == VertexKind::long_with_shorts) {
      sink.template put<vectors>(offset, count * stride(), vector);
    } else if constexpr (std::is_same_v<Count, Index>) {
      constexpr std::size_t all = vector_vertices * max_stride;
      HWY_LIKELY(offset + all <= end) ? sink.template put_exactly<all>(offset, vector)
                                      : sink.template put<vectors>(offset, count * stride(), vector);
    } else {
      sink.template put_exactly<Count::value * max_stride>(offset, vector);
    }
  }

  /// For `Vertex`, in vectors of four floats, where plain stores take fewer instructions than shuffles.
  HWY_INLINE void put_default(Float positions, Float uvs, Index count, std::uint8_t* out) const {
    using Pairs = hn::Repartition<std::conditional_t<HWY_HAVE_FLOAT64, double, std::uint64_t>, Floats>;
    const auto pairs = [](Float floats) HWY_ATTR { return hn::BitCast(Pairs{}, floats.raw); };
    const std::array both{hn::InterleaveLower(Pairs{}, pairs(positions), pairs(uvs)),
                          hn::InterleaveUpper(Pairs{}, pairs(positions), pairs(uvs))};
    for_each_of<vector_vertices>([&](Index vertex) HWY_ATTR {
      if (vertex > 0 && vertex >= count) return;
      const hn::Repartition<std::uint8_t, Floats> tag;
      const auto bytes = hn::BitCast(tag, both[vertex]);
      std::uint8_t* const to = out + vertex * stride();
      hn::StoreU(bytes, tag, to);
      std::memcpy(to + offsetof(Vertex, color), &light_, sizeof light_);
      if (stride() > sizeof(Vertex)) {
        std::memcpy(to + sizeof(Vertex), later_words_.data(), sizeof light_);
        if (stride() > sizeof(Vertex) + sizeof light_)
          std::memcpy(to + sizeof(Vertex) + sizeof light_, &later_words_[1], sizeof light_);
      }
    });
  }

  /// For `Vertex`, in vectors of eight floats. One shuffle puts a member's positions in their lanes of all three
  /// vectors that they fill, of which the last is half a vector:
  ///
  ///     x0 y0 x2 y2 y3 x1 y1 x3   ->   x0 y0 u0 v0 c x1 y1 u1 | v1 c x2 y2 u2 v2 c x3 | y3 u3 v3 c
  template <class Count>
  HWY_INLINE void put_default([[maybe_unused]] Each<Float, Members> positions, [[maybe_unused]] Float uvs,
                              [[maybe_unused]] Count count, [[maybe_unused]] std::size_t offset,
                              [[maybe_unused]] std::size_t end, [[maybe_unused]] const Sink<Members>& sink) const {
#if HWY_TARGET == HWY_AVX2  // Highway has no blend with a constant mask, which needs no register.
    const auto shuffled = [](Float pairs, __m256i order)
                              HWY_ATTR { return _mm256_permutevar8x32_ps(pairs.raw.raw, order); };
    const __m256 color = colors_[0].raw.raw;
    const __m256 first_uvs = shuffled(uvs, _mm256_setr_epi32(3, 0, 0, 1, 4, 5, 0, 2));
    const __m256 last_uvs = shuffled(uvs, _mm256_setr_epi32(0, 0, 0, 0, 0, 6, 7, 0));
    const __m256 first = _mm256_blend_ps(first_uvs, color, 0b0001'0000);
    const __m256 second = _mm256_blend_ps(first_uvs, color, 0b0100'0010);
    const __m256 third = _mm256_blend_ps(last_uvs, color, 0b1000'0000);
    put_words(count, offset, end, sink, [&](std::size_t member, std::size_t i) HWY_ATTR {
      const __m256 own = shuffled(positions[member], _mm256_setr_epi32(0, 1, 4, 5, 7, 2, 3, 6));
      if (i == 0) return Float{hn::Vec<Floats>{_mm256_blend_ps(first, own, 0b0110'0011)}};
      if (i == 1) return Float{hn::Vec<Floats>{_mm256_blend_ps(second, own, 0b1000'1100)}};
      return Float{
          hn::Vec<Floats>{_mm256_castps128_ps256(_mm256_extractf128_ps(_mm256_blend_ps(third, own, 0b0001'0000), 1))}};
    });
#endif
  }

  /// Each pair becomes two shorts in its first word. The lanes that are `used` are clamped to the range.
  template <std::size_t Size>
  HWY_INLINE void to_shorts(Each<Float, Size>& pairs, float low, float high, Mask used) const {
    const float middle = (low + high) / 2;
    Mask inside = used;
    for_each_of<Size>([&](std::size_t i) HWY_ATTR {
      inside = inside & (abs(middle != 0 ? pairs[i] - middle : pairs[i]) <= high - middle);
    });
    if (HWY_UNLIKELY(any(used & !inside))) {
      for_each_of<Size>([&](std::size_t i) HWY_ATTR {
        const Float clamped = select(pairs[i] >= low, min(pairs[i], high), low);
        job_.losses.range |= any(used & !(abs(clamped - pairs[i]) <= 0.5F));
        pairs[i] = clamped;
      });
    }

    constexpr float rounder = 0x1.8p23F;  // Adding it leaves the nearest whole number in the low bits.
    alignas(16) static constexpr std::array<std::uint8_t, 16> halves{0, 1, 4, 5, 0, 0, 0, 0, 8, 9, 12, 13};
    const hn::Repartition<std::uint8_t, Floats> bytes;
    for_each_of<Size>([&](std::size_t i) HWY_ATTR {
      const auto rounded = hn::BitCast(bytes, (pairs[i] + rounder).raw);
      pairs[i] = hn::BitCast(Floats{}, hn::TableLookupBytes(rounded, hn::LoadDup128(bytes, halves.data())));
    });
  }

  HWY_INLINE void shorten(Each<Float, Members>& positions, Float& uvs, Index count) const {
    const Mask used{hn::FirstN(Floats{}, 2 * std::size_t{count})};
    if (Kind == VertexKind::two || format_.short_uv) {
      // The other lanes hold whatever follows in memory. Multiplying that is slow if it reads as subnormal.
      Each<Float, 1> scaled{only(used, uvs) * UINT16_MAX};
      to_shorts(scaled, 0, UINT16_MAX, used);
      uvs = scaled[0];
    }
    if (Kind != VertexKind::two && !format_.short_position) return;
    for_each_of<Members>([&](std::size_t i) HWY_ATTR { positions[i] = (positions[i] - origin_) * per_unit_; });
    to_shorts(positions, -INT16_MAX, INT16_MAX, used);
  }

  std::array<Shuffle, vectors> order_;
  std::array<Float, vectors> colors_;
  std::array<Mask, vectors> is_position_;
  std::array<Mask, vectors> is_uv_;  ///< Or a position.
  slots::Color light_ = 0;
  std::array<std::uint32_t, 2> later_words_{};  ///< Those that follow it, with `has_two_kinds`.
  const draw::WriteJob& job_;
  std::size_t stride_;
  VertexFormat format_;
  Float origin_;
  Float per_unit_;
};

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
