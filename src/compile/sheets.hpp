#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "format/description.hpp"
#include "rig/clip.hpp"
#include "rig/store.hpp"

namespace marrow::compile {

using namespace rig;

/// One channel of a timeline, and how its keys become whole values: offset + factor · key.
struct Channel {
  Index row = 0;
  float setup = 0;
  float offset = 0;
  float factor = 1;
  Index index = 0;  ///< Among the timeline's channels.
  Index count = 1;
  bool discrete = false;  ///< Its values are whole numbers that must stay exact.
};

/// Turns a clip's channels into sheets and constants.
class Sheets {
 public:
  Sheets(Store& store, bool short_keys) : store_(store), short_keys_(short_keys) {}

  /// Curves with no kinds are stepped, and those with no values run from 0 to 1 between any two keys.
  void add(const format::Curves& curves, Channel channel);

  /// Gives the clip all that was added, and starts afresh.
  void finish(Clip& clip);

 private:
  struct Column {
    Index row;
    Index first_key;
    Index end_key;
    bool discrete;
  };

  /// Unlike `push_back`, it needs no copy of the key in memory.
  void append(Key key) { keys_.emplace_back() = key; }
  std::span<const Index> find_moments(std::span<const Key> keys);
  void add_wayward(const Key& curve, glm::vec2 to);
  void add_sheet(std::span<const Column> columns);
  void index_moments(Sheet& sheet, std::span<const Column> columns);
  void separate(Index first_key);
  bool shorten(Sheet& sheet, std::span<const Column> columns);

  Store& store_;
  bool short_keys_;
  std::vector<Key> keys_;
  std::vector<Column> columns_;
  std::vector<Constant> constants_;
  std::vector<Constant> departures_;
  std::vector<Sheet> sheets_;
  std::vector<float> moments_;
  std::vector<std::uint32_t> table_;
  std::vector<Index> buckets_;
  std::vector<Index> places_;
};

}  // namespace marrow::compile
