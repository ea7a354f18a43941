// Deformed meshes. A character keeps which keys apply and how much, and a mesh's points are summed only when it is
// used.
#pragma once

#include <algorithm>
#include <span>

#include "rig/data.hpp"

namespace marrow::animate {

/// Two neighbouring keys of a deform timeline, with their weights.
struct DeformTerm {
  [[nodiscard]] Index attachment() const { return keys->attachment; }
  friend bool operator==(const DeformTerm&, const DeformTerm&) = default;

  const rig::DeformKey* keys = nullptr;
  glm::vec2 weights{0};  ///< Of the first key, and of the next. The next exists only if its weight is not 0.
};

inline bool is_deformed(const rig::Drawable& drawable, std::span<const DeformTerm> terms) {
  return std::ranges::any_of(terms,
                             [&](const DeformTerm& term) { return term.attachment() == drawable.attachment->source; });
}

/// Calls `visit(key, weight)` for each key that deforms the drawable.
template <class Visit>
void for_each_deform_key(const rig::Drawable& drawable, std::span<const DeformTerm> terms, Visit visit) {
  for (const DeformTerm& term : terms) {
    for (int key = 0; key < 2 && term.attachment() == drawable.attachment->source; ++key) {
      if (term.weights[key] != 0) visit(term.keys[key], term.weights[key]);
    }
  }
}

/// The drawable's own points, or their deformed copy in `scratch`, which has room for `Attachment::floats`.
inline const float* deformed_points(const rig::Drawable& drawable, std::span<const DeformTerm> terms, float* scratch) {
  if (!is_deformed(drawable, terms)) return drawable.mesh.points;
  std::copy_n(drawable.mesh.points, drawable.attachment->floats, scratch);
  for_each_deform_key(drawable, terms, [scratch](const rig::DeformKey key, float weight) {
    for (std::size_t i = 0; i < key.count; ++i) scratch[key.first + i] += weight * key.offsets[i];
  });
  return scratch;
}

}  // namespace marrow::animate
