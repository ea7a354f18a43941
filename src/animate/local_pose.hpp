// What animating gives to posing: the value of every channel, for each character of a block.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "rig/channels.hpp"

namespace marrow::animate {

/// A view of one thread's scratch memory, valid while that thread works on one block.
///
/// Most channels keep their setup value in every lane, so a channel has no values of its own until it is *written*.
/// An unwritten channel takes no time to reset and no room in the cache, and a bone with no written channels needs no
/// trigonometry.
///
/// In a narrow block, bones start from a copy of the setup pose, so their channels have values, written or not.
struct LocalPose {
  float* values = nullptr;          ///< [channel][lane]
  std::uint8_t* written = nullptr;  ///< [target], a bit for each of its channels.
  const float* setup = nullptr;     ///< [channel]
  Index copied = 0;                 ///< How many channels, from the first, always have values.
  Index width = 0;                  ///< Lanes in the block.

  [[nodiscard]] bool is_written(Index channel) const {
    return (written[channel / rig::target_channels] >> channel % rig::target_channels & 1U) != 0;
  }

  [[nodiscard]] bool has_values(Index channel) const { return channel < copied || is_written(channel); }

  [[nodiscard]] float get(Index channel, Index lane) const {
    return has_values(channel) ? values[channel * width + lane] : setup[channel];
  }

  /// For writing. The channel's other lanes keep their values.
  [[nodiscard]] float& at(Index channel, Index lane) const {
    if (!has_values(channel)) [[unlikely]]
      std::fill_n(&values[channel * width], width, setup[channel]);
    mark_written(channel);
    return values[channel * width + lane];
  }

  /// Call it after storing every lane of the channel.
  void mark_written(Index channel) const {
    written[channel / rig::target_channels] |= static_cast<std::uint8_t>(1U << channel % rig::target_channels);
  }

  /// The same for many channels, in masks that are sorted by target. Copied channels need no marks.
  void mark_written(std::span<const rig::ChannelMask> masks) const {
    std::uint8_t* const bytes = written;
    const Index first = copied / rig::target_channels;
    for (std::size_t at = masks.size(); at-- > 0 && masks[at].target >= first;)
      bytes[masks[at].target] |= static_cast<std::uint8_t>(masks[at].channels);
  }
};

}  // namespace marrow::animate
