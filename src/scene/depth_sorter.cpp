// A radix sort, from the least significant digit. It skips the bits in which all keys agree.
#include "scene/depth_sorter.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

namespace marrow::scene {
namespace {

using Key = DepthSorter::Key;

/// Up to this many keys, clearing and summing the counts of digits costs more than comparing.
constexpr std::size_t few_keys = 64;
constexpr int most_digit_bits = 11;

void insertion_sort(std::span<Key> keys) {
  const auto rank_of = [](const Key& key) { return std::tie(key.layer, key.depth_and_order, key.item); };
  for (std::size_t next = 1; next < keys.size(); ++next) {
    const Key key = keys[next];
    std::size_t at = next;
    for (; at > 0 && rank_of(key) < rank_of(keys[at - 1]); --at) keys[at] = keys[at - 1];
    keys[at] = key;
  }
}

}  // namespace

template <class DigitOf>
void DepthSorter::sort_by(int bits, DigitOf digit_of) {
  std::array<Index, std::size_t{1} << most_digit_bits> all;
  const std::span<Index> places = std::span{all}.first(std::size_t{1} << bits);
  std::ranges::fill(places, 0);
  for (const Key& key : keys_) ++places[digit_of(key)];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), Index{0});
  Key* const sorted = spare_.data();
  for (const Key& key : keys_) sorted[places[digit_of(key)]++] = key;
  keys_.swap(spare_);
}

void DepthSorter::list_ties(Index count) {
  for (Index item = count_of(keys_); item < count; ++item)
    keys_.push_back({first_.depth_and_order, first_.layer, item});
}

std::span<const Key> DepthSorter::sort() {
  list_ties(count_);
  if (keys_.size() <= few_keys) {
    // The last order is likely to be nearly right, and any other would give the same result.
    if (spare_.size() == keys_.size()) {
      for (Key& key : spare_) key = keys_[key.item];
    } else {
      spare_.clear();
      spare_.append(keys_);
    }
    insertion_sort({spare_.data(), spare_.size()});
    return spare_;
  }
  spare_.clear();
  spare_.extend(keys_.size());
  // There are about as many digits as keys.
  const int bits = std::min(static_cast<int>(std::bit_width(keys_.size())), most_digit_bits);
  for (std::uint64_t rest = varying_; rest != 0;) {
    const int shift = std::countr_zero(rest);
    const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
    sort_by(bits,
            [shift, mask](const Key& key) { return static_cast<std::size_t>(key.depth_and_order >> shift & mask); });
    rest &= ~(mask << shift);
  }
  if (varying_layers_ != 0) sort_by(8, [](const Key& key) { return key.layer; });
  return keys_;
}

}  // namespace marrow::scene
