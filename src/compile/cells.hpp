#pragma once

#include <vector>

#include "format/description.hpp"
#include "rig/clip.hpp"
#include "rig/mesh.hpp"
#include "rig/store.hpp"

namespace marrow::compile {

using namespace rig;

/// Where each of an attachment's (x, y) pairs goes among the cells of its `Mesh`.
class Cells {
 public:
  void assign(const format::Vertices& vertices);

  /// The length of the mesh's points.
  [[nodiscard]] Index floats() const { return floats_; }
  [[nodiscard]] Mesh mesh(Store& store) const;
  [[nodiscard]] DeformKey deform(const format::DeformKey& key, Store& store) const;

 private:
  format::Vertices vertices_;
  std::vector<Index> bones_;
  std::vector<Index> places_;  ///< For each influence.
  std::vector<Index> cell_of_bone_;
  Index floats_ = 0;
};

}  // namespace marrow::compile
