#include "draw/clip/cut_mesh.hpp"

#include <algorithm>

namespace marrow::draw {

void CutMesh::assign(const Triangles& triangles) {
  positions_.clear();
  uvs_.clear();
  kept_.clear();
  positions_.append(triangles.positions);
  uvs_.append(triangles.uvs);
}

void CutMesh::write(TransientMeshes& out) {
  std::span<const std::uint32_t> rest = kept_;
  while (!rest.empty()) rest = write_part(rest, out);
}

std::span<const std::uint32_t> CutMesh::write_part(std::span<const std::uint32_t> indices, TransientMeshes& out) {
  // Each index names at most one new vertex.
  static_assert(TransientMeshes::max_vertices % 3 == 0);
  const bool all_fit = positions_.size() <= TransientMeshes::max_vertices;
  const auto taken =
      indices.first(all_fit ? indices.size() : std::min<std::size_t>(indices.size(), TransientMeshes::max_vertices));

  new_indices_.clear();
  std::uint16_t* const new_indices = new_indices_.extend(positions_.size());
  std::fill_n(new_indices, positions_.size(), std::uint16_t{0});
  for (const std::uint32_t vertex : taken) new_indices[vertex] = 1;

  // Every vertex is written, and one that is not used is overwritten by the next: there is no branch to mispredict.
  const auto first_vertex = static_cast<std::uint32_t>(out.positions.size());
  glm::vec2* const positions = out.positions.extend(positions_.size());
  glm::vec2* const uvs = out.uvs.extend(positions_.size());
  std::uint32_t count = 0;
  for (std::size_t vertex = 0; vertex < positions_.size(); ++vertex) {
    positions[count] = positions_[vertex];
    uvs[count] = uvs_[vertex];
    count += std::exchange(new_indices[vertex], static_cast<std::uint16_t>(count));
  }
  out.positions.truncate(positions + count);
  out.uvs.truncate(uvs + count);

  out.list.push_back(
      {first_vertex, count, static_cast<std::uint32_t>(out.indices.size()), static_cast<std::uint32_t>(taken.size())});
  std::ranges::transform(taken, out.indices.extend(taken.size()),
                         [new_indices](std::uint32_t vertex) { return new_indices[vertex]; });
  return indices.subspan(taken.size());
}

}  // namespace marrow::draw
