#include "compile/influence_blocks.hpp"

#include <algorithm>
#include <cmath>

namespace marrow::compile {

using rig::influence_block_floats;
using rig::influence_block_vertices;

Index InfluenceBlocks::position_of(Index bone, Index vertex, Index first_block) {
  if (bone >= position_of_bone_.size()) position_of_bone_.resize(bone + 1);
  Index& block = position_of_bone_[bone];
  if (block < first_block || block >= bones_.size() || bones_[block] != bone) {
    block = count_of(bones_);
    bones_.push_back(bone);
  }
  return block * influence_block_floats + 2 * (vertex % influence_block_vertices);
}

void InfluenceBlocks::assign(const format::Vertices& vertices, Index origin_bone) {
  vertices_ = vertices;
  origin_bone_ = origin_bone;
  bones_.clear();
  positions_.clear();
  remainders_.clear();
  weight_error_ = 0;
  const auto count = static_cast<Index>(vertices.size());
  floats_ = (count + influence_block_vertices - 1) / influence_block_vertices * influence_block_floats;
  if (!vertices.weighted()) return;

  for (Index group = 0; group < count; group += influence_block_vertices) {
    const Index first_block = count_of(bones_);
    for (Index vertex = group; vertex < std::min(group + influence_block_vertices, count); ++vertex) {
      float missing = 1;
      float negative = 0;
      for (const format::Influence& influence :
           vertices.influences.subspan(positions_.size(), vertices.influence_counts[vertex])) {
        positions_.push_back(position_of(influence.bone, vertex, first_block));
        missing -= influence.weight;
        negative -= std::min(influence.weight, 0.F);
      }
      constexpr float rounding = 2e-7F;
      if (origin_bone != none && std::abs(missing) > rounding) {
        remainders_.push_back({position_of(origin_bone, vertex, first_block), missing});
        negative -= std::min(std::exchange(missing, 0.F), 0.F);
      }
      weight_error_ = std::max(weight_error_, std::abs(missing) + 2 * negative);
    }
    if (bones_.size() == first_block) bones_.push_back(0);
    bones_.back() |= rig::Mesh::last_block;
  }
  floats_ = count_of(bones_) * influence_block_floats;
}

rig::Mesh InfluenceBlocks::mesh(Arena& arena) const {
  constexpr std::size_t alignment = influence_block_floats * sizeof(float);
  const std::span<float> points = arena.make<float>(floats_, alignment);
  rig::Mesh mesh{.points = points.data(), .vertices = static_cast<Index>(vertices_.size())};
  for (std::size_t i = 0; i < vertices_.positions.size() && !vertices_.weighted(); ++i) {
    points[2 * i] = vertices_.positions[i].x;
    points[2 * i + 1] = vertices_.positions[i].y;
  }
  if (!vertices_.weighted()) return mesh;

  const std::span<float> weights = arena.make<float>(floats_ / 2, alignment / 2);
  for (std::size_t i = 0; i < positions_.size(); ++i) {
    const format::Influence& influence = vertices_.influences[i];
    const Index position = positions_[i];
    points[position] += influence.position.x * influence.weight;
    points[position + 1] += influence.position.y * influence.weight;
    weights[rig::weight_position(position)] += influence.weight;
  }
  for (const auto [position, weight] : remainders_) weights[rig::weight_position(position)] = weight;
  mesh.weights = weights.data();
  mesh.bones = arena.copy(bones_).data();
  return mesh;
}

std::span<const rig::BoneReach> InfluenceBlocks::reach(Index slot_bone, Arena& arena) {
  reach_.clear();
  if (!vertices_.weighted() && !vertices_.positions.empty()) reach_.push_back({slot_bone, {}});
  for (const glm::vec2 point : vertices_.positions.first(reach_.empty() ? 0 : vertices_.positions.size()))
    reach_[0].box.add(point);
  for (const format::Influence& influence : vertices_.influences.first(positions_.size())) {
    Index& at = position_of_bone_[influence.bone];
    if (at >= reach_.size() || reach_[at].bone != influence.bone) {
      at = count_of(reach_);
      reach_.push_back({influence.bone, {}});
    }
    reach_[at].box.add(influence.position);
  }
  if (!remainders_.empty()) reach_.push_back({origin_bone_, {{0, 0}, {0, 0}}});
  return arena.copy(reach_);
}

rig::DeformKey InfluenceBlocks::deform(const format::DeformKey& key, Arena& arena) const {
  const auto for_each_offset = [&](auto visit) {
    for (Index i = 0; i < key.offsets.size(); ++i) {
      const Index coordinate = key.first + i;
      if (key.offsets[i] == 0) continue;
      if (vertices_.weighted()) {
        visit(positions_[coordinate / 2] + coordinate % 2, key.offsets[i], vertices_.influences[coordinate / 2].weight);
      } else {
        visit(coordinate, key.offsets[i], 1.F);
      }
    }
  };

  Index first = none;
  Index end = 0;
  float reach = 0;
  for_each_offset([&](Index position, float offset, float /*weight*/) {
    first = std::min(first, position);
    end = std::max(end, position + 1);
    reach = std::max(reach, std::abs(offset));
  });
  if (end == 0) return {};
  const std::span<float> offsets = arena.make<float>(end - first);
  for_each_offset([&](Index position, float offset, float weight) { offsets[position - first] += offset * weight; });
  return {.offsets = offsets.data(), .first = first, .count = end - first, .reach = reach};
}

}  // namespace marrow::compile
