// The keys that go from a file into a rig unchanged, because nothing interpolates them.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/index.hpp"

namespace marrow::rig {

enum class SequenceMode : std::uint8_t { hold, once, loop, pingpong, once_reverse, loop_reverse, pingpong_reverse };

struct SequenceKey {
  float time = 0;
  SequenceMode mode = SequenceMode::hold;
  std::int32_t index = 0;
  float delay = 0;
};

/// Moves one item of a list: of all the slots, or of a folder's.
struct OrderOffset {
  Index item = none;
  std::int32_t offset = 0;
};

struct EventKey {
  float time = 0;
  Index event = none;
  std::int32_t integer = 0;
  float number = 0;
  std::string_view text{};
  float volume = 1;
  float balance = 0;
};

}  // namespace marrow::rig
