// Where a frame's time goes, as data for your own overlay.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace marrow {

struct StageProfile {
  std::string_view name;
  double seconds = 0;             ///< Summed over threads.
  double share = 0;               ///< Of all the stages, 0..1.
  std::uint64_t allocations = 0;  ///< By the world, and by the views and draw lists that it fills.
};

/// Why a batch could not go on. Each break counts once, under the first reason that holds.
struct BatchBreaks {
  std::uint32_t material = 0;
  std::uint32_t blend = 0;  ///< Another blend mode, or another kind of alpha.
  std::uint32_t texture = 0;
  std::uint32_t index_range = 0;  ///< 16-bit indices ran out.
};

/// Everything since the latest `World::update` began.
struct Profile {
  /// Clocks and events; sampling and mixing; bones and constraints; what slots show; culling and sorting;
  /// clipping; batching; skinning, and writing vertices and indices.
  std::array<StageProfile, 8> stages{
      {{"advance"}, {"animate"}, {"pose"}, {"dress"}, {"look"}, {"clip"}, {"batch"}, {"write"}}};
  double seconds = 0;  ///< Of all the stages.

  std::size_t characters = 0;
  std::size_t posed = 0;  ///< Characters.
  std::size_t bones = 0;  ///< Of those.
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  std::size_t batches = 0;
  BatchBreaks breaks{};
};

}  // namespace marrow
