// Folds a character's tracks into its lane of a local pose.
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

/// One character's share of a block.
struct Canvas {
  const rig::RigData& rig;
  const rig::LocalPose& pose;
  Index lane;
  Cues& cues;
};

/// It holds only scratch memory.
class Mixer {
 public:
  Mixer(const Kernels& kernels, std::pmr::memory_resource* memory)
      : kernels_(&kernels), sampled_(memory), probed_(memory), below_(memory), replaced_(memory) {}

  void reserve(const rig::RigData& rig);

  /// `travel` is null when no time has passed. Otherwise entries also learn whether they are spent.
  void fold(Player& player, const Canvas& canvas, Travel* travel);

  void slide(const format::Slider& slider, float time, float weight, const Canvas& canvas);

 private:
  class Layer;

  void mark(const Player& player, Index entry, const rig::RigData& rig, bool unless_added, std::uint8_t* rows) const;

  const Kernels* kernels_;
  std::pmr::vector<float> sampled_;
  std::pmr::vector<float> probed_;
  std::pmr::vector<std::uint8_t> below_;     ///< [part]: the rows that lower tracks key.
  std::pmr::vector<std::uint8_t> replaced_;  ///< [entry after a chain's first][part]: the rows that it replaces.
};

}  // namespace marrow::animate
