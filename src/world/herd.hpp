// The characters of one rig, packed into blocks.
#pragma once

#include <bit>
#include <optional>

#include "animate/cruise.hpp"
#include "draw/skinner.hpp"
#include "pose/pose.hpp"
#include "rig/outfit.hpp"
#include "simd/rows.hpp"
#include "world/actor.hpp"

namespace marrow::world {

using rig::for_each_lane;
using rig::lane_bit;
using rig::Lanes;

/// As many characters as a vector has lanes.
struct Block {
  static constexpr Index clip_companies = 4;

  explicit Block(std::pmr::memory_resource* memory) : rows(memory), actors(memory), faces(memory), cruises(memory) {}

  [[nodiscard]] Lanes occupied() const { return lane_bit(actors.size()) - 1; }
  [[nodiscard]] float& at(Index row, Index lane) { return rows.data()[place_of(row, lane)]; }
  [[nodiscard]] float at(Index row, Index lane) const { return rows.data()[place_of(row, lane)]; }
  [[nodiscard]] const float* bones() const { return rows.data() + std::size_t{rig::world_row(0)} * width; }
  [[nodiscard]] draw::Figure figure(Index lane) const { return {*rig, bones(), lane, actors[lane].look}; }

  [[nodiscard]] std::size_t place_of(Index row, Index lane) const {
    const rig::BlockRows& kinds = rig->block_rows;
    if (row >= rig::world_row(0) && row < kinds.classic)
      return std::size_t{row - row % 2} * width + rig::pair_of(lane, width) + row % 2;
    if (row < kinds.clocks || row >= kinds.switches) return std::size_t{row} * width + lane;
    const Index half = (row - kinds.clocks) % 2;
    return std::size_t{row - half} * width + 2 * lane + half;
  }

  /// Puts a spring at rest, at the character's present time.
  void reset_spring(Index spring, Index lane);
  /// Moves on the clocks that springs follow.
  void age(double seconds);

  [[nodiscard]] Transform bone(Index bone, Index lane) const {
    const auto field = [&](rig::WorldRow row) { return at(rig::world_row(bone) + row, lane); };
    using enum rig::WorldRow;
    return {field(a), field(c), field(b), field(d), field(x), field(y)};
  }

  [[nodiscard]] bool is_active(Index bone, Index lane) const {
    if (!rig->bones[bone].skin_only) return true;
    const auto word = std::bit_cast<std::uint32_t>(at(rig->block_rows.switches + bone / rig::row_switches, lane));
    return (word >> bone % rig::row_switches & 1U) != 0;
  }

  void set(Index row, Index lane, glm::vec2 pair) {
    at(row, lane) = pair.x;
    at(row + 1, lane) = pair.y;
  }

  void enlist(Index lane, Index company) {
    companies[lane] = company;
    stirred = true;
    uniform = false;
  }

  /// Ends a lane's cruise, so that its player is up to date, and the next update looks at its actor.
  void wake(Index lane) {
    if ((cruising & lane_bit(lane)) != 0) cruises[lane].hand_back(actors[lane].player);
    cruising &= ~lane_bit(lane);
  }

  const rig::RigData* rig = nullptr;
  simd::Rows rows;
  Pool<Actor> actors;
  std::pmr::vector<draw::Face> faces;
  std::pmr::vector<animate::Cruise> cruises;
  Lanes cruising = 0;  ///< Those whose clocks are in `cruises`. All are plain.
  /// Who should sit side by side. Each clip, with the empty one first, has a company for those that play it alone, and
  /// a few for those that mix it with others.
  std::array<Index, rig::max_lanes> companies{};
  bool stirred = false;  ///< Those have changed since the last regrouping.
  bool uniform = false;  ///< Those are known to be all the same.
  Index width = 0;
  Lanes unposed = 0;  ///< Those that the latest update has not posed.
  Lanes unsure = 0;   ///< Those whose place rows may not be where they were posed.
  Lanes near = 0;     ///< Scratch, for culling.
  Lanes seen = 0;     ///< Scratch, for posing on demand.
  Index group = 0;    ///< See `draw::Subject`.
};

inline std::size_t companies_of(const rig::RigData& rig) { return (rig.clips.size() + 1) * Block::clip_companies; }

/// The lengths of crossfades.
class Fades {
 public:
  explicit Fades(std::pmr::memory_resource* memory) : pairs_(memory) {}

  void set(Index from, Index to, double seconds);
  [[nodiscard]] double between(Index from, Index to) const;

  double usual = 0;

 private:
  struct Pair {
    std::pair<Index, Index> clips;
    double seconds;
  };
  std::pmr::vector<Pair> pairs_;  ///< Sorted.
};

/// Every block but the last is full, whatever has been despawned.
struct Herd {
  explicit Herd(std::pmr::memory_resource* memory) : blocks(memory), rest(memory), fades(memory), bounds(memory) {}

  /// Seats a new actor in the last lane of the last block.
  void add(Index width);
  /// What one character has needed, the others soon will. This allocates for them all in the same frame.
  void make_room(Index entries);
  /// Fills the lane with the herd's last character.
  void remove(Block& block, Index lane);

  std::optional<Rig> rig;  ///< Empty while the herd is not in use.
  bool released = false;
  Index entry_room = 2;  ///< Every player has room for this many entries.
  Pool<Block> blocks;
  std::pmr::vector<pose::RestAxes> rest;
  Fades fades;
  std::pmr::vector<Box>
      bounds;  ///< With the margin: the setup pose's, each clip's, and one round them all. Empty if not set.
};

}  // namespace marrow::world
