#pragma once

#include <hwy/base.h>

#include <cstdint>
#include <span>
#include <vector>

#include "base/arena.hpp"
#include "base/plain_vector.hpp"
#include "format/description.hpp"
#include "rig/clip.hpp"

namespace marrow::compile {

using namespace rig;

/// One channel of a timeline, and how its keys, relative to the setup pose, become absolute: offset + factor · key.
struct CurveSource {
  Place place;
  float setup = 0;
  float offset = 0;
  float factor = 1;
  Index index = 0;  ///< Among the timeline's channels.
  Index count = 1;
  bool discrete = false;  ///< Its values are whole numbers that must stay exact.
};

/// Turns a clip's channels into constants, for those that never change, and curve sets. A set holds the keys of many
/// channels under one sorted list of times, so that a single search finds the current key of them all.
class CurveSets {
 public:
  CurveSets(Arena& arena, bool short_keys) : arena_(arena), short_keys_(short_keys) {
    keys_.reserve(1024);
    curves_.reserve(128);
    constants_.reserve(128);
    non_setup_constants_.reserve(128);
  }

  /// Curves with no kinds are stepped, and those with no values run from 0 to 1 between any two keys.
  void add(const format::Curves& curves, CurveSource source);

  /// Gives the clip all that was added, and starts afresh.
  void finish(Clip& clip);

 private:
  /// One channel's part of `keys_`.
  struct CurveKeys {
    Place place;
    Index first_key;
    Index end_key;
    bool discrete;
  };

  HWY_INLINE void append(Key key) { *keys_.extend(1) = key; }
  std::span<const Index> find_key_times(std::span<const Key> keys);
  void add_overshooting(const Key& curve, glm::vec2 to);
  void add_set(std::span<const CurveKeys> curves);
  void index_key_times(CurveSet& set, std::span<const CurveKeys> curves);
  void separate_tied_keys(Index first_key);
  bool quantize(CurveSet& set, std::span<const CurveKeys> curves);

  Arena& arena_;
  bool short_keys_;
  PlainVector<Key> keys_{std::pmr::new_delete_resource()};
  std::vector<CurveKeys> curves_;
  std::vector<Constant> constants_;
  std::vector<Constant> non_setup_constants_;
  std::vector<CurveSet> curve_sets_;
  std::vector<float> key_times_;
  std::vector<std::uint32_t> table_;
  std::vector<Index> buckets_;
  std::vector<Index> time_indices_;
};

}  // namespace marrow::compile
