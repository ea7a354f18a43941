#pragma once

#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include "draw/write.hpp"
#include "simd/rows.hpp"

namespace marrow::draw {

/// One posed character.
struct Figure {
  const rig::RigData& rig;
  const float* bones;  ///< Its block's world transforms.
  Index lane;
  const Look& look;
};

/// Takes single meshes to world space, and holds the scratch memory that all skinning needs.
class Skinner {
 public:
  Skinner(Simd simd, std::pmr::memory_resource* memory)
      : kernels_(&kernels(simd)), points_(memory), positions_(memory) {}

  void reserve(const rig::RigData& rig) {
    points_.grow(rig.needs.mesh_floats);
    positions_.resize(std::max<std::size_t>(positions_.size(), rig.needs.mesh_floats / 2));
  }

  [[nodiscard]] float* points() { return points_.data(); }

  /// The span lasts until the next call.
  std::span<const glm::vec2> skin(const Figure& figure, const rig::Piece& piece) {
    const float* const points = deformed_points(figure.rig, piece, figure.look.deforms, points_.data());
    kernels_->skin(piece.mesh, points, figure.bones, figure.lane, positions_.data());
    return {positions_.data(), piece.mesh.vertices};
  }

 private:
  const Kernels* kernels_;
  simd::Rows points_;
  std::pmr::vector<glm::vec2> positions_;
};

}  // namespace marrow::draw
