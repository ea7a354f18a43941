// Fifty characters who crossfade between clips, in a scene that repeats.
#pragma once

#include <marrow/world.hpp>
#include <span>
#include <vector>

#include "common/assets.hpp"

namespace demo {

inline constexpr int frames_per_second = 60;
inline constexpr int frames_per_round = 144;

/// Starts a clip at a frame of each round.
struct ScheduledClip {
  int frame = 0;
  const char* clip = "";
  bool loop = true;
};

class Battle {
 public:
  explicit Battle(samples::Assets& assets);

  /// One whole frame: from the commands to vertices and indices.
  void step();

  [[nodiscard]] const marrow::World& world() const { return world_; }
  [[nodiscard]] const marrow::DrawList& list() const { return list_; }

 private:
  struct Fighter {
    marrow::Character character;
    std::span<const ScheduledClip> schedule;
    int frame_offset = 0;  ///< Frames.
    marrow::Character foe{};
  };

  marrow::Character spawn_fighter(const marrow::Rig& rig, glm::vec2 position, std::span<const ScheduledClip> schedule,
                                  int frame_offset);
  void start_due_clips();
  void resolve_strikes();

  marrow::Rig hero_;
  marrow::Rig mob_;
  std::vector<marrow::Sprite> sprites_;
  marrow::World world_;
  marrow::View view_;
  marrow::DrawList list_;
  std::vector<Fighter> fighters_;  ///< A character's user value is its index here.
  int frame_ = 0;
};

}  // namespace demo
