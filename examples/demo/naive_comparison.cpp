#include "naive_comparison.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <marrow/world.hpp>
#include <vector>

#include "common/require.hpp"
#include "common/timing.hpp"
#include "naive/random_skeleton.hpp"

namespace demo {
namespace {

using samples::require;

// Together they stay inside the clip's one second.
constexpr int frames = 100;
constexpr double frame_seconds = 0.005;
constexpr double latest_start = 0.4;

struct Pair {
  marrow::Character character;
  marrow::naive::Skeleton skeleton;
};

double pose_seconds(const marrow::Profile& profile) {
  return std::ranges::find(profile.stages, "pose", &marrow::StageProfile::name)->seconds;
}

float largest_gap(const marrow::Rig& rig, const std::vector<Pair>& pairs) {
  float gap = 0;
  for (const Pair& pair : pairs) {
    for (const marrow::BoneInfo& bone : rig.bones()) {
      gap =
          std::max(gap, glm::distance((*pair.character.bone(bone.id))[2], pair.skeleton.bone(bone.id.index).world[2]));
    }
  }
  return gap;
}

}  // namespace

Comparison compare_with_naive(std::size_t characters) {
  const std::vector<marrow::naive::BoneSetup> setup = marrow::naive::random_skeleton();
  const marrow::Rig rig = require(marrow::naive::to_rig(setup));
  marrow::World world;
  world.set_profiling(true);
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < characters; ++i) {
    pairs.push_back({world.spawn(rig), marrow::naive::Skeleton(setup)});
    const double start = latest_start * static_cast<double>(i) / static_cast<double>(characters);
    require(pairs.back().character.play("spin", {.time = start}));
  }

  // Marrow and the naive code take turns, so that a busy machine slows both alike.
  std::vector<double> naive_times;
  std::vector<double> marrow_times;
  for (int frame = 0; frame < frames; ++frame) {
    require(world.update(frame_seconds));
    marrow_times.push_back(pose_seconds(world.profile()));
    for (Pair& pair : pairs) pair.skeleton.animate(static_cast<float>(pair.character.track()->time));
    naive_times.push_back(samples::seconds_for([&pairs] {
      for (Pair& pair : pairs) pair.skeleton.update_world_transforms();
    }));
  }

  const auto bones = static_cast<double>(characters * setup.size());
  return {.bones = setup.size(),
          .naive = samples::median(naive_times) / bones,
          .marrow = samples::median(marrow_times) / bones,
          .largest_gap = largest_gap(rig, pairs)};
}

}  // namespace demo
