// Folds characters' tracks into their lanes of a local pose.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory_resource>
#include <span>
#include <vector>

#include "animate/cues.hpp"
#include "animate/player.hpp"
#include "animate/sample.hpp"

namespace marrow::animate {

/// The entry that a character can show without the mixer: one clip at full weight. Null if there is none.
inline const Entry* solo_of(const Player& player) {
  static constexpr Entry idle{};
  const std::span<const Entry> entries = player.entries();
  if (entries.empty()) return &idle;
  const Entry& entry = entries[0];
  const bool alone = entries.size() == 1 || (entries[1].queued && entries.back().track == entry.track);
  const bool plain = entry.weight == 1 && entry.delay == 0 && entry.time < entry.stop && !entry.additive &&
                     !entry.masked && !entry.clip->overlapping;
  return alone && plain && entry.sample_time(entry.position) >= 0 ? &entry : nullptr;
}

/// The cues of a solo, once its rows have been sampled.
void cue_solo(const rig::Clip& clip, double time, const rig::LocalPose& pose, Index lane, Cues& cues);

/// How far clips move one bone in one update, in its parent's space.
struct Travel {
  Index bone = rig::none;
  glm::vec2 way{0};
};

/// A block, as clips see it.
struct Canvas {
  const rig::RigData& rig;
  const rig::LocalPose& pose;
  std::span<Cues> cues;  ///< One for each lane.
};

/// The characters of a block that need the mixer.
struct Ensemble {
  rig::Lanes lanes = 0;
  /// Whether time has passed. If so, entries learn whether they are spent, and `travels` are filled in.
  bool simulate = false;
  std::array<Player*, rig::max_lanes> players;
  std::array<Travel*, rig::max_lanes> travels;  ///< Null for no root motion.
};

/// Characters whose tracks are alike are mixed together. It holds only scratch memory.
class Mixer {
 public:
  Mixer(Simd simd, std::pmr::memory_resource* memory);

  void reserve(const rig::RigData& rig);

  /// It must come first, while no row is open.
  void play(const Solos& solos, const rig::LocalPose& pose) { kernels_->play(pose, solos, table_); }
  void fold(const Ensemble& ensemble, const Canvas& canvas);
  void slide(const rig::Slider& slider, rig::Lanes lanes, const rig::LaneFloats& times, const rig::LaneFloats& weights,
             const Canvas& canvas);

 private:
  class Layer;

  void fold_alike(const Ensemble& ensemble, rig::Lanes lanes, const Canvas& canvas);

  const Kernels* kernels_;
  Index width_;
  KeyTable table_;
  simd::Rows sampled_;
  simd::Rows sweeps_;
  std::pmr::vector<Dab> dabs_;
  std::pmr::vector<std::uint8_t> below_;     ///< [part]: the rows that lower tracks key.
  std::pmr::vector<std::uint8_t> replaced_;  ///< [entry after a chain's first][part]: the rows that it replaces.
};

}  // namespace marrow::animate
