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

/// `field(n)` gives the nth of a table's arrays.
template <class Field>
HWY_INLINE Keys keys_from(const Field& field) {
  return {field(0), {field(1), field(2), field(3)}, field(4), {field(5), field(6), field(7)}};
}

HWY_INLINE void store_keys(const Keys& keys, float* out, std::size_t stride) {
  for (const Float field : {keys.start, keys.time.slope, keys.time.curve, keys.time.twist, keys.value,
                            keys.change.slope, keys.change.curve, keys.change.twist}) {
    hn::StoreU(field.raw, Floats{}, std::exchange(out, out + stride));
  }
}

HWY_NOINLINE inline void unfold(const rig::Clip& clip, KeyTable& table) {
  table.clip = &clip;
  float* out = table.floats.data();
  for (const Sheet& sheet : clip.sheets) {
    Index channel = 0;
    for (Index first = 0; first < sheet.key_count; first += width) {
      const auto key_in = [&](Index lane) { return std::min(first + lane, sheet.key_count - 1); };
      if (sheet.keys != nullptr) {
        store_keys(load_keys([&](Index lane) { return &sheet.keys[key_in(lane)].time; }), out + first, table.stride);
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
      store_keys(widened, out + first, table.stride);
    }
    out += sheet.key_count;
  }
}

/// Each lane's key among the `count` that begin at `starts`, in a table.
HWY_INLINE Keys keys_at(Float time, const float* starts, Index count, std::size_t stride) {
  const auto window = [&](Index first) HWY_ATTR {
    auto reached = hn::Zero(Ints{});
    for (Index key = first + 1; key < std::min(count, first + width); ++key)
      reached = hn::Sub(reached, hn::VecFromMask(Ints{}, hn::RebindMask(Ints{}, (starts[key] <= time).raw)));
    return shuffle_of(reached);
  };
  const auto pick = [&](Index first) HWY_ATTR {
    const Shuffle order = window(first);
    return keys_from([&](Index field)
                         HWY_ATTR { return look_up(load_unaligned(starts + field * stride + first), order); });
  };
  Keys keys = pick(0);
  for (Index first = width; first < count; first += width) keys = select(starts[first] <= time, pick(first), keys);
  return keys;
}

/// Writes the clip's moving channels to the masked lanes of their rows.
HWY_NOINLINE HWY_FLATTEN inline void sample_lanes(const rig::Clip& clip, const rig::LaneFloats& times, Mask lanes,
                                                  KeyTable& table, float* rows) {
  if (table.clip != &clip) unfold(clip, table);
  const Float time = only(lanes, load(times.data()));
  const std::size_t stride = table.stride;
  const float* starts = table.floats.data();
  for (const Sheet& sheet : clip.sheets) {
    // Sampling one channel is a long chain of dependent instructions, so a few go through each step together.
    constexpr Index together = 4;
    for (Index first = 0; first < sheet.channels; first += together) {
      const auto channel = [&](Index i) { return std::min(first + i, sheet.channels - 1); };
      std::array<Keys, together> keys;
      std::array<Search, together> searches;
      for_each_of<together>([&](Index i) HWY_ATTR {
        const Index key = sheet.first_key(channel(i));
        keys[i] = keys_at(time, starts + key, sheet.first_key(channel(i) + 1) - key, stride);
      });
      for_each_of<together>([&](Index i) HWY_ATTR { searches[i].begin(keys[i], time); });
      for_each_of<3>([&](Index step) HWY_ATTR {
        for_each_of<together>([&](Index i) HWY_ATTR { searches[i].try_stride(keys[i], Search::strides[step]); });
      });
      for_each_of<together>([&](Index i) HWY_ATTR {
        float* const row = rows + std::size_t{sheet.rows[first + i]} / Sheet::row_step * width;
        store(select(lanes, searches[i].value(keys[i]), load(row)), row);
      });
    }
    starts += sheet.key_count;
  }
}

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
