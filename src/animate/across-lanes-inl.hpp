// Samples characters that play one clip. A vector holds one channel of them all, and so is a row as it stands.
#if defined(MARROW_ANIMATE_ACROSS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_ANIMATE_ACROSS_LANES_INL
#undef MARROW_ANIMATE_ACROSS_LANES_INL
#else
#define MARROW_ANIMATE_ACROSS_LANES_INL
#endif

#include "animate/key-inl.hpp"
#include "animate/sample.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

using animate::KeyTable;

HWY_INLINE void store_keys(const Keys& keys, float* out, std::size_t stride) {
  for (const auto& [start, rise] : {keys.time, keys.value}) {
    for (const Float field : {start, rise.slope, rise.curve, rise.twist})
      hn::StoreU(field.raw, Floats{}, std::exchange(out, out + stride));
  }
}

inline void unfold_keys(const Sheet& sheet, float* out, std::size_t stride) {
  Index channel = 0;
  for (Index first = 0; first < sheet.key_count; first += width) {
    const auto key_in = [&](Index lane) { return std::min(first + lane, sheet.key_count - 1); };
    if (sheet.keys != nullptr) {
      store_keys(load_keys([&](Index lane) { return &sheet.keys[key_in(lane)].time; }), out + first, stride);
      continue;
    }
    PerLane<Index> keys;
    PerLane<Index> channels;
    for (Index lane = 0; lane < width; ++lane) {
      keys[lane] = key_in(lane);
      while (sheet.first_key(channel + 1) <= keys[lane]) ++channel;
      channels[lane] = channel;
    }
    Keys widened;
    load_short_keys(sheet, keys, channels, widened);
    store_keys(widened, out + first, stride);
  }
}

/// Whether a channel's keys are timed like those that follow them. Only short channels are compared.
HWY_INLINE bool times_like_next(const float* times, Index count, std::size_t stride) {
  auto differences = hn::Zero(Words{});
  for (const float* const field : {times, times + stride, times + 2 * stride})
    differences = hn::Or(differences, hn::Xor(bits_of(load_unaligned(field)), bits_of(load_unaligned(field + count))));
  return count <= width &&
         hn::AllFalse(Words{}, hn::And(hn::FirstN(Words{}, count), hn::Ne(differences, hn::Zero(Words{}))));
}

HWY_NOINLINE inline void unfold(const rig::Clip& clip, KeyTable& table) {
  table.clip = &clip;
  table.timings.clear();
  float* times = table.floats.data();
  for (const Sheet& sheet : clip.sheets) {
    unfold_keys(sheet, times, table.stride);
    for (Index channel = 0; channel < sheet.channels; ++channel) {
      const Index count = sheet.first_key(channel + 1) - sheet.first_key(channel);
      if (channel > 0 && table.timings.back().keys == count && times_like_next(times - count, count, table.stride)) {
        ++table.timings.back().channels;
      } else {
        table.timings.push_back({times, &sheet.rows[channel], count, 1});
      }
      times += count;
    }
  }
}

/// Each lane's key among those of one channel.
class Choice {
 public:
  Choice() = default;  // An implicit one would not be compiled for the instruction set.

  HWY_INLINE void choose(Float time, const float* times, Index count) {
    auto keys = hn::Zero(Ints{});
    for (Index key = 1; key < count; ++key) keys = count_where(times[key] <= time, keys);
    keys_ = keys;
    count_ = count;
  }

  /// `fields` is the channel's part of the first of four arrays of a table.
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
    out.rise.slope = chosen[1];
    out.rise.curve = chosen[2];
    out.rise.twist = chosen[3];
  }

 private:
  hn::Vec<Ints> keys_;
  Index count_;
};

/// Writes the clip's moving channels to the masked lanes of their rows.
HWY_NOINLINE HWY_FLATTEN inline void sample_lanes(const rig::Clip& clip, const rig::LaneFloats& times, Mask lanes,
                                                  KeyTable& table, float* rows) {
  if (table.clip != &clip) unfold(clip, table);
  const Float now = only(lanes, load(times.data()));
  const std::size_t stride = table.stride;
  // A search is a long chain of dependent instructions, so many go through each step together.
  struct Seeker {
    Choice choice;
    Cubic time;
    Search search;
    Float share;
  };
  std::array<Seeker, 16> all;
  for (std::span<const KeyTable::Timing> rest = table.timings; !rest.empty();) {
    const std::span<Seeker> seekers{all.data(), std::min(all.size(), rest.size())};
    const KeyTable::Timing* timing = rest.data();
    for (Seeker& seeker : seekers) {
      seeker.choice.choose(now, timing->times, timing->keys);
      seeker.choice.pick(timing++->times, stride, seeker.time);
      seeker.search.begin(seeker.time, now);
    }
    for (const float step : Search::strides) {
      for (Seeker& seeker : seekers) seeker.search.try_stride(seeker.time, step);
    }
    for (Seeker& seeker : seekers) seeker.share = seeker.search.share(seeker.time);
    for (const Seeker& seeker : seekers) {
      const auto [keys, row_of, count, channels] = rest[0];
      for (std::size_t channel = 0; channel < channels; ++channel) {
        Cubic value;
        seeker.choice.pick(keys + 4 * stride + channel * count, stride, value);
        float* const row = rows + std::size_t{row_of[channel]} / Sheet::row_step * width;
        store(select(lanes, seeker.search.value(value, seeker.share), load(row)), row);
      }
      rest = rest.subspan(1);
    }
  }
}

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
