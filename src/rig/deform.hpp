#pragma once

#include <algorithm>
#include <span>

#include "rig/data.hpp"

namespace marrow::rig {

/// A character's deforms are a short sum of keys. The sum is taken only for the meshes that are used.
struct DeformTerm {
  const DeformKey* key = nullptr;
  Index attachment = none;
  float share = 0;
};

inline bool is_deformed(const Piece& piece, std::span<const DeformTerm> terms) {
  return std::ranges::find(terms, piece.source, &DeformTerm::attachment) != terms.end();
}

/// The piece's own points, or their deformed copy in `scratch`, which has `Needs::mesh_floats`.
inline const float* deformed_points(const RigData& rig, const Piece& piece, std::span<const DeformTerm> terms,
                                    float* scratch) {
  if (!is_deformed(piece, terms)) return piece.mesh.points;
  std::copy_n(piece.mesh.points, rig.attachments[piece.attachment].floats, scratch);
  for (const auto [key, attachment, share] : terms) {
    if (attachment != piece.source) continue;
    const auto [offsets, first, count] = *key;
    for (std::size_t i = 0; i < count; ++i) scratch[first + i] += share * offsets[i];
  }
  return scratch;
}

}  // namespace marrow::rig
