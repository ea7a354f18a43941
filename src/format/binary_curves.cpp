#include "format/binary_curves.hpp"

#include <algorithm>

namespace marrow::format::binary {
namespace {

/// The arrays of one timeline, while its keys are read.
class Keys {
 public:
  /// The load scale multiplies the channels from `first_scaled` on by `unit`.
  struct Channels {
    std::size_t count = 1;
    float unit = 1;
    std::size_t first_scaled = 0;
  };

  Keys(Reader& in, std::size_t count, Channels channels)
      : in_(in),
        channels_(channels),
        times_(allocate_unset<float>(in.file, count * (1 + channels.count)).first(count)),
        kinds_(allocate_unset<Curve>(in.file, count)),
        values_(times_.data() + count, count * channels.count) {}

  /// A timeline with curves may start with the number of its Béziers.
  void skip_bezier_count() {
    if (in_.traits.binary.animation_counts) in_.varint();
  }

  /// Reads the key's time, and returns the room for its values.
  std::span<float> start(std::size_t key) {
    times_[key] = in_.number();
    kinds_[key] = Curve::linear;
    return values_.subspan(key * channels_.count, channels_.count);
  }

  /// A key holds the curve that ends at it, or the one that starts at it. So the first or the last key holds none.
  void read_curve(std::size_t key) {
    const std::size_t from = in_.traits.binary.curve_ends_at_key ? key - 1 : key;
    if (from < times_.size() - 1) set_curve(from, in_.decode(in_.u8(), Curve::bezier, "curve type"));
  }

  /// Reads the handles too, if there are any.
  void set_curve(std::size_t from, Curve kind) {
    kinds_[from] = kind;
    if (kind != Curve::bezier) return;
    const std::size_t width = std::max<std::size_t>(channels_.count, 1);
    if (handles_.empty()) handles_ = allocate<Handles>(in_.file, times_.size() * width);

    const std::span<Handles> handles = handles_.subspan(from * width, width);
    if (!in_.traits.curve_per_channel) {
      handles[0] = {in_.pair(), in_.pair()};
      return;
    }
    for (std::size_t channel = 0; channel < width; ++channel) {
      const glm::vec2 unit{1, channel >= channels_.first_scaled ? channels_.unit : 1};
      const glm::vec4 both = in_.numbers<4>();
      handles[channel] = {glm::vec2{both.x, both.y} * unit, glm::vec2{both.z, both.w} * unit};
    }
  }

  [[nodiscard]] Curves finish() const { return {times_, kinds_, values_, handles_}; }

  Curves finish_stepped() {
    std::fill(kinds_.begin(), kinds_.end(), Curve::stepped);
    return finish();
  }

 private:
  Reader& in_;
  Channels channels_;
  std::span<float> times_;
  std::span<Curve> kinds_;
  std::span<float> values_;
  std::span<Handles> handles_;
};

void read_values(Reader& in, Keyed keyed, float unit, std::span<float> values) {
  if (keyed >= Keyed::rgba && keyed <= Keyed::rgb2) {
    for (std::size_t channel = 0; channel < values.size(); ++channel) {
      if (channel == 4 && in.traits.binary.padded_dark_color) in.skip(1);  // The dark colour is padded to four bytes.
      values[channel] = in.channel();
    }
  } else if (keyed == Keyed::transform || keyed == Keyed::path_mix) {
    in.mixes(values);
  } else {
    for (float& value : values) value = in.number() * unit;
  }
}

/// Inherit modes and flips, whose keys have no curves.
Curves read_choices(Reader& in, Keyed keyed, std::size_t count) {
  Keys keys(in, count, {});
  for (std::size_t key = 0; key < count; ++key) {
    const std::span<float> value = keys.start(key);
    value[0] = keyed == Keyed::inherit ? static_cast<float>(in.inherit()) : static_cast<float>(in.boolean());
  }
  return keys.finish_stepped();
}

struct IkFlags {
  bool bend_positive = true;
  bool compress = false;
  bool stretch = false;
};

IkFlags read_packed_ik_key(Reader& in, Keys& keys, std::size_t key) {
  const Flags flags = in.flags();
  const std::span<float> values = keys.start(key);
  values[0] = in.packed_mix(flags, 0);
  values[1] = in.number_if(flags[2]) * in.scale;
  if (key > 0 && (flags[6] || flags[7])) keys.set_curve(key - 1, flags[6] ? Curve::stepped : Curve::bezier);
  return {flags[3], flags[4], flags[5]};
}

IkFlags read_full_ik_key(Reader& in, Keys& keys, std::size_t key) {
  const std::span<float> values = keys.start(key);
  values[0] = in.number();
  values[1] = in.traits.ik_softness ? in.length() : 0;
  if (in.traits.binary.curve_ends_at_key) keys.read_curve(key);
  const IkFlags flags{in.bend_positive(), in.traits.ik_stretch && in.boolean(), in.traits.ik_stretch && in.boolean()};
  if (!in.traits.binary.curve_ends_at_key) keys.read_curve(key);
  return flags;
}

DeformKey read_offsets(Reader& in) {
  const std::size_t count = in.count(sizeof(float));
  if (count == 0) return {};
  return {in.varint(), in.array(count, [&] { return in.length(); })};
}

}  // namespace

Curves read_curves(Reader& in, Keyed keyed, std::size_t count, float unit) {
  if (keyed >= Keyed::inherit && keyed <= Keyed::flip_y) return read_choices(in, keyed, count);
  Keys keys(in, count, {channel_count(keyed), unit});
  keys.skip_bezier_count();
  for (std::size_t key = 0; key < count; ++key) {
    read_values(in, keyed, unit, keys.start(key));
    keys.read_curve(key);
  }
  return keys.finish();
}

IkCurves read_ik_curves(Reader& in, std::size_t count) {
  constexpr std::size_t width = channel_count(Keyed::ik_flags);
  Keys keys(in, count, {.count = channel_count(Keyed::ik), .unit = in.scale, .first_scaled = 1});
  const std::span<float> flags = allocate<float>(in.file, count * width);
  keys.skip_bezier_count();
  for (std::size_t key = 0; key < count; ++key) {
    const IkFlags held =
        in.traits.binary.packed_ik_keys ? read_packed_ik_key(in, keys, key) : read_full_ik_key(in, keys, key);
    flags[key * width] = held.bend_positive ? 1 : -1;
    flags[key * width + 1] = held.compress ? 1 : 0;
    flags[key * width + 2] = held.stretch ? 1 : 0;
  }
  const Curves numbers = keys.finish();
  return {numbers, {numbers.times, in.array(count, [] { return Curve::stepped; }), flags}};
}

DeformTimeline read_deform(Reader& in, Index attachment, std::size_t count) {
  Keys progress(in, count, {.count = 0});
  const std::span<DeformKey> keys = allocate<DeformKey>(in.file, count);
  progress.skip_bezier_count();
  for (std::size_t key = 0; key < count; ++key) {
    progress.start(key);
    if (in.traits.binary.curve_ends_at_key) progress.read_curve(key);
    keys[key] = read_offsets(in);
    if (!in.traits.binary.curve_ends_at_key) progress.read_curve(key);
  }
  return {attachment, progress.finish(), keys};
}

}  // namespace marrow::format::binary
