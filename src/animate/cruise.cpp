#include "animate/cruise.hpp"

#include <algorithm>

#include "animate/mixer.hpp"

namespace marrow::animate {

std::optional<Cruise> Cruise::of(const Player& player) {
  if (player.entries().size() != 1 || solo_of(player) == nullptr) return std::nullopt;
  const Entry& entry = player.entries()[0];
  const double lap_start = entry.laps * entry.length();
  const double due = lap_start + (std::min(entry.quiet_until, entry.to) - entry.from);
  // The margin is far more than any rounding. Handing back early changes nothing.
  const Cruise cruise{.clip = entry.clip,
                      .time = entry.time,
                      .player_speed = player.speed,
                      .speed = entry.speed,
                      .due = std::min(due - 1e-9 * (due + entry.to), entry.stop),
                      .lap_start = lap_start,
                      .from = entry.from};
  const bool in_step = entry.last_time == entry.time && entry.time >= lap_start && entry.laps < Entry::exact_laps &&
                       entry.last_position == cruise.position();
  if (entry.reverse || !in_step || !(cruise.time < cruise.due)) return std::nullopt;
  return cruise;
}

void Cruise::hand_back(Player& player) const {
  Entry& entry = player.entries()[0];
  entry.time = entry.last_time = entry.travel_from = entry.travel_to = time;
  entry.position = entry.last_position = position();
}

}  // namespace marrow::animate
