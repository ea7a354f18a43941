// Lays out an attachment's vertices, and its deform keys, for skinning.
#pragma once

#include <vector>

#include "base/arena.hpp"
#include "format/description.hpp"
#include "rig/attachment.hpp"
#include "rig/clip.hpp"

namespace marrow::compile {

/// Vertices come in groups of eight. A group has one *influence block* of eight (x, y) pairs for each bone that
/// influences any of them, or just one block if the mesh has no weights.
class InfluenceBlocks {
 public:
  /// Unless `origin_bone` is none, it gets whatever weight a vertex lacks. See `Rules::origin_after_skinning`.
  void assign(const format::Vertices& vertices, Index origin_bone);

  /// The length of the mesh's points.
  [[nodiscard]] Index floats() const { return floats_; }
  /// See `rig::Attachment::weight_error`.
  [[nodiscard]] float weight_error() const { return weight_error_; }

  [[nodiscard]] rig::Mesh mesh(Arena& arena) const;
  /// `slot_bone` moves the vertices if they have no weights.
  [[nodiscard]] std::span<const rig::BoneReach> reach(Index slot_bone, Arena& arena);
  [[nodiscard]] rig::DeformKey deform(const format::DeformKey& key, Arena& arena) const;

 private:
  struct Remainder {
    Index position;
    float weight;
  };

  /// The first of a vertex's two floats in a bone's block. It adds the block if the vertex's group has none.
  Index position_of(Index bone, Index vertex, Index first_block);

  format::Vertices vertices_;
  Index origin_bone_ = none;
  std::vector<Index> bones_;      ///< For each block.
  std::vector<Index> positions_;  ///< For each influence: the index of its x among the mesh's floats.
  std::vector<Remainder> remainders_;
  std::vector<Index> position_of_bone_;  ///< In the list being built. It is checked against that list, so never reset.
  std::vector<rig::BoneReach> reach_;
  Index floats_ = 0;
  float weight_error_ = 0;
};

}  // namespace marrow::compile
