#include "compile/curve_sets.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "format/error.hpp"

namespace marrow::compile {
namespace {

constexpr Index segments = 10;  // A Bézier key is this many straight segments, evenly spaced in its parameter.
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

void CurveSets::add(const format::Curves& curves, CurveSource source) {
  const Index first_key = count_of(keys_);
  const std::size_t last = curves.times.size() - 1;
  const auto absolute = [&source](float value) { return source.offset + source.factor * value; };
  const auto value_of = [&](std::size_t key, float otherwise) {
    return curves.values.empty() ? otherwise : absolute(curves.values[key * source.count + source.index]);
  };

  const auto add_constant = [&](float value) {
    (value != source.setup ? non_setup_constants_ : constants_).push_back({source.place, value});
  };
  if (last == 0 && curves.times[0] == 0) return add_constant(value_of(0, 0));

  if (curves.times[0] > 0) append(step({0, source.setup}));
  bool may_tie = false;
  for (std::size_t key = 0; key < last; ++key) {
    const glm::vec2 from{curves.times[key], value_of(key, 0)};
    const glm::vec2 to{curves.times[key + 1], value_of(key + 1, 1)};
    const format::Curve kind = curves.kinds.empty() ? format::Curve::stepped : curves.kinds[key];
    may_tie |= from.x == to.x;
    if (kind != format::Curve::bezier) {
      append(kind == format::Curve::linear ? line(from, to) : step(from));
    } else {
      const auto [out, in] = curves.handles[key * source.count + source.index];
      const Key curve = bezier(from, {out.x, absolute(out.y)}, {in.x, absolute(in.y)});
      const bool forward = std::min(out.x, in.x) >= from.x && std::max(out.x, in.x) <= to.x;
      forward ? append(curve) : add_overshooting(curve, to);
      may_tie |= !forward;
    }
    if (curves.values.empty() && kind != format::Curve::stepped) append(step(to));
  }
  append(step({curves.times[last], value_of(last, 0)}));
  if (may_tie || curves.values.empty()) separate_tied_keys(first_key);

  const std::span<const Key> keys = std::span{keys_}.subspan(first_key);
  const auto is_flat = [level = keys[0].value](const Key& key) {
    return key.value == level && key.value_slope == 0 && key.value_curve == 0;
  };
  if (std::ranges::all_of(keys, is_flat)) {
    add_constant(keys[0].value);
    keys_.truncate(keys_.data() + first_key);
  } else if (keys.size() > CurveSet::max_keys) {
    format::fail("a timeline that moves has at most ", CurveSet::max_keys - 1, " keys");
  } else {
    curves_.push_back({source.place, first_key, count_of(keys_), source.discrete});
  }
}

/// For a Bézier key with a handle outside its span of time.
void CurveSets::add_overshooting(const Key& curve, glm::vec2 to) {
  const glm::vec2 from{curve.time, curve.value};
  std::array<glm::vec2, segments + 1> points{};
  for (Index i = 0; i < segments; ++i) points[i] = point_of(curve, to, static_cast<float>(i) / segments);
  points.back() = to;
  if (std::ranges::is_sorted(points, {}, [](glm::vec2 point) { return point.x; })) return append(curve);

  // The curve runs back in time. The first segment to reach a time gives its value, so only segments that reach a
  // later time are kept.
  append(step(from));
  float reached = from.x;
  for (Index i = 0; i < segments && reached < to.x; ++i) {
    const glm::vec2 delta = points[i + 1] - points[i];
    if (points[i + 1].x <= reached) continue;
    const auto at = [&](float time) { return glm::vec2{time, points[i].y + (time - points[i].x) / delta.x * delta.y}; };
    const glm::vec2 start = at(reached);
    reached = std::min(points[i + 1].x, to.x);
    append(line(start, at(reached)));
    append(step(at(reached)));
  }
}

/// Of keys that share a time, only the last is ever reached. The first may still be needed as the end of the key
/// before it, and then comes the least possible time earlier.
void CurveSets::separate_tied_keys(Index first_key) {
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
  keys_.truncate(kept);
}

void CurveSets::finish(Clip& clip) {
  append({});  // The end of the last key.
  for (std::span<const CurveKeys> rest = curves_; !rest.empty();) {
    std::size_t count = std::min<std::size_t>(rest.size(), CurveSet::max_curves);
    while (rest[count - 1].end_key - rest[0].first_key > CurveSet::max_keys) --count;
    add_set(rest.first(count));
    rest = rest.subspan(count);
  }
  clip.curve_sets = arena_.copy(curve_sets_);
  constants_.insert(constants_.end(), non_setup_constants_.begin(), non_setup_constants_.end());
  clip.constants = arena_.copy(constants_);
  clip.non_setup_constants = clip.constants.last(non_setup_constants_.size());
  non_setup_constants_.clear();
  keys_.clear();
  curves_.clear();
  constants_.clear();
  curve_sets_.clear();
}

void CurveSets::add_set(std::span<const CurveKeys> curves) {
  CurveSet& set = curve_sets_.emplace_back();
  const std::span<const Key> keys{&keys_[curves[0].first_key], curves.back().end_key - curves[0].first_key};
  const std::size_t padded = in_whole_vectors(curves.size());
  const std::span<Index> places = arena_.make<Index>(2 * padded);
  for (std::size_t i = 0; i < padded; ++i) {
    const Place place = curves[std::min(i, curves.size() - 1)].place;
    places[i] = place.channel;
    places[padded + i] = place.sample;
  }
  set.channels = places.first(padded);
  set.samples = &places[padded];
  set.count = count_of(curves);
  set.key_count = count_of(keys);
  index_key_times(set, curves);
  if (short_keys_ && quantize(set, curves)) return;
  set.keys = arena_.copy(std::span{keys.data(), keys.size() + 1}).data();
}

/// Fills `key_times_` with the keys' distinct times, sorted, and returns each key's index in it. Most keys share their
/// times, so a hash table finds the few that differ before any sorting.
std::span<const Index> CurveSets::find_key_times(std::span<const Key> keys) {
  constexpr std::uint32_t golden = 0x9E37'79B9;
  const auto mask = static_cast<std::uint32_t>(std::bit_ceil(2 * keys.size()) - 1);
  table_.assign(mask + 1, 0);
  const auto find = [table = table_.data(), mask](float time) {
    const std::uint32_t tag = ~std::bit_cast<std::uint32_t>(time + 0.F);
    std::uint32_t bucket = tag * golden >> std::countl_zero(mask);
    while (std::min(table[bucket], table[bucket] ^ tag) != 0) bucket = (bucket + 1) & mask;
    return std::pair{bucket, std::exchange(table[bucket], tag) == 0};
  };

  time_indices_.resize(keys.size());
  key_times_.resize(keys.size());
  std::size_t found = 0;
  for (std::size_t key = 0; key < keys.size(); ++key) {
    const auto [bucket, fresh] = find(key_times_[found] = keys[key].time);
    time_indices_[key] = bucket;
    found += fresh ? 1 : 0;
  }
  key_times_.resize(found);
  std::ranges::sort(key_times_);

  // After these last searches, the table is reused to map a bucket to its index in `key_times_`.
  buckets_.clear();
  for (const float time : key_times_) buckets_.push_back(find(time).first);
  for (Index time_index = 0; time_index < found; ++time_index) table_[buckets_[time_index]] = time_index;
  for (Index& time_index : time_indices_) time_index = table_[time_index];
  return time_indices_;
}

/// Builds one word for each curve and each span of 16 key times. Its high half is the key in force as the span begins,
/// and its low half has a bit for each time at which the curve's next key begins.
void CurveSets::index_key_times(CurveSet& set, std::span<const CurveKeys> curves) {
  const Index first_key = curves[0].first_key;
  const std::span<const Index> time_indices = find_key_times({&keys_[first_key], set.key_count});
  const std::size_t stride = set.channels.size();
  const std::size_t spans = (key_times_.size() + CurveSet::span_times - 1) / CurveSet::span_times;
  const std::span<std::uint32_t> index = arena_.make<std::uint32_t>(std::uint64_t{spans} * stride);
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    // The high halves first count the keys that begin in their spans.
    Index key = curves[curve].first_key - first_key;
    for (const Index time_index : time_indices.subspan(key + 1, curves[curve].end_key - first_key - key - 1))
      index[time_index / CurveSet::span_times * stride + curve] += 1U << 16U | 1U << time_index % CurveSet::span_times;
    for (std::size_t at = curve; at < index.size(); at += stride)
      key += std::exchange(index[at], key << 16U | (index[at] & 0xFFFFU)) >> 16U;
  }
  for (std::size_t span = 0; span < spans; ++span) {
    const std::span<std::uint32_t> filling = index.subspan(span * stride, stride).subspan(curves.size() - 1);
    std::ranges::fill(filling, std::uint32_t{filling[0]});
  }
  set.key_index = index.data();
  key_times_.resize(in_whole_vectors(key_times_.size()), std::numeric_limits<float>::infinity());
  set.key_times = arena_.copy(key_times_);
}

/// Stores the set's values in 16 bits, or returns false if they do not fit.
/// No coefficient is above 6 times the range of the control points, so the roundings stay within 1/7000 of it.
bool CurveSets::quantize(CurveSet& set, std::span<const CurveKeys> curves) {
  const auto keys_of = [this](const CurveKeys& each) {
    return std::span<const Key>{&keys_[each.first_key], each.end_key - each.first_key};
  };
  std::vector<glm::vec2> scales;
  for (const CurveKeys& each : curves) {
    const auto [low, high] = std::ranges::minmax(keys_of(each), {}, &Key::value);
    const float origin = std::clamp(0.F, low.value, high.value);  // So that 0 stays 0.
    float largest = std::numeric_limits<float>::min() * max_short;
    for (const Key& key : keys_of(each)) {
      largest = std::max({largest, std::abs(key.value - origin), std::abs(key.value_slope), std::abs(key.value_curve)});
    }
    if (!std::isfinite(largest) || (each.discrete && largest > max_short)) return false;
    scales.emplace_back(origin, each.discrete ? 1 : largest / max_short);
  }

  const Index first_key = curves[0].first_key;
  const auto times = arena_.make<std::array<float, 3>>(curves.back().end_key - first_key + 1);
  const auto values = arena_.make<std::array<std::int16_t, 3>>(times.size());
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    const glm::vec2 scale = scales[curve];
    const auto round = [scale](float value) { return static_cast<std::int16_t>(std::lround(value / scale.y)); };
    for (Index index = curves[curve].first_key; index < curves[curve].end_key; ++index) {
      const Key& key = keys_[index];
      times[index - first_key] = {key.time, key.time_slope, key.time_curve};
      values[index - first_key] = {round(key.value - scale.x), round(key.value_slope), round(key.value_curve)};
    }
  }
  scales.resize(set.channels.size(), scales.back());
  set.short_keys = {times.data(), values.data(), arena_.copy(scales).data()};
  return true;
}

}  // namespace marrow::compile
