// A radix sort, from the least significant byte. It skips the bytes in which all keys agree.
#include "scene/depth_sorter.hpp"

#include <array>
#include <numeric>

namespace marrow::scene {

std::span<const DepthSorter::Key> DepthSorter::sort() {
  spare_.clear();
  spare_.extend(keys_.size());
  const auto sort_by = [this](auto byte_of) {
    std::array<Index, 256> places{};
    for (const Key& key : keys_) ++places[byte_of(key)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), Index{0});
    for (const Key& key : keys_) spare_[places[byte_of(key)]++] = key;
    keys_.swap(spare_);
  };
  for (unsigned shift = 0; shift < 64; shift += 8) {
    if ((varying_ >> shift & 0xFFU) != 0)
      sort_by([shift](const Key& key) { return static_cast<std::size_t>(key.depth_and_order >> shift & 0xFFU); });
  }
  if (varying_layers_ != 0) sort_by([](const Key& key) { return key.layer; });
  return keys_;
}

}  // namespace marrow::scene
