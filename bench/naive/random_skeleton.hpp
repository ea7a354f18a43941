// Seeded random skeletons, for the naive path and for Marrow alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "marrow/result.hpp"
#include "marrow/rig.hpp"
#include "naive/skeleton.hpp"

namespace marrow::naive {

struct RandomOptions {
  std::uint32_t seed = 1;
  std::size_t bones = 67;
  bool scale = false;  ///< Stretch and mirror the bones.
  bool shear = false;
};

/// One tree of limbs a few bones long, in which every bone spins. A seed gives the same tree on every platform.
[[nodiscard]] std::vector<BoneSetup> random_skeleton(const RandomOptions& options = {});

/// The same skeleton as a 4.2 export. The bones are named `b0`, `b1` and so on, and the clip `spin` lasts a second.
[[nodiscard]] std::string to_json(std::span<const BoneSetup> bones);

/// That export, loaded.
Result<Rig> to_rig(std::span<const BoneSetup> bones);

}  // namespace marrow::naive
