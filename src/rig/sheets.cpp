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

Cubic flat(float value) { return {value, 0, 0, 0}; }
Cubic line(float from, float to) { return {from, to - from, 0, 0}; }

Cubic bezier(double from, double out, double in, double to) {
  const auto single = [](double value) { return static_cast<float>(value); };
  return {single(from), single(3 * (out - from)), single(3 * (from - 2 * out + in)),
          single(to - from + 3 * (out - in))};
}

float at(const Cubic& cubic, float u) { return cubic[0] + u * (cubic[1] + u * (cubic[2] + u * cubic[3])); }

std::size_t hash_of(const Cubic& cubic) {
  const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(cubic);
  constexpr std::uint64_t golden = 0x9E37'79B9'7F4A'7C15;
  return static_cast<std::size_t>((std::rotl(low * golden, 29) ^ high) * golden >> 40U);
}

}  // namespace

void Sheets::add(const format::Curves& curves, const Channel& channel) {
  const Index first_key = count_of(keys_);
  const auto whole = [&channel](float value) { return channel.offset + channel.factor * value; };
  const auto value_of = [&](std::size_t key, float otherwise) {
    return curves.values.empty() ? otherwise : whole(curves.values[key * channel.count + channel.index]);
  };

  if (curves.times[0] > 0) keys_.push_back({0, {}, flat(channel.setup)});
  for (std::size_t key = 0; key < curves.times.size(); ++key) {
    const glm::vec2 from{curves.times[key], value_of(key, 0)};
    const bool last = key + 1 == curves.times.size();
    if (last || curves.kinds.empty() || curves.kinds[key] == format::Curve::stepped) {
      keys_.push_back({from.x, {}, flat(from.y)});
      continue;
    }
    const glm::vec2 to{curves.times[key + 1], value_of(key + 1, 1)};
    if (curves.kinds[key] == format::Curve::linear) {
      keys_.push_back({from.x, line(from.x, to.x), line(from.y, to.y)});
    } else {
      const auto [out, in] = curves.handles[key * channel.count + channel.index];
      add_bezier(from, {{out.x, whole(out.y)}, {in.x, whole(in.y)}}, to);
    }
  }

  const std::span<const Key> keys = std::span{keys_}.subspan(first_key);
  if (std::ranges::all_of(keys, [&keys](const Key& key) { return key.value == flat(keys[0].value[0]); })) {
    constants_.push_back({channel.row, keys[0].value[0]});
    keys_.resize(first_key);
  } else if (keys.size() > Sheet::max_keys) {
    format::fail("a timeline that moves has at most ", Sheet::max_keys - 1, " keys");
  } else {
    columns_.push_back({channel.row, first_key, count_of(keys_), channel.discrete});
  }
}

void Sheets::add_bezier(glm::vec2 from, format::Handles handles, glm::vec2 to) {
  const Cubic timing = bezier(from.x, handles.out.x, handles.in.x, to.x);
  const Cubic value = bezier(from.y, handles.out.y, handles.in.y, to.y);
  const auto within = [&](float time) { return from.x <= time && time <= to.x; };
  if (within(handles.out.x) && within(handles.in.x)) return keys_.push_back({from.x, timing, value});

  std::array<glm::vec2, pieces + 1> points{};
  for (Index i = 0; i < pieces; ++i) {
    const float u = static_cast<float>(i) / pieces;
    points[i] = {at(timing, u), at(value, u)};
  }
  points.back() = to;
  if (std::ranges::is_sorted(points, {}, [](glm::vec2 point) { return point.x; }))
    return keys_.push_back({from.x, timing, value});

  // The curve doubles back. The first piece to reach a time decides it, so only those that gain ground are kept.
  const std::size_t before = keys_.size();
  float reached = from.x;
  for (Index i = 0; i < pieces && reached < to.x; ++i) {
    if (points[i + 1].x <= reached) continue;
    keys_.push_back({reached, line(points[i].x, points[i + 1].x), line(points[i].y, points[i + 1].y)});
    reached = points[i + 1].x;
  }
  if (keys_.size() == before) keys_.push_back({from.x, {}, flat(from.y)});
}

void Sheets::finish(Clip& clip) {
  for (std::span<const Column> rest = columns_; !rest.empty();) {
    std::size_t count = std::min<std::size_t>(rest.size(), Sheet::max_channels);
    while (rest[count - 1].end_key - rest[0].first_key > Sheet::max_keys) --count;
    add_sheet(rest.first(count));
    rest = rest.subspan(count);
  }
  clip.sheets = store_.copy(sheets_);
  clip.constants = store_.copy(constants_);
  keys_.clear();
  columns_.clear();
  constants_.clear();
  sheets_.clear();
}

void Sheets::add_sheet(std::span<const Column> columns) {
  Sheet& sheet = sheets_.emplace_back();
  const std::span<const Key> keys{&keys_[columns[0].first_key], columns.back().end_key - columns[0].first_key};
  const std::span<Index> rows = store_.make<Index>(columns.size());
  std::ranges::transform(columns, rows.begin(), &Column::row);
  sheet.rows = rows;
  index_moments(sheet, columns);
  share_timings(sheet, keys);
  if (short_keys_ && shorten(sheet, columns)) return;
  const std::span<Cubic> values = store_.make<Cubic>(keys.size(), sizeof(Cubic));
  std::ranges::transform(keys, values.begin(), &Key::value);
  sheet.values = values.data();
}

void Sheets::index_moments(Sheet& sheet, std::span<const Column> columns) {
  moments_.clear();
  for (const Column& column : columns) {
    merged_.resize(moments_.size() + column.end_key - column.first_key);
    auto known = moments_.begin();
    auto end = merged_.begin();
    for (Index key = column.first_key; key < column.end_key; ++key) {
      const float start = keys_[key].start;
      while (known != moments_.end() && *known <= start) *end++ = *known++;
      if (end == merged_.begin() || end[-1] != start) *end++ = start;
    }
    merged_.erase(std::copy(known, moments_.end(), end), merged_.end());
    moments_.swap(merged_);
  }

  // A vector that runs off the end of the table finds key 0.
  const std::span<std::uint16_t> table = store_.make<std::uint16_t>(moments_.size() * columns.size() + max_lanes);
  for (std::size_t channel = 0; channel < columns.size(); ++channel) {
    Index key = columns[channel].first_key;
    for (std::size_t moment = 0; moment < moments_.size(); ++moment) {
      while (key + 1 < columns[channel].end_key && keys_[key + 1].start <= moments_[moment]) ++key;
      table[moment * columns.size() + channel] = static_cast<std::uint16_t>(key - columns[0].first_key);
    }
  }
  sheet.keys_at = table.data();
  moments_.resize((moments_.size() + max_lanes - 1) / max_lanes * max_lanes, std::numeric_limits<float>::infinity());
  sheet.moments = store_.copy(moments_);
}

void Sheets::share_timings(Sheet& sheet, std::span<const Key> keys) {
  const std::span<std::uint16_t> timing_of = store_.make<std::uint16_t>(keys.size());
  timings_.clear();
  buckets_.assign(std::bit_ceil(2 * keys.size()), 0);  // Each holds 1 + a place in `timings_`, or 0.
  for (std::size_t key = 0; key < keys.size(); ++key) {
    const Cubic& timing = keys[key].timing;
    std::size_t bucket = hash_of(timing) & (buckets_.size() - 1);
    while (buckets_[bucket] != 0 && timings_[buckets_[bucket] - 1] != timing)
      bucket = (bucket + 1) & (buckets_.size() - 1);
    if (buckets_[bucket] == 0) {
      timings_.push_back(timing);
      buckets_[bucket] = static_cast<std::uint16_t>(timings_.size());
    }
    timing_of[key] = static_cast<std::uint16_t>(buckets_[bucket] - 1);
  }
  const std::span<Cubic> timings = store_.make<Cubic>(timings_.size(), sizeof(Cubic));
  std::ranges::copy(timings_, timings.begin());
  sheet.timings = timings.data();
  sheet.timing_of = timing_of.data();
}

/// No coefficient is above 6 times the range of the control points, so four roundings stay within 1/2730 of it.
bool Sheets::shorten(Sheet& sheet, std::span<const Column> columns) {
  const auto keys_of = [this](const Column& column) {
    return std::span<const Key>{&keys_[column.first_key], column.end_key - column.first_key};
  };
  std::vector<glm::vec2> scales;
  for (const Column& column : columns) {
    const auto [low, high] = std::ranges::minmax(keys_of(column), {}, [](const Key& key) { return key.value[0]; });
    const float origin = std::clamp(0.F, low.value[0], high.value[0]);  // So that 0 stays 0.
    float largest = std::numeric_limits<float>::min() * max_short;
    for (const Key& key : keys_of(column)) {
      largest = std::max({largest, std::abs(key.value[0] - origin), std::abs(key.value[1]), std::abs(key.value[2]),
                          std::abs(key.value[3])});
    }
    if (!std::isfinite(largest) || (column.discrete && largest > max_short)) return false;
    scales.emplace_back(origin, column.discrete ? 1 : largest / max_short);
  }

  const std::span<ShortCubic> values = store_.make<ShortCubic>(columns.back().end_key - columns[0].first_key);
  auto next = values.begin();
  for (std::size_t channel = 0; channel < columns.size(); ++channel) {
    const glm::vec2 scale = scales[channel];
    const auto round = [scale](float value) { return static_cast<std::int16_t>(std::lround(value / scale.y)); };
    for (const Key& key : keys_of(columns[channel])) {
      *next++ = {round(key.value[0] - scale.x), round(key.value[1]), round(key.value[2]), round(key.value[3])};
    }
  }
  sheet.short_values = values.data();
  sheet.short_scales = store_.copy(scales).data();
  return true;
}

}  // namespace marrow::rig
