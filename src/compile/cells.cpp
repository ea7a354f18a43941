#include "compile/cells.hpp"

#include <algorithm>

namespace marrow::compile {

void Cells::assign(const format::Vertices& vertices) {
  vertices_ = vertices;
  bones_.clear();
  places_.clear();
  const auto count = static_cast<Index>(vertices.size());
  floats_ = (count + cell_vertices - 1) / cell_vertices * cell_floats;
  if (!vertices.weighted()) return;

  for (Index group = 0; group < count; group += cell_vertices) {
    const Index first_cell = count_of(bones_);
    for (Index vertex = group; vertex < std::min(group + cell_vertices, count); ++vertex) {
      for (const format::Influence& influence :
           vertices.influences.subspan(places_.size(), vertices.influence_counts[vertex])) {
        if (influence.bone >= cell_of_bone_.size()) cell_of_bone_.resize(influence.bone + 1);
        Index& cell = cell_of_bone_[influence.bone];
        if (cell < first_cell || cell >= bones_.size() || bones_[cell] != influence.bone) {
          cell = count_of(bones_);
          bones_.push_back(influence.bone);
        }
        places_.push_back(cell * cell_floats + 2 * (vertex - group));
      }
    }
    if (bones_.size() == first_cell) bones_.push_back(0);
    bones_.back() |= Mesh::last_cell;
  }
  floats_ = count_of(bones_) * cell_floats;
}

Mesh Cells::mesh(Store& store) const {
  constexpr std::size_t alignment = cell_floats * sizeof(float);
  const std::span<float> points = store.make<float>(floats_, alignment);
  Mesh mesh{.points = points.data(), .vertices = static_cast<Index>(vertices_.size())};
  for (std::size_t i = 0; i < vertices_.positions.size() && !vertices_.weighted(); ++i) {
    points[2 * i] = vertices_.positions[i].x;
    points[2 * i + 1] = vertices_.positions[i].y;
  }
  if (!vertices_.weighted()) return mesh;

  const std::span<float> weights = store.make<float>(floats_, alignment);
  for (std::size_t i = 0; i < places_.size(); ++i) {
    const format::Influence& influence = vertices_.influences[i];
    const Index place = places_[i];
    points[place] += influence.position.x * influence.weight;
    points[place + 1] += influence.position.y * influence.weight;
    weights[place + 1] = weights[place] += influence.weight;
  }
  mesh.weights = weights.data();
  mesh.bones = store.copy(bones_).data();
  return mesh;
}

DeformKey Cells::deform(const format::DeformKey& key, Store& store) const {
  const auto for_each_offset = [&](auto visit) {
    for (Index i = 0; i < key.offsets.size(); ++i) {
      const Index coordinate = key.first + i;
      if (key.offsets[i] == 0) continue;
      if (vertices_.weighted()) {
        visit(places_[coordinate / 2] + coordinate % 2, key.offsets[i] * vertices_.influences[coordinate / 2].weight);
      } else {
        visit(coordinate, key.offsets[i]);
      }
    }
  };

  Index first = none;
  Index end = 0;
  for_each_offset([&](Index place, float /*offset*/) {
    first = std::min(first, place);
    end = std::max(end, place + 1);
  });
  if (end == 0) return {};
  const std::span<float> offsets = store.make<float>(end - first);
  for_each_offset([&](Index place, float offset) { offsets[place - first] += offset; });
  return {offsets.data(), first, end - first};
}

}  // namespace marrow::compile
