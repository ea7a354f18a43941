// The crowd that `marrow bench` times. docs/program.md gives the recipe, so that another runtime can do the same work.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "commands.hpp"
#include "marrow/world.hpp"

namespace marrow::cli {

inline constexpr double frame_seconds = 1.0 / 60;
inline constexpr double golden_step = 0.6180339887;

/// With an irrational step, successive numbers fall evenly over 0..1.
inline double spread(std::size_t number, double step) { return std::fmod(static_cast<double>(number) * step, 1.0); }

class Workload {
 public:
  /// Allocates all its own memory now, so that whatever `spawn` allocates can be counted as the world's.
  Workload(const Rig& rig, const BenchOptions& options);

  void spawn(World& world);
  /// One frame's commands and its update.
  void advance(World& world);

  /// The sum of the distances from a character to its bones, averaged over characters.
  [[nodiscard]] double reach() const;

 private:
  struct Member {
    Character character;
    std::size_t clip = 0;
  };

  [[nodiscard]] std::vector<SkinRef> skins_for(std::size_t number) const;

  const Rig& rig_;
  std::vector<ClipInfo> clips_;
  std::vector<SkinRef> skins_;
  std::vector<std::vector<SkinId>> wardrobe_;
  std::vector<Member> crowd_;
  std::size_t switch_every_;
  std::size_t frame_ = 0;
};

}  // namespace marrow::cli
