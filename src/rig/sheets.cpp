#include "rig/sheets.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "format/error.hpp"

namespace marrow::rig {
namespace {

constexpr Index pieces = 10;  // A Bézier key is this many straight pieces, evenly spaced in its parameter.
constexpr float max_short = std::numeric_limits<std::int16_t>::max();

std::size_t in_whole_vectors(std::size_t count) { return (count + max_lanes - 1) / max_lanes * max_lanes; }

Key step(glm::vec2 at) { return {at.x, at.y}; }
Key line(glm::vec2 from, glm::vec2 to) { return {from.x, from.y, to.x - from.x, 0, to.y - from.y, 0}; }

Key bezier(glm::dvec2 from, glm::dvec2 out, glm::dvec2 in) {
  const glm::vec2 slope = 3.0 * (out - from);
  const glm::vec2 curve = 3.0 * (from - 2.0 * out + in);
  return {static_cast<float>(from.x), static_cast<float>(from.y), slope.x, curve.x, slope.y, curve.y};
}

glm::vec2 point_of(const Key& key, glm::vec2 end, float u) {
  const glm::vec2 start{key.time, key.value};
  const glm::vec2 slope{key.time_slope, key.value_slope};
  const glm::vec2 curve{key.time_curve, key.value_curve};
  return start + u * (slope + u * (curve + u * (end - start - slope - curve)));
}

}  // namespace

void Sheets::add(const format::Curves& curves, const Channel& channel) {
  const Index first_key = count_of(keys_);
  const auto whole = [&channel](float value) { return channel.offset + channel.factor * value; };
  const auto value_of = [&](std::size_t key, float otherwise) {
    return curves.values.empty() ? otherwise : whole(curves.values[key * channel.count + channel.index]);
  };

  if (curves.times[0] > 0) append(step({0, channel.setup}));
  for (std::size_t key = 0; key < curves.times.size(); ++key) {
    const glm::vec2 from{curves.times[key], value_of(key, 0)};
    if (key + 1 == curves.times.size() || curves.kinds.empty() || curves.kinds[key] == format::Curve::stepped) {
      append(step(from));
      continue;
    }
    const glm::vec2 to{curves.times[key + 1], value_of(key + 1, 1)};
    if (curves.kinds[key] == format::Curve::linear) {
      append(line(from, to));
    } else {
      const auto [out, in] = curves.handles[key * channel.count + channel.index];
      add_bezier(from, {{out.x, whole(out.y)}, {in.x, whole(in.y)}}, to);
    }
    if (curves.values.empty()) append(step(to));
  }
  separate(first_key);

  const std::span<const Key> keys = std::span{keys_}.subspan(first_key);
  const auto is_flat = [level = keys[0].value](const Key& key) {
    return key.value == level && key.value_slope == 0 && key.value_curve == 0;
  };
  if (std::ranges::all_of(keys, is_flat)) {
    (keys[0].value != channel.setup ? departures_ : constants_).push_back({channel.row, keys[0].value});
    keys_.resize(first_key);
  } else if (keys.size() > Sheet::max_keys) {
    format::fail("a timeline that moves has at most ", Sheet::max_keys - 1, " keys");
  } else {
    columns_.push_back({channel.row, first_key, count_of(keys_), channel.discrete});
  }
}

void Sheets::add_bezier(glm::vec2 from, format::Handles handles, glm::vec2 to) {
  const Key curve = bezier(from, handles.out, handles.in);
  const auto within = [&](float time) { return from.x <= time && time <= to.x; };
  if (within(handles.out.x) && within(handles.in.x)) return append(curve);

  std::array<glm::vec2, pieces + 1> points{};
  for (Index i = 0; i < pieces; ++i) points[i] = point_of(curve, to, static_cast<float>(i) / pieces);
  points.back() = to;
  if (std::ranges::is_sorted(points, {}, [](glm::vec2 point) { return point.x; })) return append(curve);

  // The curve doubles back. The first piece to reach a time decides it, so only those that gain ground are kept.
  append(step(from));
  float reached = from.x;
  for (Index i = 0; i < pieces && reached < to.x; ++i) {
    const glm::vec2 way = points[i + 1] - points[i];
    if (points[i + 1].x <= reached) continue;
    const auto at = [&](float time) { return glm::vec2{time, points[i].y + (time - points[i].x) / way.x * way.y}; };
    const glm::vec2 start = at(reached);
    reached = std::min(points[i + 1].x, to.x);
    append(line(start, at(reached)));
    append(step(at(reached)));
  }
}

/// Of keys that share a time, only the last is ever reached. The first may still be needed as the end of the key
/// before it, and then comes the least possible time earlier.
void Sheets::separate(Index first_key) {
  auto kept = std::ranges::adjacent_find(keys_.begin() + first_key, keys_.end(), {}, &Key::time);
  for (auto key = kept; key != keys_.end();) {
    const auto next =
        std::find_if(key, keys_.end(), [time = key->time](const Key& other) { return other.time != time; });
    const Key last = next[-1];
    if (kept != keys_.begin() + first_key && key->value != last.value && !std::isnan(kept[-1].time_slope)) {
      if (const float earlier = std::nextafter(key->time, 0.F); earlier > kept[-1].time)
        *kept++ = step({earlier, key->value});
    }
    *kept++ = last;
    key = next;
  }
  keys_.erase(kept, keys_.end());
}

void Sheets::finish(Clip& clip) {
  for (std::span<const Column> rest = columns_; !rest.empty();) {
    std::size_t count = std::min<std::size_t>(rest.size(), Sheet::max_channels);
    while (rest[count - 1].end_key - rest[0].first_key > Sheet::max_keys) --count;
    add_sheet(rest.first(count));
    rest = rest.subspan(count);
  }
  clip.sheets = store_.copy(sheets_);
  constants_.insert(constants_.end(), departures_.begin(), departures_.end());
  clip.constants = store_.copy(constants_);
  clip.departures = clip.constants.last(departures_.size());
  departures_.clear();
  keys_.clear();
  columns_.clear();
  constants_.clear();
  sheets_.clear();
}

void Sheets::add_sheet(std::span<const Column> columns) {
  Sheet& sheet = sheets_.emplace_back();
  const std::span<const Key> keys{&keys_[columns[0].first_key], columns.back().end_key - columns[0].first_key};
  const std::span<Index> rows = store_.make<Index>(in_whole_vectors(columns.size()));
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i] = columns[std::min(i, columns.size() - 1)].row * Sheet::row_step;
  sheet.rows = rows;
  sheet.channels = count_of(columns);
  sheet.key_count = count_of(keys);
  index_moments(sheet, columns);
  if (short_keys_ && shorten(sheet, columns)) return;
  const std::span<Key> kept = store_.make<Key>(keys.size() + 1);
  std::ranges::copy(keys, kept.begin());
  sheet.keys = kept.data();
}

/// Most keys share their times, so a hash table finds the few that differ and then tells their places.
Sheets::Moment& Sheets::moment_of(float time) {
  constexpr std::uint32_t golden = 0x9E37'79B9;
  const auto mask = static_cast<std::uint32_t>(table_.size() - 1);
  std::uint32_t bucket = std::bit_cast<std::uint32_t>(time + 0.F) * golden >> std::countl_zero(mask);
  while (table_[bucket].time >= 0 && table_[bucket].time != time) bucket = (bucket + 1) & mask;
  return table_[bucket];
}

void Sheets::index_moments(Sheet& sheet, std::span<const Column> columns) {
  const Index first_key = columns[0].first_key;
  table_.assign(std::bit_ceil(2 * (columns.back().end_key - first_key)), {});
  key_moments_.resize(keys_.size());
  moments_.clear();
  for (Index key = first_key; key < columns.back().end_key; ++key) {
    Moment& moment = moment_of(keys_[key].time);
    if (moment.time < 0) moments_.push_back(moment.time = keys_[key].time);
    key_moments_[key] = &moment;
  }
  std::ranges::sort(moments_);
  for (Index place = 0; place < moments_.size(); ++place) moment_of(moments_[place]).place = place;

  const std::size_t channels = sheet.rows.size();
  const std::size_t pages = (moments_.size() + Sheet::page_moments - 1) / Sheet::page_moments;
  const std::span<std::uint32_t> turns = store_.make<std::uint32_t>(pages * channels);
  for (std::size_t channel = 0; channel < columns.size(); ++channel) {
    for (Index key = columns[channel].first_key + 1; key < columns[channel].end_key; ++key) {
      const Index place = key_moments_[key]->place;
      turns[place / Sheet::page_moments * channels + channel] |= 1U << place % Sheet::page_moments;
    }
    Index key = columns[channel].first_key - first_key;
    for (std::size_t at = channel; at < turns.size(); at += channels) {
      const auto begun = static_cast<Index>(std::popcount(turns[at]));
      turns[at] |= key << 16U;
      key += begun;
    }
  }
  for (std::size_t page = 0; page < pages; ++page) {
    const std::span<std::uint32_t> filling = turns.subspan(page * channels, channels).subspan(columns.size() - 1);
    std::ranges::fill(filling, std::uint32_t{filling[0]});
  }
  sheet.turns = turns.data();
  moments_.resize(in_whole_vectors(moments_.size()), std::numeric_limits<float>::infinity());
  sheet.moments = store_.copy(moments_);
}

/// No coefficient is above 6 times the range of the control points, so the roundings stay within 1/7000 of it.
bool Sheets::shorten(Sheet& sheet, std::span<const Column> columns) {
  const auto keys_of = [this](const Column& column) {
    return std::span<const Key>{&keys_[column.first_key], column.end_key - column.first_key};
  };
  std::vector<glm::vec2> scales;
  for (const Column& column : columns) {
    const auto [low, high] = std::ranges::minmax(keys_of(column), {}, &Key::value);
    const float origin = std::clamp(0.F, low.value, high.value);  // So that 0 stays 0.
    float largest = std::numeric_limits<float>::min() * max_short;
    for (const Key& key : keys_of(column)) {
      largest = std::max({largest, std::abs(key.value - origin), std::abs(key.value_slope), std::abs(key.value_curve)});
    }
    if (!std::isfinite(largest) || (column.discrete && largest > max_short)) return false;
    scales.emplace_back(origin, column.discrete ? 1 : largest / max_short);
  }

  const Index first_key = columns[0].first_key;
  const auto times = store_.make<std::array<float, 3>>(columns.back().end_key - first_key + 1);
  const auto values = store_.make<std::array<std::int16_t, 3>>(times.size());
  for (std::size_t channel = 0; channel < columns.size(); ++channel) {
    const glm::vec2 scale = scales[channel];
    const auto round = [scale](float value) { return static_cast<std::int16_t>(std::lround(value / scale.y)); };
    for (Index index = columns[channel].first_key; index < columns[channel].end_key; ++index) {
      const Key& key = keys_[index];
      times[index - first_key] = {key.time, key.time_slope, key.time_curve};
      values[index - first_key] = {round(key.value - scale.x), round(key.value_slope), round(key.value_curve)};
    }
  }
  scales.resize(sheet.rows.size(), scales.back());
  sheet.short_keys = {times.data(), values.data(), store_.copy(scales).data()};
  return true;
}

}  // namespace marrow::rig
