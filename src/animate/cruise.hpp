// Most characters, in most frames, play one clip and pass none of its events.
#pragma once

#include <optional>

#include "animate/player.hpp"

namespace marrow::animate {

/// All that a player is until its next event, in one cache line. It counts time with the same bits as the player would.
struct Cruise {
  /// Empty if the player has more to do than to count.
  static std::optional<Cruise> of(const Player& player);

  /// False, with nothing changed, if the player must take over.
  [[nodiscard]] bool advance(double seconds) {
    const double next = time + seconds * player_speed * speed;
    if (next >= due) return false;
    time = next;
    return true;
  }

  [[nodiscard]] double position() const { return from + (time - lap_start); }

  /// Brings the player up to date.
  void hand_back(Player& player) const;

  const rig::Clip* clip = nullptr;
  double time = 0;
  double player_speed = 1;
  double speed = 1;
  double due = 0;  ///< A little before the next event, or the end of the lap.
  double lap_start = 0;
  double from = 0;
  float dressed_until = 0;  ///< The character's look holds before this position.
};

}  // namespace marrow::animate
