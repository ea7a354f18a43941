#pragma once

#include <algorithm>
#include <span>

#include "rig/data.hpp"

namespace marrow::rig {

/// A character's deforms are a short sum of keys, two at a time. The sum is taken only for the meshes that are used.
struct DeformTerm {
  [[nodiscard]] Index attachment() const { return keys->attachment; }

  const DeformKey* keys = nullptr;
  glm::vec2 shares{0};  ///< Of the first, and of the next if that is not 0.
};

inline bool is_deformed(const Piece& piece, std::span<const DeformTerm> terms) {
  return std::ranges::find(terms, piece.source, &DeformTerm::attachment) != terms.end();
}

/// The piece's own points, or their deformed copy in `scratch`, which has `Needs::mesh_floats`.
inline const float* deformed_points(const RigData& rig, const Piece& piece, std::span<const DeformTerm> terms,
                                    float* scratch) {
  if (!is_deformed(piece, terms)) return piece.mesh.points;
  std::copy_n(piece.mesh.points, rig.attachments[piece.attachment].floats, scratch);
  for (const DeformTerm& term : terms) {
    for (int key = 0; key < 2 && term.attachment() == piece.source; ++key) {
      const float share = term.shares[key];
      if (share == 0) continue;
      const auto [offsets, first, count, attachment] = term.keys[key];
      for (std::size_t i = 0; i < count; ++i) scratch[first + i] += share * offsets[i];
    }
  }
  return scratch;
}

}  // namespace marrow::rig
