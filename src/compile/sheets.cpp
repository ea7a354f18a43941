#include "compile/sheets.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "format/error.hpp"

namespace marrow::compile {
namespace {

constexpr Index pieces = 10;  // A Bézier key is this many straight pieces, evenly spaced in its parameter.
constexpr float max_short = std::numeric_limits<std::int16_t>::max();

std::size_t in_whole_vectors(std::size_t count) { return (count + max_lanes - 1) / max_lanes * max_lanes; }

Key step(glm::vec2 at) { return {at.x, at.y}; }
Key line(glm::vec2 from, glm::vec2 to) { return {from.x, from.y, to.x - from.x, 0, to.y - from.y, 0}; }

Key bezier(glm::vec2 from, glm::vec2 out, glm::vec2 in) {
  const glm::vec2 slope = 3.F * (out - from);
  const glm::vec2 curve = 3.F * ((in - out) - (out - from));
  return {from.x, from.y, slope.x, curve.x, slope.y, curve.y};
}

glm::vec2 point_of(const Key& key, glm::vec2 end, float u) {
  const glm::vec2 start{key.time, key.value};
  const glm::vec2 slope{key.time_slope, key.value_slope};
  const glm::vec2 curve{key.time_curve, key.value_curve};
  return start + u * (slope + u * (curve + u * (end - start - slope - curve)));
}

}  // namespace

void Sheets::add(const format::Curves& curves, Channel channel) {
  const Index first_key = count_of(keys_);
  const std::size_t last = curves.times.size() - 1;
  const auto whole = [&channel](float value) { return channel.offset + channel.factor * value; };
  const auto value_of = [&](std::size_t key, float otherwise) {
    return curves.values.empty() ? otherwise : whole(curves.values[key * channel.count + channel.index]);
  };

  if (curves.times[0] > 0) append(step({0, channel.setup}));
  bool may_tie = false;
  for (std::size_t key = 0; key < last; ++key) {
    const glm::vec2 from{curves.times[key], value_of(key, 0)};
    const glm::vec2 to{curves.times[key + 1], value_of(key + 1, 1)};
    const format::Curve kind = curves.kinds.empty() ? format::Curve::stepped : curves.kinds[key];
    may_tie |= from.x == to.x;
    if (kind != format::Curve::bezier) {
      append(kind == format::Curve::linear ? line(from, to) : step(from));
    } else {
      const auto [out, in] = curves.handles[key * channel.count + channel.index];
      const Key curve = bezier(from, {out.x, whole(out.y)}, {in.x, whole(in.y)});
      const bool forward = std::min(out.x, in.x) >= from.x && std::max(out.x, in.x) <= to.x;
      forward ? append(curve) : add_wayward(curve, to);
      may_tie |= !forward;
    }
    if (curves.values.empty() && kind != format::Curve::stepped) append(step(to));
  }
  append(step({curves.times[last], value_of(last, 0)}));
  if (may_tie || curves.values.empty()) separate(first_key);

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

/// For a Bézier key with a handle outside its span of time.
void Sheets::add_wayward(const Key& curve, glm::vec2 to) {
  const glm::vec2 from{curve.time, curve.value};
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
  append({});  // The end of the last key.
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
  sheet.keys = store_.copy(std::span{keys.data(), keys.size() + 1}).data();
}

/// Most keys share their times, so a hash table finds the few that differ. Gives the place of each key's among them.
std::span<const Index> Sheets::find_moments(std::span<const Key> keys) {
  constexpr std::uint32_t golden = 0x9E37'79B9;
  const auto mask = static_cast<std::uint32_t>(std::bit_ceil(2 * keys.size()) - 1);
  table_.assign(mask + 1, 0);
  const auto find = [table = table_.data(), mask](float time) {
    const std::uint32_t tag = ~std::bit_cast<std::uint32_t>(time + 0.F);
    std::uint32_t bucket = tag * golden >> std::countl_zero(mask);
    while (std::min(table[bucket], table[bucket] ^ tag) != 0) bucket = (bucket + 1) & mask;
    return std::pair{bucket, std::exchange(table[bucket], tag) == 0};
  };

  places_.resize(keys.size());
  moments_.resize(keys.size());
  std::size_t found = 0;
  for (std::size_t key = 0; key < keys.size(); ++key) {
    const auto [bucket, fresh] = find(moments_[found] = keys[key].time);
    places_[key] = bucket;
    found += fresh ? 1 : 0;
  }
  moments_.resize(found);
  std::ranges::sort(moments_);

  // The table becomes one of places, once every search is over.
  buckets_.clear();
  for (const float time : moments_) buckets_.push_back(find(time).first);
  for (Index place = 0; place < found; ++place) table_[buckets_[place]] = place;
  for (Index& place : places_) place = table_[place];
  return places_;
}

void Sheets::index_moments(Sheet& sheet, std::span<const Column> columns) {
  const Index first_key = columns[0].first_key;
  const std::span<const Index> places = find_moments({&keys_[first_key], sheet.key_count});
  const std::size_t channels = sheet.rows.size();
  const std::size_t pages = (moments_.size() + Sheet::page_moments - 1) / Sheet::page_moments;
  const std::span<std::uint32_t> turns = store_.make<std::uint32_t>(pages * channels);
  for (std::size_t channel = 0; channel < columns.size(); ++channel) {
    // The high halves first count the keys that begin in their pages.
    Index key = columns[channel].first_key - first_key;
    for (const Index place : places.subspan(key + 1, columns[channel].end_key - first_key - key - 1))
      turns[place / Sheet::page_moments * channels + channel] += 1U << 16U | 1U << place % Sheet::page_moments;
    for (std::size_t at = channel; at < turns.size(); at += channels)
      key += std::exchange(turns[at], key << 16U | (turns[at] & 0xFFFFU)) >> 16U;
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

}  // namespace marrow::compile
