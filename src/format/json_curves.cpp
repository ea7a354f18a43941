// The keys of a JSON skeleton's timelines of numbers.
#include <algorithm>

#include "format/json_reader.hpp"
#include "format/text.hpp"

namespace marrow::format::json {
namespace {

/// One key's value in each channel.
using Channels = std::array<float, channel_count(Keyed::rgba2)>;

template <std::size_t Size>
Channels widen(const std::array<float, Size>& values) {
  Channels channels{};
  std::ranges::copy(values, channels.begin());
  return channels;
}

Channels read_colors(Keyed keyed, const Value& key) {
  if (keyed == Keyed::rgba || keyed == Keyed::rgb) {
    const glm::vec4 color = read_color(key, "color");
    return {color.r, color.g, color.b, color.a};
  }
  const glm::vec4 light = read_color(key, "light");
  const glm::vec4 dark = read_color(key, "dark", glm::vec4(0));
  if (keyed == Keyed::rgb2) return {light.r, light.g, light.b, dark.r, dark.g, dark.b};
  return {light.r, light.g, light.b, light.a, dark.r, dark.g, dark.b};
}

Channels read_channels(const Reader& reader, Keyed keyed, const Value& key) {
  const auto pair = [&](float fallback) { return Channels{key.number("x", fallback), key.number("y", fallback)}; };
  const auto flag = [&](std::string_view name) { return key.flag(name, false) ? 1.0F : 0.0F; };
  const auto value_or = [&](std::string_view old_name) { return reader.traits.json.value_member ? "value" : old_name; };
  switch (keyed) {
    case Keyed::rotate: return {key.number(value_or("angle"), 0)};
    case Keyed::translate:
    case Keyed::shear: return pair(0);
    case Keyed::scale: return pair(reader.traits.json.scale_key);
    case Keyed::scale_x:
    case Keyed::scale_y:
    case Keyed::slider_time:
    case Keyed::slider_mix: return {key.number("value", 1)};
    case Keyed::inherit: return {static_cast<float>(inherit_modes.optional(key, "inherit"))};
    case Keyed::flip_x: return {flag("x")};
    case Keyed::flip_y: return {flag("y")};
    case Keyed::rgba:
    case Keyed::rgb:
    case Keyed::rgba2:
    case Keyed::rgb2: return read_colors(keyed, key);
    case Keyed::ik: return {key.number("mix", 1), reader.traits.ik_softness ? key.number("softness", 0) : 0};
    case Keyed::ik_flags: {
      const float bend = key.flag("bendPositive", true) ? 1 : -1;
      return reader.traits.ik_stretch ? Channels{bend, flag("compress"), flag("stretch")} : Channels{bend};
    }
    case Keyed::transform: return widen(read_transform_mixes(reader, key));
    case Keyed::path_position: return {key.number(value_or("position"), 0)};
    case Keyed::path_spacing: return {key.number(value_or("spacing"), 0)};
    case Keyed::path_mix: return widen(read_path_mixes(reader, key));
    case Keyed::physics_mix: return {key.number("value", reader.traits.json.physics_mix_key)};
    default: return {key.number("value", 0)};
  }
}

/// What each channel is multiplied by.
Channels units_of(const Reader& reader, Keyed keyed, Index target) {
  const float scale = reader.options.scale;
  const auto path = [&] { return std::get<Path>(reader.file.constraints[target].settings); };
  switch (keyed) {
    case Keyed::translate:
    case Keyed::translate_x:
    case Keyed::translate_y: return {scale, scale};
    case Keyed::ik: return {1, scale};
    case Keyed::path_position: return {position_unit(path(), scale)};
    case Keyed::path_spacing: return {spacing_unit(path(), scale)};
    default: return {1, 1, 1, 1, 1, 1, 1};
  }
}

/// Without `Traits::curve_per_channel` it gives only the first channel's, which `normalize_keys` spreads to the others.
void read_handles(const Reader& reader, const Value& key, const Value& curve, std::span<const float> units,
                  std::span<Handles> handles) {
  if (reader.traits.json.c2_members) {
    handles[0] = {{curve.number(), key.number("c2", 0)}, {key.number("c3", 1), key.number("c4", 1)}};
    return;
  }
  const std::size_t channels = reader.traits.curve_per_channel ? handles.size() : 1;
  const Children numbers = curve.items();
  if (numbers.size() < 4 * channels) curve.fail("expected ", 4 * channels, " numbers, found ", numbers.size());
  Children::Iterator next = numbers.begin();
  for (std::size_t channel = 0; channel < channels; ++channel) {
    const float unit = reader.traits.curve_per_channel ? units[channel] : 1;
    handles[channel].out = {next.take().number(), next.take().number() * unit};
    handles[channel].in = {next.take().number(), next.take().number() * unit};
  }
}

/// Adds each key's kind of curve and its handles. There is a unit for each channel.
void read_interpolation(const Reader& reader, Children keys, std::span<const float> units, Curves& curves) {
  const std::size_t channels = units.size();
  const std::span<Curve> kinds = allocate<Curve>(reader.file, keys.size());
  std::span<Handles> handles;
  // The latest key's curve leads nowhere, and may be incomplete. Keys need not be in order yet.
  const float* const latest = &*std::max_element(curves.times.rbegin(), curves.times.rend());
  Children::Iterator next = keys.begin();
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const Value& key = next.take();
    const Value* const curve = key.find("curve");
    if (curve == nullptr || &curves.times[index] == latest) continue;
    if (curve->is(Value::Type::text)) {
      if (equal_ignoring_case(curve->text(), "stepped")) {
        kinds[index] = Curve::stepped;
      } else if (!equal_ignoring_case(curve->text(), "linear")) {
        key.fail("unknown curve ", Quoted{curve->text()});
      }
      continue;
    }
    kinds[index] = Curve::bezier;
    if (handles.empty()) handles = allocate<Handles>(reader.file, keys.size() * channels);
    read_handles(reader, key, *curve, units, handles.subspan(index * channels, channels));
  }
  curves.kinds = kinds;
  curves.handles = handles;
}

}  // namespace

std::span<const float> read_times(const Reader& reader, Children keys) {
  return reader.list(keys, [](const Value& key) { return key.number("time", 0); });
}

CurveTimeline read_curve_timeline(const Reader& reader, Keyed keyed, Index target, Children keys) {
  const std::size_t channels = channel_count(keyed);
  const Channels units = units_of(reader, keyed, target);
  const std::span<float> values = allocate<float>(reader.file, keys.size() * channels);
  float* value = values.data();
  for (const Value& key : keys) {
    const Channels read = read_channels(reader, keyed, key);
    for (std::size_t channel = 0; channel < channels; ++channel) *value++ = read[channel] * units[channel];
  }

  Curves curves{.times = read_times(reader, keys), .values = values};
  if (keyed == Keyed::inherit || keyed == Keyed::flip_x || keyed == Keyed::flip_y || keyed == Keyed::ik_flags) {
    curves.kinds = reader.list(keys, [](const Value& /*key*/) { return Curve::stepped; });
  } else {
    read_interpolation(reader, keys, std::span(units).first(channels), curves);
  }
  return {keyed, target, curves};
}

Curves read_deform_curves(const Reader& reader, Children keys) {
  Curves curves{.times = read_times(reader, keys)};
  read_interpolation(reader, keys, std::array{1.0F}, curves);
  return curves;
}

}  // namespace marrow::format::json
