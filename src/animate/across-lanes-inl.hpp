// Samples characters that play one clip. A vector holds one curve's value for each of them, and so is stored whole.
#if defined(MARROW_ANIMATE_ACROSS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_ANIMATE_ACROSS_LANES_INL
#undef MARROW_ANIMATE_ACROSS_LANES_INL
#else
#define MARROW_ANIMATE_ACROSS_LANES_INL
#endif

#include "animate/key-inl.hpp"
#include "animate/sample.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

using animate::KeyTable;

HWY_INLINE void store_keys(const Keys& keys, float* out, std::size_t stride) {
  for (const auto& [start, terms] : {keys.time, keys.value}) {
    for (const Float field : {start, terms.c1, terms.c2, terms.c3})
      hn::StoreU(field.raw, Floats{}, std::exchange(out, out + stride));
  }
}

/// Writes the set's keys as eight arrays, `stride` apart: four coefficients of time, and then four of value.
inline void transpose_keys(const CurveSet& curves, float* out, std::size_t stride) {
  Index curve = 0;
  for (Index first = 0; first < curves.key_count; first += width) {
    const auto key_in = [&](Index lane) { return std::min(first + lane, curves.key_count - 1); };
    if (curves.keys != nullptr) {
      store_keys(load_keys([&](Index lane) { return &curves.keys[key_in(lane)].time; }), out + first, stride);
      continue;
    }
    PerLane<Index> keys;
    PerLane<Index> curve_in;
    for (Index lane = 0; lane < width; ++lane) {
      keys[lane] = key_in(lane);
      while (curves.first_key(curve + 1) <= keys[lane]) ++curve;
      curve_in[lane] = curve;
    }
    Keys widened;
    load_short_keys(curves, keys, curve_in, widened);
    store_keys(widened, out + first, stride);
  }
}

/// Whether the `count` keys at `times` have the same times and easing as the next `count`. It is false for a curve
/// with more keys than a vector has lanes.
HWY_INLINE bool times_like_next(const float* times, Index count, std::size_t stride) {
  auto differences = hn::Zero(Words{});
  for (const float* const field : {times, times + stride, times + 2 * stride})
    differences = hn::Or(differences, hn::Xor(bits_of(load_unaligned(field)), bits_of(load_unaligned(field + count))));
  return count <= width &&
         hn::AllFalse(Words{}, hn::And(hn::FirstN(Words{}, count), hn::Ne(differences, hn::Zero(Words{}))));
}

HWY_NOINLINE inline const KeyTable::Entry& add_to_table(const rig::Clip& clip, KeyTable& table) {
  KeyTable::Entry& entry = table.add(clip);
  float* times = entry.keys;
  KeyTable::Timing* end = entry.timings.data();
  for (const CurveSet& curves : clip.curve_sets) {
    transpose_keys(curves, times, table.stride());
    for (Index curve = 0; curve < curves.count; ++curve) {
      const Index count = curves.first_key(curve + 1) - curves.first_key(curve);
      if (curve > 0 && end[-1].keys == count && times_like_next(times - count, count, table.stride())) {
        ++end[-1].curves;
      } else {
        *end++ = {times, &curves, curve, static_cast<std::uint16_t>(count), 1};
      }
      times += count;
    }
  }
  entry.timings = {entry.timings.data(), end};
  return entry;
}

/// Each lane's key among those of one curve.
class KeyChoice {
 public:
  KeyChoice() = default;  // An implicit one would not be compiled for the instruction set.

  HWY_INLINE void choose(Float time, const float* times, Index count) {
    auto keys = hn::Zero(Ints{});
    for (Index key = 1; key < count; ++key) keys = count_where(times[key] <= time, keys);
    keys_ = keys;
    count_ = count;
  }

  /// Loads each lane's key. `fields` points at the curve's keys in the first of four `KeyTable` arrays, `stride` apart.
  HWY_INLINE void pick(const float* fields, std::size_t stride, Cubic& out) const {
    const Shuffle order = shuffle_of(hn::And(keys_, hn::Set(Ints{}, width - 1)));
    const auto field_of = [&](Index field, Index first)
                              HWY_ATTR { return look_up(load_unaligned(fields + field * stride + first), order); };
    std::array<Float, 4> chosen{field_of(0, 0), field_of(1, 0), field_of(2, 0), field_of(3, 0)};
    for (Index first = width; HWY_UNLIKELY(first < count_); first += width) {
      const Mask earlier = hn::RebindMask(Floats{}, hn::Lt(keys_, hn::Set(Ints{}, static_cast<std::int32_t>(first))));
      for_each_of<4>([&](Index field)
                         HWY_ATTR { chosen[field] = select(earlier, chosen[field], field_of(field, first)); });
    }
    out.start = chosen[0];
    out.terms.c1 = chosen[1];
    out.terms.c2 = chosen[2];
    out.terms.c3 = chosen[3];
  }

 private:
  hn::Vec<Ints> keys_;
  Index count_;
};

/// Writes the curves of a clip in the table to the masked lanes of `values`.
HWY_NOINLINE HWY_FLATTEN inline void sample_lanes(const KeyTable::Entry& entry, std::size_t stride,
                                                  const LaneFloats& times, Mask lanes, rig::Destination destination,
                                                  float* values, simd::GradualPrefetch& prefetch) {
  const Float now = only(lanes, load(times.data()));
  // A search is a long chain of dependent instructions, so many go through each step together.
  struct PendingSearch {
    KeyChoice choice;
    Cubic time;
    Search search;
    Float fraction;
  };
  std::array<PendingSearch, 16> all;
  for (std::span<const KeyTable::Timing> rest = entry.timings; !rest.empty();) {
    const std::span<PendingSearch> searches{all.data(), std::min(all.size(), rest.size())};
    const KeyTable::Timing* timing = rest.data();
    for (PendingSearch& pending : searches) {
      prefetch.advance();
      pending.choice.choose(now, timing->times, timing->keys);
      pending.choice.pick(timing++->times, stride, pending.time);
      pending.search.begin(pending.time, now);
    }
    for (const float step : Search::strides) {
      for (PendingSearch& pending : searches) pending.search.try_stride(pending.time, step);
    }
    for (PendingSearch& pending : searches) pending.fraction = pending.search.fraction(pending.time);
    for (const PendingSearch& pending : searches) {
      prefetch.advance();
      const float* keys = rest[0].times + 4 * stride;
      const std::size_t count = rest[0].keys;
      const Index* place = rest[0].set->places(destination) + rest[0].first_curve;
      const Index* const end = place + rest[0].curves;
      do {
        Cubic value;
        pending.choice.pick(std::exchange(keys, keys + count), stride, value);
        float* const out = values + std::size_t{*place} * width;
        store(select(lanes, pending.search.value(value, pending.fraction), load(out)), out);
      } while (++place != end);
      rest = rest.subspan(1);
    }
  }
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
